"""A slot's file, as its kind reads and edits it. Planners ask one of these for every write."""

from slotline.backends.slots.files.command_slot import CommandFile
from slotline.backends.slots.files.plugin_slot import PluginFile
from slotline.backends.slots.files.provider_slot import ProviderFile
from slotline.backends.slots.files.slot_file import SlotFile
from slotline.backends.slots.slot import Slot

_BY_KIND: dict[str, type[SlotFile]] = {
    "command": CommandFile,
    "plugin file": PluginFile,
    "provider": ProviderFile,
}


def open_slot(slot: Slot, data: bytes | None) -> SlotFile:
    """`data` is the file's bytes. Raises SlotlineError if they cannot be understood."""
    return _BY_KIND[slot.kind.name](slot, data)
