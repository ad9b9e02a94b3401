"""The status of each slot, as the command line and the app both list it."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.backends.slots.commands import owners
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.reading import checks
from slotline.backends.slots.reading.state import SlotState, read_state
from slotline.backends.slots.slot import Slot, locate
from slotline.harnesses.base import Harness
from slotline.stash import history
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Record, every_record, link_of
from slotline.system import files
from slotline.system.errors import SlotlineError

Options = Callable[[str, str | None], dict[str, Any]]


class Status(NamedTuple):
    slot: Slot
    detected: bool
    state: SlotState | None  # None if its file or its record cannot be read.
    findings: list[Finding]
    read_only: bool = False

    @property
    def on(self) -> bool:
        return bool(self.state and self.state.link())

    @property
    def owner(self) -> str:
        return self.state.owner if self.state else "unknown"

    @property
    def hosts(self) -> list[str]:
        """The stacked hosts, in the order of their rows: the one in the slot first."""
        return [link.host for link in reversed(self.state.chain)] if self.state else []

    @property
    def relevant(self) -> bool:
        return self.detected or bool(self.state and (self.state.chain or self.state.waiting))

    @property
    def importable(self) -> str | None:
        """The tool in the slot or in its stash, if that has an importer."""
        original = self.state and self.state.original
        found = (self.owner, original and owners.owner(original["value"]))
        return next((tool for tool in owners.importable_tools() if tool in found), None)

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


class Survey(NamedTuple):
    statuses: list[Status]  # Those of harnesses that are not installed too.
    damaged_records: list[Finding]  # Those that no status reports.

    @property
    def listed(self) -> list[Status]:
        return [one for one in self.statuses if one.relevant]

    @property
    def usual(self) -> list[Status]:
        """The slots that turning all on takes. A harness with a caveat is taken only by name."""
        users = (one for one in self.statuses if one.slot.scope == "user")
        return [one for one in users if one.detected and not one.slot.harness.caveat]

    @property
    def all_on(self) -> bool:
        """Whether some slot is on, and no usual one is left that could be taken."""
        takeable = [one for one in self.usual if one.state and not (one.on or one.read_only)]
        return not takeable and any(one.on for one in self.statuses)

    @property
    def importable(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (one.importable for one in self.statuses)))]

    def at(self, path: str | None) -> Status:
        """The slot in that file or, if there is none now, the first that is worth showing."""
        listed = self.listed or self.statuses
        return next((one for one in listed if one.slot.path == path), listed[0])


def _status(slot: Slot, project: str, options: Options | None) -> Status:
    """`options` gives the config's for a harness and a connector. Drift is judged by them."""
    state = read_state(slot)
    if isinstance(state, SlotlineError):
        return Status(slot, True, None, [Finding.of(state)])
    findings, read_only = checks.check(state, project, options), files.why_read_only(slot.path)
    other_profile = slot.scope == "user" and slot.path != slot.harness.user_file()
    return Status(slot, other_profile or slot.harness.detected(), state, findings, bool(read_only))


def survey(project: str, options: Options | None = None) -> Survey:
    """Each harness's user slot in every known profile, those that `project` fills, and stashes."""
    found: list[Status] = []
    recorded, errors = recorded_slots(host=None)
    past = history.entries()
    for harness in harnesses.every():
        slots = [locate(harness)]
        for scope in harness.scopes[1:]:
            try:
                slots.append(locate(harness, scope, project))
            except SlotlineError:  # In the home folder, the project's file is the user's.
                continue
        profiles = _earlier_profiles(harness, past)
        slots += [slot for slot in recorded if slot.harness is harness] + profiles
        slots.append(Slot(harness, "user", harness.usual_file()))
        seen = set()
        for slot in slots:
            if os.path.realpath(slot.path) in seen:
                continue
            always = slot is slots[0] or slot in profiles
            if always or slot in recorded or os.path.exists(slot.path):
                one = _status(slot, slot.project or project, options)
                if always or slot in recorded or _is_worth_listing(one):
                    seen.add(os.path.realpath(slot.path))
                    found.append(one)
    reported = {finding for one in found for finding in one.findings}
    return Survey(found, [one for one in map(Finding.of, errors) if one not in reported])


def _is_worth_listing(status: Status) -> bool:
    state, slot = status.state, status.slot
    if state and (state.record or status.on):
        return True
    return slot.scope != "user" and (not state or state.file.present)


def _earlier_profiles(harness: Harness, past: list[history.Entry]) -> list[Slot]:
    """The user slots that have been on. One whose folder the person has removed is left out."""
    slots = (
        (Slot(harness, "user", entry["path"]), entry["displaced"].get("created_folders"))
        for entry in past
        if (entry["harness"], entry["scope"]) == (harness.id, "user")
    )
    return [slot for slot, we_made_it in slots if we_made_it or os.path.isdir(slot.folder)]


def slot_of(record: Record) -> Slot | None:
    harness = harnesses.find(record.harness)
    return Slot(harness, record.scope, record.path, record.project) if harness else None


def recorded_slots(host: str | None = OUR_HOST) -> tuple[list[Slot], list[SlotlineError]]:
    """The slots, in any project, that the stash has `host` in; and the records that are broken."""
    records, errors = every_record()
    wanted = (
        slot_of(record)
        for record in records.values()
        if host is None or link_of(record.chains[-1], host)
    )
    return [slot for slot in wanted if slot], [*errors]
