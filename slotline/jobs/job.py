"""Running a command whose output a render wants, without ever waiting long for it.

Harnesses kill renders midway, so a detached supervisor owns each run and records its outcome. A
render waits for that only as long as it can; a later one finds it. One run of a job goes at a time.
"""

from __future__ import annotations

import marshal
import os
import time

from slotline import system
from slotline.jobs.locks import open_lock
from slotline.jobs.outcome import name_of
from slotline.system import cache, disk, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.outcome import Outcome

HARD_LIMIT_S: float = 30
_POLL_S = 0.004
_UNRECORDED_S = 1.0  # The limit of a run when no file can be written.


class Job:
    """One command, under a `key` that says which runs are the same job.

    Args:
        tag: What the run's input was. An outcome with another tag is out of date.
        since: When its input may last have changed. A run from before then is out of date too.
        patience: The seconds from `start` after which the run counts as slow.
        slow_key: Jobs that share it are not waited for from the time that one is slow until one
            is quick again.
        summarise: `module:function`, which turns the output into what is recorded.
        keeps_errors: Whether stderr is recorded. A script that traces itself prints the payload
            and the harness's API key there, so a real session's never is.
        secret: Text of its input that may not be kept, and that its output may repeat in any
            form. The recorded outcome cannot be read without it.
    """

    def __init__(
        self,
        key: str,
        argv: list[str] | str,
        *,
        patience: float,
        cwd: str | None = None,
        stdin: bytes = b"",
        environment: dict[str, str] | None = None,
        tag: Any = None,
        since: float = 0,
        slow_key: str | None = None,
        summarise: str | None = None,
        keeps_errors: bool = False,
        secret: str = "",
    ) -> None:
        self._name = name_of(key)
        # It has a mark of its own too: a command may be slow in one project and quick in another.
        marked = (self._name, name_of(slow_key)) if slow_key else ()
        self._spec: dict[str, Any] = {
            "name": self._name,
            "argv": argv,
            "cwd": cwd,
            "stdin": stdin,
            "environment": environment or {},
            "tag": tag,
            "patience": patience,
            "limit": HARD_LIMIT_S,
            "slow_marks": [f"{name}.slow" for name in marked],
            "summarise": summarise,
            "keeps_errors": keeps_errors,
            "secret": secret,
        }
        self._lock = f"{self._name}.lock"
        self._since = since
        self._began = 0.0
        self._launched = self._known_slow = False
        self._pipe: int | None = None  # From a supervisor that we forked.

    def last(self) -> Outcome | None:
        outcome: Outcome | None = cache.load(self._name, self._spec["secret"])
        return outcome

    def is_current(self, outcome: Outcome | None) -> bool:
        """Whether that run had the input that this job has."""
        return bool(
            outcome and outcome["tag"] == self._spec["tag"] and outcome["started"] >= self._since
        )

    def start(self) -> None:
        """Start a run, unless one is going."""
        self._began = time.time()
        self._known_slow = any(cache.stamp(cache.path(mark)) for mark in self._spec["slow_marks"])
        if self._running_since() is None:
            self._launch()

    def wait(self, deadline: float) -> Outcome | None:
        """The outcome, if it comes by `deadline`. A job known to be slow gives its previous one."""
        try:
            if self._known_slow:
                return self.last()
            if self._pipe is not None:
                sent = self._receive(self._pipe, deadline)
                if sent is not None:
                    return sent
            return self._poll(deadline)
        finally:
            self.release()

    def release(self) -> None:
        """Close our pipe from the supervisor. The run goes on."""
        if self._pipe is not None:
            os.close(self._pipe)
            self._pipe = None

    def _receive(self, pipe: int, deadline: float) -> Outcome | None:
        data = b""
        while chunk := system.read_within(pipe, deadline - time.time()):
            data += chunk
        if chunk is None or not data:
            return None
        outcome: Outcome = marshal.loads(data)
        return outcome

    def _poll(self, deadline: float) -> Outcome | None:
        """Wait for a supervisor that we have no pipe to: a spawned one, or another render's."""
        while True:
            since, last = self._running_since(), self.last()
            ended = last if last and last["started"] + last["took"] >= self._began else None
            now = time.time()
            overdue = now >= deadline or (since and now > since + self._spec["patience"])
            if overdue or self.is_current(ended):
                return ended
            if since is None and (ended or not self._launched):
                # That run was of other input. Its output will do if ours does not come in time.
                self.release()
                self._began = now
                self._launch()
                return self.wait(deadline) or ended
            if since is None and self._pipe is not None:  # It died with no outcome.
                return None
            time.sleep(_POLL_S)

    def _running_since(self) -> float | None:
        try:
            descriptor = os.open(cache.path(self._lock), os.O_RDWR)
        except OSError:
            return None
        try:
            return os.fstat(descriptor).st_mtime if disk.is_locked(descriptor) else None
        finally:
            os.close(descriptor)

    def _launch(self) -> None:
        from slotline.jobs import supervisor

        self._launched = True
        self._spec["launched"] = self._began
        try:
            os.close(open_lock(self._lock))  # Here, so that we too move to the spare cache.
        except OSError:
            # Nothing keeps its runs from piling up, and no later render could read its outcome.
            self._spec["limit"] = self._spec["patience"] = min(
                self._spec["patience"], _UNRECORDED_S
            )
            if self._spec["limit"] <= 0:
                self._known_slow = True
                return
        ours, theirs = os.pipe()
        try:
            child = processes.fork_detached()
            if child == 0:
                supervisor.take_over(self._spec, theirs)
            elif child is None:
                argv = system.module_argv(supervisor.__name__)
                processes.spawn_detached(argv, marshal.dumps(self._spec))
            else:
                self._pipe = ours
        except OSError:
            self._known_slow = True  # No process could be started, so there is none to wait for.
        finally:
            os.close(theirs)
            if self._pipe is None:
                os.close(ours)
