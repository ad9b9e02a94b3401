"""Why a bar is blank, slow or wrong: a report on slotline itself, and one on each slot."""

import os
import time
from typing import Any, NamedTuple

from slotline.backends.doctor import empty_lines, install_checks
from slotline.backends.doctor.live_checks import run_and_check
from slotline.backends.preview.bar import SlotPreview, session_to_draw, sources_of
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.reading import checks, originals
from slotline.backends.slots.reading.status import Status, survey
from slotline.config import overrides
from slotline.config.config import Config
from slotline.config.file import load_or_last_good
from slotline.system import paths

_COLUMNS = 120


class Report(NamedTuple):
    """About one slot or, with no `status`, about slotline itself. `facts` are label and value."""

    title: str
    status: Status | None
    facts: list[tuple[str, str]]
    findings: list[Finding]
    seconds: dict[str, float]

    def as_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "slot": self.status and self.status.as_json(),
            "facts": dict(self.facts),
            "findings": [finding.as_json() for finding in self.findings],
            "seconds": self.seconds,
        }


def count_problems(*reports: Report) -> int:
    return sum(finding.level != "note" for report in reports for finding in report.findings)


def examine(project: str, run_project: bool = False) -> list[Report]:
    """A command that comes from a project's files is run only with `run_project`."""
    config, error = load_or_last_good(paths.config_file())
    found = survey(project, config.options)
    slots = [_slot(one, config, project, run_project) for one in found.listed]

    findings = [Finding.of(error)] if error else []
    findings += [Finding("config", one, "Mend it there.") for one in config.problems]
    findings += [
        Finding("plugin", f"The plugin {paths.tilde(name)} failed: {cause}.", "Mend or remove it.")
        for name, cause in config.plugins.failures.items()
    ]
    findings += [*found.damaged_records, *originals.history_findings()]
    findings += install_checks.check()
    if not config.data.keys() & {"stack", "top", *overrides.KINDS}:
        message = "The config has no `stack`, so none of slotline's lines is drawn."
        findings.append(Finding("no_stack", message, "`slotline lines on session` adds one."))
    if not any(one.on for one in found.statuses):
        findings.append(Finding("off", "No slot is on.", "`slotline on --all` takes them."))
    exists = os.path.exists(config.path)
    facts = [("config", paths.tilde(config.path) + ("" if exists else " (not written yet)"))]
    return [Report("slotline", None, facts, findings, {}), *slots]


def _slot(status: Status, config: Config, project: str, run_project: bool) -> Report:
    slot, state = status.slot, status.state
    facts = [
        ("file", paths.tilde(slot.path)),
        ("owner", " over ".join(status.hosts) or status.owner),
    ]
    report = Report(slot.title, status, facts, list(status.findings), {})
    if state is None:
        return report
    project = slot.project or project
    layers = checks.layers(state, project)
    if winner := checks.winner(state, layers):
        facts.append(("wins here", f"{paths.tilde(winner.path)} ({winner.scope})"))
    if not status.on:
        # Only a note: no bar of ours is lost to it.
        report.findings.extend(
            one._replace(code="rejected_while_off", label="rejected")
            for one in checks.rejected(state)
        )
        return report

    user = next((layer.settings for layer in layers if layer.scope == "user"), {})
    if slot.harness.trusts(project, user) is False:
        message = (
            f"{slot.harness.title} draws no bar in {paths.tilde(project)} until it is trusted."
        )
        report.findings.append(Finding("untrusted", message, "Start it there and accept."))
    if not slot.harness.verified:
        message = f"Support for {slot.harness.title} is unverified: {slot.harness.evidence}."
        report.findings.append(Finding("unverified", message, "Check that the bar shows."))
    if feature := slot.harness.missing_feature():
        message = f"This {slot.harness.title} has no {feature}, so it draws no bar."
        remedy = f"Upgrade it, or run `{slot.command_line('off')}`."
        report.findings.append(Finding("no_feature", message, remedy))
    if slot.harness.reload:
        facts.append(("after a change", slot.harness.reload))
    recorded = state.record and state.record.config
    if recorded and recorded != config.path:
        message = f"This slot draws {paths.tilde(recorded)}, not this shell's config."
        report.findings.append(
            Finding("other_config", message, "`slotline heal` switches it.", "config")
        )

    session = session_to_draw(slot.harness, project, time.time())
    shown = SlotPreview(
        slot, state, config, session, _COLUMNS, sources=sources_of(session, run_project)
    )
    if owner := shown.config.owner(slot.harness.id, "stack"):
        facts.append(("stack", f"that of {owner.title}"))
    report.findings.extend(run_and_check(report.seconds, state, shown, run_project))
    report.findings.extend(empty_lines.explain(shown))
    facts += [(f"time of {name}", f"{took * 1000:.0f} ms") for name, took in report.seconds.items()]
    return report
