"""Running the command of a `command` component."""

import time

from slotline import system
from slotline.jobs.job import Job
from slotline.jobs.outcome import is_fresh, name_of, patience_for
from slotline.session.sources import Sources
from slotline.system import cache, shells
from slotline.text import ansi

_EVERY_S = 10


def started(sources: Sources, command: str, every: float | None) -> "CustomCommand":
    """The command's one run for this render."""
    if (command, every) not in sources.commands:
        sources.commands[command, every] = CustomCommand(sources, command, every)
    run: CustomCommand = sources.commands[command, every]
    return run


class CustomCommand:
    """Starts the command at once, unless its last output is less than `every` seconds old."""

    def __init__(self, sources: Sources, command: str, every: float | None) -> None:
        self._sources, self._command = sources, command
        given = sources.for_commands
        key = f"command {given.key} {given.cwd} {command}"
        self._outcome = cache.load(name_of(key), given.secret)
        self._is_late = False
        self._job = None
        # With no timer, this render may be the last one for a long time.
        since = sources.moved_at() if every is None and not _has_timer(sources) else 0
        if not is_fresh(self._outcome, None, _EVERY_S if every is None else every, since):
            patience = patience_for(self._outcome, sources.wait_until())
            self._deadline = time.time() + patience
            self._job = Job(
                key,
                shells.shell_argv(command, "cmd" if system.WINDOWS else "sh"),
                patience=patience,
                cwd=given.cwd,
                stdin=given.payload,
                environment=given.variables() | shells.PATH_ONLY,
                since=since,
                keeps_errors=sources.preview,
                secret=given.secret,
            )
            self._job.start()

    def output(self) -> str | None:
        """The first line that it prints, with its colours. If it hangs, that of its last run."""
        if self._job:
            ended = self._job.wait(self._deadline)
            self._is_late = ended == self._outcome or not self._job.is_current(ended)
            self._outcome, self._job = ended or self._outcome, None
        if not (outcome := self._outcome):
            return None
        if self._is_late or outcome["code"] is None:
            self._sources.doubt()
        if outcome["code"] != 0:
            ending = "it never finished" if outcome["code"] is None else f"status {outcome['code']}"
            self._sources.failures[self._command] = outcome["errors"].strip() or ending
        rows = ansi.rows(system.as_utf8(outcome["output"]), links=False)
        return rows[0] if rows else None


def _has_timer(sources: Sources) -> bool:
    """Whether the bar is drawn again of its own accord, as a bridge's always is."""
    slot = sources.harness.slot
    return not slot.takes_commands or slot.options.get("refresh_interval") in sources.slot_value
