"""Every slot that concerns the person, as the command line and the app both list them."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.backends.slots import checks
from slotline.backends.slots.checks import Finding
from slotline.backends.slots.slot import Slot, locate
from slotline.backends.slots.state import SlotState, read_state
from slotline.errors import SlotlineError
from slotline.harnesses.base import Harness
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Record, every_record

Options = Callable[[str, str | None], dict[str, Any]]


class Status(NamedTuple):
    slot: Slot
    detected: bool
    state: SlotState | None  # None if its file or its record cannot be read.
    findings: list[Finding]

    @property
    def on(self) -> bool:
        return bool(self.state and self.state.link())

    @property
    def owner(self) -> str:
        return self.state.owner if self.state else "unknown"

    @property
    def hosts(self) -> list[str]:
        """The stacked hosts, in the order of their rows: the one in the slot first."""
        return [link["host"] for link in reversed(self.state.chain)] if self.state else []

    @property
    def relevant(self) -> bool:
        return self.detected or bool(self.state and (self.state.chain or self.state.stranded))

    def as_json(self) -> dict[str, Any]:
        original = self.state and self.state.original
        return {
            "harness": self.slot.harness.id,
            "scope": self.slot.scope,
            "path": self.slot.path,
            "detected": self.detected,
            "on": self.on,
            "owner": self.owner,
            "command": self.state and self.state.command,
            "stashed": original["value"] if original else None,
            "chain": self.hosts,
        }


def status(slot: Slot, project: str, options: Options | None) -> Status:
    """`options` gives the config's for a harness and a connector. Drift is judged by them."""
    state = read_state(slot)
    if isinstance(state, SlotlineError):
        return Status(slot, True, None, [checks.unreadable(state)])
    return Status(slot, slot.harness.detected(), state, checks.check(state, project, options))


def survey(project: str, options: Options | None = None) -> list[Status]:
    """Each harness's user slot, the slots that `project` fills, and every slot with a stash."""
    found: list[Status] = []
    recorded = recorded_slots(host=None)[0]
    for harness in harnesses.every():
        slots = [locate(harness)]
        for scope in harness.scopes[1:]:
            try:
                slots.append(locate(harness, scope, project))
            except SlotlineError:  # In the home folder, the project's file is the user's.
                continue
        slots += [slot for slot in recorded if slot.harness is harness]
        seen = set()
        for slot in slots:
            if os.path.realpath(slot.path) in seen:
                continue
            if slot is slots[0] or slot in recorded or os.path.exists(slot.path):
                one = status(slot, slot.project or project, options)
                state = one.state
                if (
                    slot is slots[0]
                    or not state
                    or state.record
                    or state.document.has(harness.slot.key)
                ):
                    seen.add(os.path.realpath(slot.path))
                    found.append(one)
    return found


def slot_of(record: Record) -> Slot | None:
    harness = harnesses.find(record["harness"])
    return Slot(harness, record["scope"], record["path"], record["project"]) if harness else None


def locate_recorded(harness: Harness, scope: str, project: str | None) -> Slot:
    """Like `locate`, but a project that has been deleted is still found, by its stash."""
    folder = project and os.path.realpath(os.path.expanduser(project))
    if folder and not os.path.isdir(folder):
        for slot in recorded_slots(host=None)[0]:
            if (slot.harness, slot.scope, slot.project) == (harness, scope, folder):
                return slot
    return locate(harness, scope, project)


def recorded_slots(host: str | None = OUR_HOST) -> tuple[list[Slot], list[SlotlineError]]:
    """The slots, in any project, that the stash has `host` in; and the records that are broken."""
    records, errors = every_record()
    wanted = (
        slot_of(record)
        for record in records.values()
        if host is None or any(link["host"] == host for link in record["chain"])
    )
    return [slot for slot in wanted if slot], [*errors]
