"""Turning slots on and off for the app: the way to go is decided from the disk, when it is time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from slotline.backends.overview import read_overview
from slotline.backends.slots import ours
from slotline.backends.slots.plan import Plan, carry_out
from slotline.backends.slots.slot import Slot
from slotline.backends.slots.state import SlotState
from slotline.errors import SlotlineError
from slotline.lines.config_file import ConfigFile


class Outcome(NamedTuple):
    plans: list[Plan]
    errors: list[SlotlineError]
    passed_over: list[str]


def plan_switch(slot: Slot, on: bool | None = None) -> Plan:
    """With no `on`, whichever way the slot is not."""
    if on is None:
        on = not SlotState(slot).link()
    return ours.plan_on(slot, ConfigFile().load()) if on else ours.plan_off(slot)


def plan_heal(slot: Slot) -> Plan:
    return ours.plan_heal(slot, ConfigFile().load())


def switch_all(project: str, on: bool | None = None) -> Outcome:
    """A project's shared file is passed over, since it is written only when that is asked for."""
    overview = read_overview(project)
    if on is None:
        on = not overview.all_on
    if on:
        slots = [one.slot for one in overview.usual if not one.on]
        passed_over = [
            f"{one.slot.title} is unverified, so it is taken only by itself."
            for one in overview.listed
            if not (one.on or one.slot.harness.verified) and one.slot.scope == "user"
        ]
    else:
        held = [one.slot for one in overview.statuses if one.on]
        slots = [slot for slot in held if not slot.shared]
        passed_over = [_shared(slot) for slot in held if slot.shared]
    return _each(partial(plan_switch, on=on), slots, passed_over)


def heal_all(project: str) -> Outcome:
    held = [one.slot for one in read_overview(project).statuses if one.on]
    passed_over = [_shared(slot) for slot in held if slot.shared]
    return _each(plan_heal, [slot for slot in held if not slot.shared], passed_over)


def _shared(slot: Slot) -> str:
    return f"{slot.title} is a shared file, so it is changed only by itself."


def _each(
    planner: Callable[[Slot], Plan], slots: Iterable[Slot], passed_over: list[str]
) -> Outcome:
    """One refusal does not keep the others from being served."""
    outcome = Outcome([], [], passed_over)
    for slot in slots:
        try:
            outcome.plans.append(carry_out(partial(planner, slot)))
        except SlotlineError as error:
            outcome.errors.append(error)
    return outcome
