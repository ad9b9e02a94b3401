"""A question for git or its like: read-only, usually quick, and answered from a recent run."""

from __future__ import annotations

import os
import time

from slotline import cache, system
from slotline.jobs.job import Job, claim, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.job import Outcome

FRESH_S = 1.9
# A query that last took less is run by the render itself, since forking a supervisor would cost
# nearly as much again. If it proves slow after all, it is ended and left to a supervisor.
_QUICK_S = 0.04


class Query(Job):
    """Making one starts the command, unless its last answer still holds."""

    def __init__(self, argv: list[str], tag: Any, summarise: str | None, deadline: float) -> None:
        super().__init__(str(argv), argv, patience=_QUICK_S * 2, tag=tag, summarise=summarise)
        self._deadline = deadline
        self._direct: tuple[int, int, int] | None = None  # The lock, the process and its pipe.
        self._last = self.last()
        self._outcome = self._last if self.is_fresh(self._last, FRESH_S) else None
        self._waiting = self._outcome is None
        if self._waiting:
            self.start()

    def answer(self, *, exact: bool = False) -> Any:
        """Its output or, if that is slow in coming, its last. None if it failed.

        With `exact`, the last will do only if it was of the same input.
        """
        if self._waiting:
            self._waiting = False
            self._outcome = self._finish() if self._direct else self.wait(self._deadline)
        outcome = self._outcome or self._last
        if outcome is None or (exact and outcome["tag"] != self._spec["tag"]):
            return None
        return outcome["output"] if outcome["code"] == 0 else None

    def start(self) -> None:
        quick = self._last and self._last["took"] < _QUICK_S and not system.WINDOWS
        if quick and (lock := claim(self._lock)) is not None and lock >= 0:
            try:
                self._began = time.time()
                self._direct = (lock, *system.spawn_reading(self._spec["argv"]))
                return
            except OSError:
                os.close(lock)
        super().start()

    def _finish(self) -> Outcome | None:
        assert self._direct is not None
        lock, process, pipe = self._direct
        output = bytearray()
        while chunk := system.read_within(pipe, self._deadline - time.time()):
            output += chunk
        os.close(pipe)
        code = system.reap(process, kill=chunk is None)
        outcome = None if chunk is None else record(self._spec, self._began, code, bytes(output))
        os.close(lock)
        if outcome is None:
            # The next render must not try it again for itself.
            if self._last:
                cache.store(self._name, {**self._last, "took": _QUICK_S})
            super().start()
            self.release()
        return outcome
