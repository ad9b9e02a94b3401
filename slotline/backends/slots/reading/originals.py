"""Every original that is in the stash or in the history, as `stash list` shows them."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from slotline import harnesses
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.status import Status
from slotline.backends.slots.slot import Slot
from slotline.stash import history
from slotline.stash.record import Displaced, original_of
from slotline.system import files
from slotline.system.errors import SlotlineError


class StashedOriginal(NamedTuple):
    """It is "held" while a host is over it, and "waiting" once someone else has taken its slot."""

    slot: Slot
    state: Literal["held", "waiting", "past"]
    displaced: Displaced
    time: int | None = None  # When a past one left the stash.

    @property
    def id(self) -> str:
        return history.entry_id(self.slot.path, self.displaced)

    @property
    def summary(self) -> str:
        return descriptions.describe(self.slot.harness, self.displaced)

    def as_json(self) -> dict[str, Any]:
        slot, displaced = self.slot, self.displaced
        where = {"harness": slot.harness.id, "scope": slot.scope, "path": slot.path}
        what = {"value": displaced["value"], "text": displaced["text"]}
        return {"id": self.id, **where, "state": self.state, "time": self.time, **what}


def every(statuses: list[Status]) -> list[StashedOriginal]:
    """Those in the stash of these slots, then those in the history, newest first. Each is once."""
    found = []
    for state in filter(None, (one.state for one in statuses)):
        found += [StashedOriginal(state.slot, "held", one.displaced) for one in state.chain[:1]]
        for chain in reversed(state.waiting_with_original):
            found.append(StashedOriginal(state.slot, "waiting", original_of(chain)))
    for entry in history.entries():
        if harness := harnesses.find(entry["harness"]):
            slot = Slot(harness, entry["scope"], entry["path"], entry["project"])
            found.append(StashedOriginal(slot, "past", entry["displaced"], entry["time"]))
    by_id: dict[str, StashedOriginal] = {}
    for original in found:
        if original.displaced["text"] is not None:
            by_id.setdefault(original.id, original)
    return [*by_id.values()]


def history_findings() -> list[Finding]:
    try:
        files.read(history.file())
    except SlotlineError as error:
        return [Finding.of(error)]
    return []
