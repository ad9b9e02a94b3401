"""The three writes that plans are made of: a slot's settings, its record, and the history."""

from __future__ import annotations

import time

from slotline import files, paths
from slotline.backends.slots.plan import Write
from slotline.backends.slots.state import SlotState
from slotline.errors import SlotlineError
from slotline.formats.document import Document
from slotline.stash import history
from slotline.stash.record import Chain, Link


def history_write(state: SlotState, link: Link, optional: bool = False) -> list[Write]:
    """The write that adds what `link` displaced to the history."""
    slot, file = state.slot, history.file()
    if link["displaced"].get("lost"):
        return []
    entry: history.Entry = {
        "version": history.VERSION,
        "harness": slot.harness.id,
        "scope": slot.scope,
        "path": paths.tilde(slot.path),
        "project": slot.project and paths.tilde(slot.project),
        "host": link["host"],
        "command": link["command"],
        "displaced": link["displaced"],
        "time": int(time.time()),
    }
    try:
        before = files.read(file)
    except SlotlineError:
        if optional:  # The line is going back into its file, so nothing is lost.
            return []
        raise
    return [Write(file, before, history.updated(before, [entry]), True, optional)]


def record_write(
    state: SlotState, chain: Chain, stranded: list[Chain], config: str | None = None
) -> Write:
    after = state.record_with(chain, stranded, config)
    return Write(state.record_file, state.record_data, after, is_record=True)


def settings_write(state: SlotState, new: Document | None) -> Write:
    slot, after = state.slot, new.encode() if new else None
    if after != state.data and (obstacle := files.why_read_only(slot.path)):
        key, excerpt = ".".join(slot.kind.key), new and new.excerpt(slot.kind.key)
        by_hand = f"set {key} by hand to:\n{excerpt}" if excerpt else f"remove {key} by hand."
        raise SlotlineError(f"{obstacle}. Make it writable, or {by_hand}")
    return Write(slot.path, state.data, after)
