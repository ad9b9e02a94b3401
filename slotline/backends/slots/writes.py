"""The writes to our own files that plans have: a slot's record, and the history."""

from __future__ import annotations

import time

from slotline import files, paths
from slotline.backends.slots.plan import Write
from slotline.backends.slots.state import SlotState
from slotline.errors import SlotlineError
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
