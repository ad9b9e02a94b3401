"""Why a bar is blank, slow or wrong: the checks on disk, and what really running it shows."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from slotline import places
from slotline.backends import checks, install_checks, launcher, preview, survey
from slotline.backends.checks import Finding
from slotline.backends.claim import our_options
from slotline.backends.holding import Holding
from slotline.backends.survey import Status
from slotline.lines.config import Config
from slotline.lines.last_good import load_or_last_good
from slotline.render import ansi, frame, seat
from slotline.render.command import REHEARSAL, last_errors

_SLOW_COMPONENT_S = 0.02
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
            "findings": [finding._asdict() for finding in self.findings],
            "seconds": self.seconds,
        }


def is_clean(reports: list[Report]) -> bool:
    return all(finding.level == "note" for report in reports for finding in report.findings)


def examine(project: str, run_project: bool = False) -> list[Report]:
    """A command that comes from a project's files is run only with `run_project`."""
    config, error = load_or_last_good(places.config_file())
    statuses = survey.survey(project, lambda slot, connector: our_options(slot, config, connector))
    slots = [_slot(one, config, project, run_project) for one in statuses if one.relevant]

    findings = [checks.unreadable(error)] if error else []
    findings += [Finding("warning", "config", one, "Mend it there.") for one in config.problems]
    findings += [
        Finding(
            "warning",
            "plugin",
            f"The plugin {places.tilde(name)} failed: {cause}.",
            "Mend or remove it.",
        )
        for name, cause in config.plugins.failures.items()
    ]
    said = {str(finding) for report in slots for finding in report.findings}
    broken = map(checks.unreadable, survey.recorded_slots()[1])
    findings += [finding for finding in broken if str(finding) not in said]
    findings += install_checks.check()
    if not config.data.keys() & {"stack", "top", "harness"}:
        message = "The config has no `stack`, so none of slotline's lines is drawn."
        findings.append(
            Finding("note", "no stack", message, "`slotline lines on session` adds one.")
        )
    if not any(one.on for one in statuses):
        findings.append(Finding("note", "off", "No slot is on.", "`slotline on --all` takes them."))
    exists = os.path.exists(config.path)
    facts = [("config", places.tilde(config.path) + ("" if exists else " (not written yet)"))]
    return [Report("slotline", None, facts, findings, {}), *slots]


def _slot(status: Status, config: Config, project: str, run_project: bool) -> Report:
    slot, holding = status.slot, status.holding
    facts = [
        ("file", places.tilde(slot.path)),
        ("owner", " over ".join(status.hosts) or status.owner),
    ]
    report = Report(slot.title, status, facts, list(status.findings), {})
    if holding is None:
        return report
    project = slot.project or project
    layers = checks.layers(holding, project)
    if winner := checks.winner(holding, layers):
        facts.append(("wins here", f"{places.tilde(winner.path)} ({winner.scope})"))
    if not status.on:
        # Only a note: no bar of ours is lost to it.
        report.findings.extend(one._replace(level="note") for one in checks.rejected(holding))
        return report

    user = next((layer.settings for layer in layers if layer.scope == "user"), {})
    if slot.harness.trusts(project, user) is False:
        message = (
            f"{slot.harness.title} draws no bar in {places.tilde(project)} until it is trusted."
        )
        # A user slot serves every other folder all the same.
        level: Any = "note" if slot.scope == "user" else "warning"
        report.findings.append(Finding(level, "untrusted", message, "Start it there and accept."))
    if not slot.harness.verified:
        message = f"Support for {slot.harness.title} is unverified: {slot.harness.evidence}."
        report.findings.append(Finding("note", "unverified", message, "Check that the bar shows."))
    if slot.harness.reload:
        facts.append(("after a change", slot.harness.reload))
    recorded = holding.record and holding.record.get("config")
    if recorded and recorded != config.path:
        message = f"This slot draws {places.tilde(recorded)}, not this shell's config."
        report.findings.append(
            Finding("warning", "config", message, "`slotline heal` switches it.")
        )

    scene = preview.scene_of(slot.harness, project, time.time())
    shown = preview.Preview(slot, holding, config, scene, _COLUMNS)
    report.findings.extend(_rehearse(report, holding, shown, run_project))
    facts += [(f"time of {name}", f"{took * 1000:.0f} ms") for name, took in report.seconds.items()]
    return report


