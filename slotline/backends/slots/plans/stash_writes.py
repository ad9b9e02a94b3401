"""The writes to our own files that plans have: a slot's record, and the history."""

from __future__ import annotations

import os
import time

from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans import messages
from slotline.backends.slots.plans.plan import Plan
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot
from slotline.stash import history
from slotline.stash.location import OUR_HOST
from slotline.stash.record import (
    Chain,
    Displaced,
    Link,
    Record,
    encode_record,
)
from slotline.system import files, paths
from slotline.system.errors import SlotlineError


def history_write(state: SlotState, link: Link, optional: bool = False) -> list[Write]:
    """The write that adds what `link` displaced to the history."""
    file = history.file()
    if link.is_lost:
        return []
    entry = _entry(state.slot, link.host, link.command, link.displaced)
    try:
        before = files.read(file)
    except SlotlineError:
        if optional:  # The original is going back into its file, so nothing is lost.
            return []
        raise
    return [Write(file, before, history.updated(before, [entry]), True, optional)]


def keeping_removed(plan: Plan) -> Plan:
    """`plan`, which first adds to the history whatever it removes of the person's keys."""
    file, entries, notes = history.file(), [], []
    for write in (one for one in plan.writes if one.removes):
        texts = dict(write.removes)
        # The text is shown and the values are not, so their digest tells two removals apart.
        text = f"{', '.join(texts)} of {paths.tilde(write.path)} ({paths.digest(repr(texts))})"
        removed = Displaced(text=text, value=texts, keys=texts, removed=True)
        entries.append(_entry(plan.slot, OUR_HOST, "", removed))
        notes.append(messages.removed(write, history.entry_id(plan.slot.path, removed)))
    if not entries:
        return plan
    before = files.read(file)
    planned = next((write.after for write in plan.writes if write.path == file), before)
    first = Write(file, before, history.updated(planned, entries), is_record=True, optional=True)
    others = (write for write in plan.writes if write.path != file)
    return plan._replace(writes=(first, *others), notes=(*plan.notes, *notes))


def _entry(slot: Slot, host: str, command: str, displaced: Displaced) -> history.Entry:
    return {
        "version": history.VERSION,
        "harness": slot.harness.id,
        "scope": slot.scope,
        "path": paths.tilde(slot.path),
        "project": slot.project and paths.tilde(slot.project),
        "host": host,
        "command": command,
        "displaced": displaced,
        "time": int(time.time()),
    }


def record_write(
    state: SlotState, chain: Chain, waiting: list[Chain], config: str | None = None
) -> Write:
    """The write that leaves these chains in the slot's record. With none, the record goes."""
    slot, old, after = state.slot, state.record, None
    if chains := [*waiting, chain] if chain else waiting:
        record = Record(
            slot.harness.id,
            slot.scope,
            old.path if old and os.path.lexists(old.path) else slot.path,
            slot.project,
            state.target or (old and old.target),
            chains,
            config,
            old.stored if old else {},
        )
        after = encode_record(record)
    return Write(state.record_file, state.record_data, after, is_record=True)
