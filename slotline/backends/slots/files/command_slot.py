"""A settings file with a command slot in it."""

from collections.abc import Mapping
from typing import Any

from slotline.backends.slots.files import key_edits
from slotline.backends.slots.files.slot_file import Change, SlotFile, contents
from slotline.backends.slots.slot import Slot
from slotline.formats.document import Document
from slotline.formats.settings import parse_settings
from slotline.stash.record import Displaced
from slotline.system.quickjson import dig


class CommandFile(SlotFile):
    def __init__(self, slot: Slot, data: bytes | None) -> None:
        super().__init__(slot, data)
        self.document = parse_settings(data, slot.path)
        self.value = dig(self.document.value, slot.kind.key)
        self.present = self.document.has(slot.kind.key)

    def displace(self) -> Displaced:
        return key_edits.displace(self.document, self.slot.kind.key)

    def write(self, keys: Mapping[str, Any]) -> Change:
        return self._change(key_edits.write(self.document, self.slot.kind, keys))

    def take(self, keys: Mapping[str, Any]) -> Change:
        return self._change(key_edits.take(self.document, self.slot.kind, keys))

    def restore(self, displaced: Displaced) -> Change:
        return self._change(key_edits.restore(self.document, self.slot.kind, displaced), displaced)

    def replace(self, displaced: Displaced) -> Change:
        return self._change(key_edits.replace(self.document, self.slot.kind, displaced))

    def _change(self, new: Document, given_back: Displaced | None = None) -> Change:
        path = self.slot.kind.key
        key, excerpt = ".".join(path), new.excerpt(path)
        by_hand = f"set {key} by hand to:\n{excerpt}" if excerpt else f"remove {key} by hand."
        removes = key_edits.lost_keys(self.document, new, self.slot.kind) if given_back else {}
        write = self._write(contents(new, given_back), by_hand, removes)
        return Change((write,), dig(new.value, path))