def _rehearse(
    report: Report, holding: Holding, shown: preview.Preview, run_project: bool
) -> Iterator[Finding]:
    harness, original = shown.harness, shown.original if shown.shows_original else None
    allowed = run_project or (
        holding.slot.scope == "user" and (shown.may_run_original or not original)
    )
    output = b""
    if not allowed:
        message = "A command from a project's files was not run, so nothing is timed."
        yield Finding("note", "not run", message, "`slotline doctor --run-project` runs it.")
    elif original:
        output, findings = _time_original(report, shown, original[0])
        yield from findings

    bar = shown.draw(output)
    report.seconds.update({name: s for name, s in bar.seconds.items() if s >= _SLOW_COMPONENT_S})
    for name, cause in bar.errors.items():
        yield Finding(
            "warning", "failed", f"{name} failed: {cause}.", "Mend it, or take it out of the bar."
        )
    for name, cause in last_errors(harness.id).items():
        if name not in bar.errors:
            message = f"In the last render, {name} failed: {cause}."
            yield Finding(
                "warning", "last render", message, "The next render that works clears this."
            )
    for command, cause in shown.ctx.sources.failures.items():
        yield Finding(
            "warning", "failed", f"`{command}` failed: {cause}.", "Mend it in config.toml."
        )
    if shown.connector and shown.connector not in shown.config.plugins.connectors:
        message = f'The slot is given to the connector "{shown.connector}", which no plugin has.'
        remedy = f"Install it again; `{holding.slot.command_line('on')}` draws your lines."
        yield Finding("warning", "no connector", message, remedy)
    for line in (row["line"] for row in shown.plan()["rows"] if row["plugin"]):
        if line not in bar.errors and all(row.line != line for row in bar.rows):
            yield Finding(
                "note", "empty", f"{line} returned nothing.", "Its row shows once it does."
            )
    if lost := [row.line for row in bar.rows if row.left_out]:
        message = f"The row cap leaves out a row of: {', '.join(dict.fromkeys(lost))}."
        remedy = f"`slotline lines set --harness {harness.id} …` gives it a shorter stack."
        yield Finding("note", "row cap", message, remedy)
    if not bar.text and (allowed or not original):
        yield Finding(
            "warning",
            "blank",
            "The bar has no row to draw.",
            "`slotline lines on session` adds one.",
        )
    if allowed and holding.command and not launcher.why_dead(holding.command):
        has_rows = any(row.layout and not row.left_out for row in bar.rows)
        yield from _time_ours(report, holding, shown, has_rows)


def _time_original(
    report: Report, shown: preview.Preview, command: str
) -> tuple[bytes, list[Finding]]:
    remedy = "Mend it, or hide it with `slotline lines off original`."
    if missing := launcher.missing_file(command):
        return b"", [
            Finding("warning", "dead original", f"The original's {missing} is not there.", remedy)
        ]
    patience = frame.patience(shown.harness, shown.slot_value)
    outcome = shown.run_original(2 * frame.PATIENCE_S, key=f" doctor {time.time()}")
    findings = []
    if outcome is None or outcome["took"] > patience:
        took = f"{outcome['took']:.1f}" if outcome else f"over {2 * frame.PATIENCE_S:g}"
        message = f"The original takes {took} s, and a render waits {patience:g} s."
        findings.append(
            Finding("note", "slow original", message, "Its rows come from its last run.")
        )
    if outcome is None:
        return b"", findings
    report.seconds["the original"] = outcome["took"]
    said = " ".join(outcome["errors"].split())[-300:]
    if outcome["code"] != 0:
        message = f"The original ended with status {outcome['code']}" + (
            f": {said}" if said else "."
        )
        level: Any = "note" if ansi.rows(outcome["output"]) else "warning"
        findings.append(Finding(level, "original failed", message, remedy))
    elif not ansi.rows(outcome["output"]):
        findings.append(Finding("note", "empty", "The original printed nothing.", remedy))
    return outcome["output"], findings


def _time_ours(
    report: Report, holding: Holding, shown: preview.Preview, has_rows: bool
) -> Iterator[Finding]:
    """Run the command in the slot, as the harness would. With `has_rows`, it must print some."""
    harness, command = shown.harness, holding.command or ""
    limit = harness.seconds_allowed(holding.value)
    environment = os.environ | {REHEARSAL: "1"}
    environment.pop(seat.VISITED, None)
    times = []
    try:
        for _ in range(2):  # The first run fills the caches.
            started = time.perf_counter()
            done = subprocess.run(
                harness.argv(command),
                input=shown.scene.payload,
                env=environment,
                capture_output=True,
                timeout=10,
            )
            times.append(time.perf_counter() - started)
        cause = done.returncode and (
            done.stderr.decode(errors="replace").strip()[-300:] or done.returncode
        )
        if not cause and has_rows and not ansi.rows(done.stdout):
            cause = "it prints nothing."
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    if cause:
        remedy = "Install it again, then run `slotline heal`."
        yield Finding("error", "fails", f"The command in the slot fails: {cause}", remedy)
        return
    report.seconds["the command"] = min(times)
    if limit and min(times) > limit:
        message = f"The command takes {min(times):.2f} s, and {harness.title} allows {limit:g} s."
        yield Finding("warning", "too slow", message, "Take the slowest component out of the bar.")
