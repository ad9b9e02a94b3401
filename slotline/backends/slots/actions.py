"""Deeds: which slots each one touches, and doing it. The app, the commands and the SDK all use it.

A project's shared file is other people's too, so it is written only when asked for by its scope.
The one exception is undoing that: turning all off gives back a shared file that was taken here.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from slotline import harnesses
from slotline.backends.slots import owners, planners
from slotline.backends.slots.plan import Plan, carry_out
from slotline.backends.slots.slot import Folder, Slot, locate, project_folder
from slotline.backends.slots.state import SlotState, inherited, read_state
from slotline.backends.slots.status import recorded_slots, slot_of, survey
from slotline.backends.slots.wanted import Wanted, our_wanted
from slotline.errors import SlotlineError
from slotline.harnesses.base import Harness
from slotline.lines.config import Config
from slotline.lines.config_file import ConfigFile
from slotline.stash.location import OUR_HOST
from slotline.stash.record import every_record

Deed = Literal["on", "off", "flip", "heal", "restore", "discard"]


class Selection(NamedTuple):
    """An error stands in `slots` for a slot that could not be found or read."""

    deed: Deed
    slots: Sequence[Slot | SlotlineError]
    unverified: Sequence[Harness] = ()  # Detected, and passed over.
    shared: Sequence[Slot] = ()  # Ours, and passed over.


def detected(verified: bool = True) -> list[Harness]:
    return [one for one in harnesses.every() if one.verified is verified and one.detected()]


def held_by(host: str, scope: str) -> list[Harness]:
    """The harnesses in which the stash has `host` at that scope."""
    return [slot.harness for slot in recorded_slots(host)[0] if slot.scope == scope]


def select(deed: Deed, named: Iterable[Harness], scope: str, project: Folder = None) -> Selection:
    """One slot of each harness."""
    slots: list[Slot | SlotlineError] = []
    for harness in dict.fromkeys(named):
        try:
            gone = deed in ("off", "discard") and _in_deleted_project(harness, scope, project)
            slots.append(gone or locate(harness, scope, project))
        except SlotlineError as error:
            slots.append(error)
    return Selection(deed, slots)


def select_all(
    deed: Deed, named: Sequence[Harness] = (), scope: str | None = None, project: Folder = None
) -> Selection:
    """For "on", the `named` and the usual harnesses. Otherwise our slots, narrowed by the rest."""
    if deed == "on":
        usual = [one for one in detected() if (scope or "user") in one.scopes]
        selection = select(deed, [*named, *usual], scope or "user", project)
        return selection._replace(unverified=[one for one in detected(False) if one not in named])
    found = survey(project_folder(project))
    if deed == "flip" and not found.all_on:
        off = [one.slot for one in found.usual if not one.on]
        on = [one.slot.harness for one in found.statuses if one.on]
        return Selection("on", off, [one for one in detected(False) if one not in on])

    held = [one for one in found.statuses if one.on]
    records = {one.state.record["path"] for one in held if one.state and one.state.record}
    recorded, errors = recorded_slots()
    slots = [
        slot
        for slot in [one.slot for one in held]
        + [one for one in recorded if one.path not in records]
        if scope in (None, slot.scope)
        and (not project or slot.project == project_folder(project))
        and (not named or slot.harness in named)
    ]
    deed = "off" if deed == "flip" else deed
    shared = [] if scope or project else [slot for slot in slots if _needs_asking(deed, slot)]
    return Selection(deed, [*(slot for slot in slots if slot not in shared), *errors], (), shared)


def select_outdated(config: Config) -> Selection:
    """Our slots that `config` would write differently, to be healed."""
    slots = []
    for record in every_record()[0].values():
        slot, link = slot_of(record), record["chain"][-1]
        if slot and not slot.shared and link["host"] == OUR_HOST:
            connector = owners.our_argument(link["command"], "--connector")
            wanted = Wanted(OUR_HOST, link["command"], config.options(slot.harness.id, connector))
            keys = slot.kind.differences(wanted.keys_for(slot, inherited(link)), link["written"])
            slots += [slot] if keys or record.get("config") != config.path else []
    return Selection("heal", slots)


def still_on(given_back: Slot) -> list[Slot]:
    """The harness's other slots that slotline holds."""
    return [
        slot
        for slot in recorded_slots()[0]
        if slot.harness is given_back.harness
        and os.path.realpath(slot.path) != os.path.realpath(given_back.path)
        and isinstance(state := read_state(slot), SlotState)
        and state.link()
    ]


def plan(
    deed: Deed, slot: Slot, wanted: Wanted | None = None, connector: str | None = None
) -> Plan:
    """What the deed would write. It is slotline's, unless `wanted` is another host's."""
    state, host = SlotState(slot, wanted), wanted.host if wanted else OUR_HOST
    current = state.command_of(host)
    if deed == "restore":
        return planners.plan_restore(state)
    if deed == "discard":
        return planners.plan_discard(state)
    # This needs neither the config nor a launcher, so that it works from any copy of slotline.
    if deed == "off" or (deed == "flip" and current):
        return planners.plan_off(state, host)
    if deed == "heal" and not current:
        return Plan(slot, f"not ours ({state.owner}), and left alone")
    if deed == "heal":
        connector = owners.our_argument(current, "--connector")
    wanted = wanted or our_wanted(slot, ConfigFile().load(), connector, current)
    return (planners.plan_heal if deed == "heal" else planners.plan_on)(state, wanted)


def perform(
    selection: Selection,
    wanted: Callable[[Harness], Wanted] | None = None,
    connector: str | None = None,
    dry_run: bool = False,
) -> Iterator[Plan | SlotlineError]:
    """Plan and apply for each slot. One refusal does not keep the others from being served."""
    for slot in selection.slots:
        if isinstance(slot, SlotlineError):
            yield slot
            continue
        planner = partial(plan, selection.deed, slot, wanted and wanted(slot.harness), connector)
        try:
            yield planner() if dry_run else carry_out(planner)
        except SlotlineError as error:
            yield error


def _needs_asking(deed: Deed, slot: Slot) -> bool:
    state = read_state(slot) if slot.shared else None
    link = isinstance(state, SlotState) and state.link()
    return bool(link and (deed != "off" or link["displaced"].get("lost")))


def _in_deleted_project(harness: Harness, scope: str, project: Folder) -> Slot | None:
    """Such a slot is known only by its stash."""
    folder = project and os.path.realpath(os.path.expanduser(project))
    slots = recorded_slots(host=None)[0] if folder and not os.path.isdir(folder) else []
    wanted = (harness, scope, folder)
    return next((one for one in slots if (one.harness, one.scope, one.project) == wanted), None)
