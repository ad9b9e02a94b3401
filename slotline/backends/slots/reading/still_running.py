"""Settings files that still run slotline after `off`, though they are no slot that it holds."""

from slotline.backends.slots.commands import owners
from slotline.backends.slots.files import open_slot
from slotline.backends.slots.files.slot_file import SlotFile
from slotline.backends.slots.slot import Slot
from slotline.harnesses.base import Harness
from slotline.stash.our_command import calls_ours, our_words
from slotline.system import cache, files, paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


def files_read_by(harness: Harness, project: str) -> list[Slot]:
    """Every file that the harness reads in `project`, those that we never write included."""
    layers = [("user", harness.usual_file()), *harness.layers(project)]
    return [
        Slot(harness, scope, path, None if scope == "user" else project) for scope, path in layers
    ]


def why_still_on(slot: Slot) -> SlotlineError | None:
    try:
        data = files.read(slot.path)
    except SlotlineError as error:
        return error
    try:
        found = open_slot(slot, data)
    except SlotlineError as error:
        # Without its NULs, since it may be UTF-16.
        return error if b"slotline" in (data or b"").replace(b"\0", b"") else None
    command, file = dig(found.value, ("command",)), paths.tilde(slot.path)
    if not isinstance(command, str):
        return _why_left_beside(found)
    writable = slot.scope in slot.harness.scopes
    if writable and our_words(command):
        remedy = f"`{slot.command_line('off')}` gives it back, or says what is in the way."
        return SlotlineError(f"{file} still runs slotline.", remedy)
    if calls_ours(command):
        cause = (
            "in a command that it did not write" if writable else "and it never writes that file"
        )
        return SlotlineError(f"{file} still runs slotline, {cause}.", "Change it by hand.")
    script = owners.script_of(command)
    text = cache.read_bytes(owners.expand(script), 1 << 20) if script else None
    if text and calls_ours(text.decode("utf-8", "replace")):
        return SlotlineError(
            f"{file} still runs slotline, through {script}.", "Change that script."
        )
    return None


def _why_left_beside(found: SlotFile) -> SlotlineError | None:
    try:
        writes = found.tidy(None)
    except SlotlineError as error:
        return error
    for write in (one for one in writes if one.before != one.after):
        remedy = f"`{found.slot.command_line('off')}` takes it out."
        return SlotlineError(f"{paths.tilde(write.path)} still names slotline.", remedy)
    return None
