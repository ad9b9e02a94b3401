"""Findings that come from running a slot's command, its original and its components."""

import os
import subprocess
import time
from collections.abc import Iterator

from slotline import system
from slotline.backends.preview.bar import SlotPreview
from slotline.backends.slots.commands import launcher
from slotline.backends.slots.finding import Code, Finding
from slotline.backends.slots.reading import checks
from slotline.backends.slots.reading.state import SlotState
from slotline.config import ORIGINAL
from slotline.render import slot_lookup
from slotline.render.main import last_errors
from slotline.render.viewport import PATIENCE_S
from slotline.session.sources import REHEARSAL
from slotline.stash import carried
from slotline.stash.location import OUR_HOST
from slotline.text import ansi

_SLOW_COMPONENT_S = 0.02
_MEND_OR_HIDE = "Mend it, or hide it with `slotline lines off original`."


def run_and_check(
    seconds: dict[str, float], state: SlotState, shown: SlotPreview, run_project: bool
) -> Iterator[Finding]:
    """What goes wrong. The time that each part takes is put in `seconds`."""
    harness, original = shown.harness, shown.original if shown.shows_original else None
    allowed = run_project or (
        state.slot.scope == "user" and (shown.may_run_original or not original)
    )
    output = b""
    if original and (missing := launcher.missing_file(original[0])):
        # The checks on disk name a host that has gone.
        if all(link.command != original[0] for link in state.chain):
            yield Finding("dead_original", f"The original's {missing} is not there.", _MEND_OR_HIDE)
    elif not allowed:
        message = "A command that needs a project's files was not run, so nothing is timed."
        yield Finding("not_run", message, "`slotline doctor --run-project` runs it.")
    elif original:
        output, findings = _time_original(seconds, state, shown, original[0], run_project)
        yield from findings

    bar = shown.draw(output)
    seconds.update({name: s for name, s in bar.seconds.items() if s >= _SLOW_COMPONENT_S})
    for name, cause in bar.errors.items():
        yield Finding("failed", f"{name} failed: {cause}.", "Mend it, or take it out of the bar.")
    for name, cause in last_errors(harness.id).items():
        if name not in bar.errors:
            message = f"In the last render, {name} failed: {cause}."
            yield Finding("last_render", message, "The next render that works clears this.")
    for command, cause in shown.sources.failures.items():
        yield Finding("failed", f"`{command}` failed: {cause}.", "Mend it in config.toml.")
    if shown.connector and shown.connector not in shown.config.plugins.connectors:
        message = f'The slot is given to the connector "{shown.connector}", which no plugin has.'
        remedy = f"Install it again; `{state.slot.command_line('on')}` draws your lines."
        yield Finding("no_connector", message, remedy)
    for line in (row["line"] for row in shown.blueprint()["rows"] if row["plugin"]):
        if line not in bar.errors and all(row.line != line for row in bar.rows):
            yield Finding("empty", f"{line} returned nothing.", "Its row shows once it does.")
    if lost := [row.line for row in bar.rows if row.left_out]:
        message = f"The row cap leaves out a row of: {', '.join(dict.fromkeys(lost))}."
        remedy = f"`slotline lines set --harness {harness.id} …` gives it a shorter stack."
        yield Finding("row_cap", message, remedy)
    if not bar.text and (allowed or not original):
        yield Finding(
            "blank", "The bar has no row to draw.", "`slotline lines on session` adds one."
        )
    if not state.command or launcher.why_dead(state.command):
        return
    if allowed:
        has_rows = any(row.line != ORIGINAL and not row.left_out for row in bar.rows)
        yield from _time_ours(seconds, state, shown, has_rows)
        return
    # A render would run the original, but the launcher can be tried by itself.
    trusted = state.slot.scope == "user" and state.owner == OUR_HOST
    if trusted and (failure := launcher.why_ours_fails(harness, state.command)):
        yield _fails(failure)


def _fails(cause: object) -> Finding:
    remedy = "Install it again, then run `slotline heal`."
    return Finding("fails", f"The command in the slot fails: {cause}", remedy)


def _time_original(
    seconds: dict[str, float], state: SlotState, shown: SlotPreview, command: str, asked: bool
) -> tuple[bytes, list[Finding]]:
    host = next((link.host for link in state.chain if link.command == command), None)
    waited = shown.patience
    outcome = shown.run_original(2 * PATIENCE_S, runner=f" doctor {time.time()}", asked=asked)
    findings = []
    if outcome is None or outcome["took"] > waited:
        took = f"{outcome['took']:.1f}" if outcome else f"over {2 * PATIENCE_S:g}"
        message = f"The original takes {took} s, and a render waits {waited:g} s."
        findings.append(Finding("slow_original", message, "Its rows come from its last run."))
    if outcome is None:
        return b"", findings
    seconds["the original"] = outcome["took"]
    said = " ".join(outcome["errors"].split())[-300:]
    if host and outcome["code"] != 0 and not launcher.why_dead(command):
        findings.append(checks.dead_host(state.slot, host, said or f"status {outcome['code']}"))
    elif outcome["code"] != 0:
        message = f"The original ended with status {outcome['code']}" + (
            f": {said}" if said else "."
        )
        code: Code = "original_complained" if ansi.rows(outcome["output"]) else "original_failed"
        findings.append(Finding(code, message, _MEND_OR_HIDE, "original failed"))
    elif not ansi.rows(outcome["output"]):
        findings.append(Finding("empty", "The original printed nothing.", _MEND_OR_HIDE))
    return outcome["output"], findings


def _time_ours(
    seconds: dict[str, float], state: SlotState, shown: SlotPreview, has_rows: bool
) -> Iterator[Finding]:
    """Run the command in the slot, as the harness would. With `has_rows`, it must print some."""
    # Without what it carries, which would step in and hide a failure.
    head, original = carried.split(state.command or "")
    harness, command = shown.harness, head if original else state.command or ""
    sources = shown.sources.for_commands
    limit = harness.seconds_allowed(state.value)
    environment = os.environ | sources.variables() | {REHEARSAL: "1"}
    environment.pop(slot_lookup.VISITED, None)
    times = []
    try:
        for _ in range(2):  # The first run fills the caches.
            started = time.perf_counter()
            done = subprocess.run(
                harness.argv(command),
                input=sources.payload,
                cwd=sources.cwd,
                env=environment,
                capture_output=True,
                timeout=10,
            )
            times.append(time.perf_counter() - started)
        cause = done.returncode and (
            system.as_utf8(done.stderr).decode(errors="replace").strip()[-300:] or done.returncode
        )
        if not cause and has_rows and not ansi.rows(done.stdout):
            cause = "it prints nothing."
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    if cause and state.owner != OUR_HOST:
        yield checks.dead_host(state.slot, state.owner, str(cause).rstrip("."))
        return
    if cause:
        yield _fails(cause)
        return
    seconds["the command"] = min(times)
    if limit and min(times) > limit:
        message = f"The command takes {min(times):.2f} s, and {harness.title} allows {limit:g} s."
        yield Finding("too_slow", message, "Take the slowest component out of the bar.")
