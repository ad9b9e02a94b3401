"""Running a query's command: in place if it is known to be quick, and supervised if not."""

from __future__ import annotations

import os
import time

from slotline import system
from slotline.jobs.job import Job
from slotline.jobs.locks import take_lock
from slotline.jobs.outcome import patience_for, record
from slotline.system import cache, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.outcome import Outcome

# A query that last took less is run by the render itself, since forking a supervisor costs more
# than all of its own work. If it proves slow after all, it is ended and left to a supervisor.
_QUICK_S = 0.1
# Such a run dies with its render, so a harness that cancels renders might never let it finish.
_IN_PLACE_S = 0.4


class QueryRun(Job):
    """Starts the command at once. `last` is how its previous run ended."""

    def __init__(
        self,
        argv: list[str],
        tag: Any,
        summarise: str | None,
        last: Outcome | None,
        deadline: float,
        since: float,
    ) -> None:
        patience = patience_for(last, deadline)
        super().__init__(
            str(argv), argv, patience=patience, tag=tag, since=since, summarise=summarise
        )
        self._deadline = time.time() + patience
        self._last = last
        self._direct: tuple[int, processes.Watched] | None = None  # The lock and the process.
        self.start()

    def start(self) -> None:
        limit = min(_QUICK_S, self._spec["patience"] / 2)
        quick = self._last and self._last["took"] < limit and not system.WINDOWS
        if quick and (lock := take_lock(self._lock)) is not None and lock >= 0:
            try:
                self._began = time.time()
                self._direct = (lock, processes.spawn_reading(self._spec["argv"]))
                return
            except OSError:
                os.close(lock)
        super().start()

    def outcome(self) -> Outcome | None:
        """How the run ended, if it does so in time."""
        if self._direct is None:
            return None if self._known_slow else self.wait(self._deadline)
        lock, process = self._direct
        if summarise := self._spec["summarise"]:
            __import__(summarise.partition(":")[0])  # It loads while the command is running.
        output = bytearray()
        deadline = min(self._deadline, self._began + _IN_PLACE_S)
        while chunk := system.read_within(process[0], deadline - time.time()):
            output += chunk
        code = processes.reap(process, finished=chunk is not None)
        outcome = None if chunk is None else record(self._spec, self._began, code, bytes(output))
        os.close(lock)
        if outcome is None:
            # The next render must not try it again for itself.
            if self._last:
                cache.store(self._name, {**self._last, "took": _QUICK_S})
            super().start()
            self._direct = None
            return self.outcome()
        return outcome
