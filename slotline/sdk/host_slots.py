"""A host's install, uninstall, heal and doctor. Its render path never loads this."""

import logging
from functools import partial
from typing import NamedTuple

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.backends.slots.actions import Deed
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.finding import Level
from slotline.backends.slots.plans.plan import Plan
from slotline.backends.slots.reading import checks
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Folder, locate, project_folder
from slotline.harnesses.base import Harness
from slotline.harnesses.names import is_called
from slotline.harnesses.unsupported import NO_SLOT
from slotline.sdk.declarations import CLIENT_TOKEN, Declared
from slotline.system.errors import SlotlineError

_log = logging.getLogger("slotline.sdk")


class Result(NamedTuple):
    """What happened to one harness's slot. `message` is for the person."""

    harness: str
    ok: bool
    changed: bool
    message: str


class Finding(NamedTuple):
    """Something that keeps a host's rows from being drawn. `mark` names its kind, and is stable."""

    level: Level
    mark: str
    message: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".rstrip()


def perform(deed: Deed, host: Declared, scope: str, project: Folder) -> list[Result]:
    served = _served(host)
    if deed == "on":
        _warn_of_unserved(host)
    if deed == "off":  # The host may have served others when it was installed.
        served = [*dict.fromkeys([*served, *actions.held_by(host.name, scope)])]
    selection = actions.select(deed, served, scope, project)
    return [*map(_result, served, actions.perform(selection, partial(_wanted, host)))]


def doctor(host: Declared, scope: str, project: Folder) -> list[Finding]:
    served, findings = _served(host), []
    _warn_of_unserved(host)
    if len(served) > 1 and CLIENT_TOKEN not in host.statusline.command:
        message = (
            f"{host.name} serves {len(served)} harnesses with one command, so it cannot tell which "
            "of them is running it: it would misread the payload, and run another's original."
        )
        remedy = f"Put {CLIENT_TOKEN} in the command."
        findings.append(Finding("warning", "no token", message, remedy))
    for harness in (one for one in served if scope in one.scopes):
        wanted = _wanted(host, harness)
        try:
            state = SlotState(locate(harness, scope, project), wanted)
        except SlotlineError as error:
            findings.append(Finding("error", "broken", error.message, error.remedy))
            continue
        title, found = (
            state.slot.title,
            checks.check(state, project_folder(project), host=host.name),
        )
        if not (state.link(host.name) or found):
            message = f"{title}: {host.name} is not installed."
            findings.append(Finding("warning", "off", message, "Install it."))
        for one in [*found, *checks.drifted(state, wanted)]:
            findings.append(Finding(one.level, one.mark, f"{title}: {one.message}", one.remedy))
    return findings


def _served(host: Declared) -> list[Harness]:
    if host.harnesses is None:
        return [one for one in actions.detected() if one.slot.takes_commands]
    # A tool may list every harness that it knows, though some of those run no command.
    return [*dict.fromkeys(harnesses.get(name) for name in host.harnesses if not _unserved(name))]


def _unserved(name: str) -> str | None:
    """Why no host can serve the harness of that name, if none can."""
    for other in NO_SLOT:
        if is_called(name, other.id, other.title, other.program):
            return f"{other.title} has no status-line slot: {other.reason}."
    if (harness := harnesses.get(name)).slot.takes_commands:
        return None
    return f"{harness.title} runs no command. A slotline connector can draw there."


def _warn_of_unserved(host: Declared) -> None:
    """In the log, since callers take a failed result, or any finding, for their own failure."""
    for reason in dict.fromkeys(filter(None, map(_unserved, host.harnesses or ()))):
        _log.warning("%s skips a harness. %s", host.name, reason)


def _wanted(host: Declared, harness: Harness) -> SlotContents:
    return SlotContents(
        host.name, host.command_for(harness.id), {"padding": host.statusline.padding}
    )


def _result(harness: Harness, plan: Plan | SlotlineError) -> Result:
    if isinstance(plan, SlotlineError):
        return Result(harness.id, ok=False, changed=False, message=str(plan))
    notes = (note.text for note in plan.notes)
    message = " ".join([f"{plan.slot.title}: {plan.summary}.", *notes, *plan.warnings])
    return Result(harness.id, ok=True, changed=bool(plan.changes), message=message)
