"""Running the command of a `command` component."""

from slotline import system
from slotline.jobs.job import Job
from slotline.jobs.outcome import is_fresh
from slotline.session.sources import WAIT_S, Sources
from slotline.system import shells
from slotline.text import ansi


def command_output(sources: Sources, command: str, every: float) -> str | None:
    """The first line that a custom command last printed, with its colours."""
    argv = shells.shell_argv(command, "cmd" if system.WINDOWS else "sh")
    given = sources.for_commands
    key = f"command {given.key} {given.cwd} {command}"
    job = Job(
        key,
        argv,
        patience=WAIT_S,
        cwd=given.cwd,
        stdin=given.payload,
        environment=given.variables() | shells.PATH_ONLY,
        slow_key=key,
        keeps_errors=sources.preview,
        secret=given.secret,
    )
    if not is_fresh(outcome := job.last(), None, every):
        job.start()
        # Only a first run is given a moment: some harnesses would not draw again for minutes.
        outcome = outcome or job.wait(sources.wait_until())
        job.release()
    if outcome and outcome["code"] != 0:
        ending = "it never finished" if outcome["code"] is None else f"status {outcome['code']}"
        sources.failures[command] = outcome["errors"].strip() or ending
    rows = ansi.rows(system.as_utf8(outcome["output"]), links=False) if outcome else []
    return rows[0] if rows else None
