"""A host's install, uninstall, heal and doctor. Its render path never loads this."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from slotline import harnesses
from slotline.backends.slots import checks, planners
from slotline.backends.slots.checks import Finding
from slotline.backends.slots.plan import Plan, carry_out
from slotline.backends.slots.slot import locate, project_folder
from slotline.backends.slots.state import SlotState
from slotline.backends.slots.status import recorded_slots
from slotline.backends.slots.wanted import Wanted
from slotline.errors import SlotlineError
from slotline.harnesses.base import Harness
from slotline.harnesses.unsupported import NO_SLOT
from slotline.sdk.declarations import CLIENT_TOKEN

if TYPE_CHECKING:
    from slotline.sdk.host import Folder, Host


class Result(NamedTuple):
    """What happened to one harness's slot. `message` is for the person."""

    harness: str
    ok: bool
    changed: bool
    message: str


def install(host: Host, scope: str, project: Folder) -> list[Result]:
    return _each(host, _served(host), scope, project, planners.plan_on)


def self_heal(host: Host, scope: str, project: Folder) -> list[Result]:
    return _each(host, _served(host), scope, project, planners.plan_heal)


def uninstall(host: Host, scope: str, project: Folder) -> list[Result]:
    # An earlier release of the host may have served others, and they must not be left behind.
    recorded = [slot.harness for slot in recorded_slots(host.name)[0] if slot.scope == scope]
    served = list(dict.fromkeys([*_served(host), *recorded]))
    return _each(host, served, scope, project, lambda held, _: planners.plan_off(held, host.name))


def doctor(host: Host, scope: str, project: Folder) -> list[Finding]:
    served, findings = _served(host), []
    if len(served) > 1 and CLIENT_TOKEN not in host.statusline.command:
        message = (
            f"{host.name} serves {len(served)} harnesses with one command, so it cannot tell which "
            "of them is running it: it would misread the payload, and run another's original."
        )
        findings.append(
            Finding("warning", "no token", message, f"Put {CLIENT_TOKEN} in the command.")
        )
    for harness in (one for one in served if scope in one.scopes):
        wanted = _wanted(host, harness)
        try:
            state = SlotState(locate(harness, scope, project), wanted)
        except SlotlineError as error:
            findings.append(checks.unreadable(error))
            continue
        found = checks.check(state, project_folder(project), host=host.name)
        if not (state.link(host.name) or found):
            found = [Finding("warning", "off", f"{host.name} is not installed.", "Install it.")]
        found += checks.drifted(state, wanted)
        findings += [one._replace(message=f"{state.slot.title}: {one.message}") for one in found]
    return findings


def _served(host: Host) -> list[Harness]:
    if host.harnesses is None:
        return [harness for harness in harnesses.every() if harness.verified and harness.detected()]
    # A tool may list every harness that it knows, though some of those have no slot.
    slotless = {name for other in NO_SLOT for name in (other.id, other.program)}
    return [harnesses.get(name) for name in dict.fromkeys(host.harnesses) if name not in slotless]


def _wanted(host: Host, harness: Harness) -> Wanted:
    return Wanted(host.name, host.command_for(harness.id), {"padding": host.statusline.padding})


def _each(
    host: Host,
    served: list[Harness],
    scope: str,
    project: Folder,
    planner: Callable[[SlotState, Wanted], Plan],
) -> list[Result]:
    def act(harness: Harness) -> Result:
        wanted = _wanted(host, harness)
        try:
            slot = locate(harness, scope, project)
            plan = carry_out(lambda: planner(SlotState(slot, wanted), wanted))
        except SlotlineError as error:
            return Result(harness.id, ok=False, changed=False, message=str(error))
        message = " ".join([f"{slot.title}: {plan.summary}.", *plan.notes, *plan.warnings])
        return Result(harness.id, ok=True, changed=bool(plan.changes), message=message)

    return [act(harness) for harness in served]
