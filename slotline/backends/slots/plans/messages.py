"""What the person is told once a plan has been applied."""

from typing import Any

from slotline.backends.slots.commands.slot_contents import LIVE_REFRESH_S, SlotContents
from slotline.backends.slots.files.slot_file import Change
from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans.plan import Note
from slotline.backends.slots.reading.descriptions import describe
from slotline.backends.slots.reading.state import SlotState
from slotline.harnesses.base import Harness
from slotline.stash.record import Displaced
from slotline.system import paths
from slotline.system.quickjson import dig


def replaced(state: SlotState, displaced: Displaced) -> Note:
    harness, path = state.slot.harness, paths.tilde(state.slot.path)
    if harness.slot.is_file:
        return Note(f"Added the plugin {path}.")
    if displaced["text"] is None and not harness.slot.when_absent:
        return Note(f"Added to {path}, which had no status line.")
    fate = "Your old line is kept" if state.persons_command else "What it had comes back with `off`"
    return Note(f"Changed {path}. {fate}: {describe(harness, displaced, state.owner)}.")


def beside(state: SlotState, change: Change) -> list[Note]:
    """The files that change with the slot's own, such as a list of plugins."""
    others = (one for one in change.writes if one.path != state.slot.path)
    return [
        Note(f"{_verb(one)} {paths.tilde(one.path)} too.")
        for one in others
        if one.before != one.after
    ]


def _verb(write: Write) -> str:
    return "Created" if write.before is None else "Removed" if write.after is None else "Changed"


def drawn_again(state: SlotState, displaced: Displaced) -> Note:
    original, path = describe(state.slot.harness, displaced), paths.tilde(state.slot.path)
    return Note(f"The slot in {path} had been emptied. Your line is back: {original}.")


def came_back(state: SlotState, displaced: Displaced) -> Note:
    harness, path = state.slot.harness, paths.tilde(state.slot.path)
    if harness.slot.is_file:
        return Note(f"Removed the plugin {path}.")
    if displaced.get("lost"):
        return Note(
            f"There was no stash for {path}, so our keys were removed and nothing was put back."
        )
    if displaced["text"] is None and not harness.slot.when_absent:
        return Note(f"Removed from {path}, which had no status line before.")
    return Note(f"Restored {describe(harness, displaced)} in {path}.")


def removed(write: Write, entry_id: str) -> Note:
    """Names alone, since a value may be a secret."""
    return Note(
        f"What you had added to slotline's part of {paths.tilde(write.path)} went with it: "
        f"{', '.join(write.removes)}. `slotline stash list --json` has the text, as {entry_id}."
    )


def refreshes(state: SlotState, wanted: SlotContents, original: Any) -> tuple[Note, ...]:
    """For a slot that is given a refresh interval now, for the sake of a live line."""
    slot = state.slot
    if not wanted.adds_refresh(slot, original):
        return ()
    if dig(state.value, (slot.kind.options["refresh_interval"],)) == LIVE_REFRESH_S:
        return ()
    text = (
        f"{slot.title} now has a refresh interval of {LIVE_REFRESH_S} s, so that nothing old "
        "stays on the screen."
    )
    return (Note(text, "refresh"),)


def reload(harness: Harness) -> tuple[Note, ...]:
    text = f"If {harness.title} is running: {harness.reload}."
    return (Note(text, "reload"),) if harness.reload else ()
