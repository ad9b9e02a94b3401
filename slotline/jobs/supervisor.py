"""The detached process that runs one job, records its outcome, and ends it at the hard limit."""

from __future__ import annotations

import marshal
import os
import sys
import time

from slotline import system
from slotline.jobs.child import Child
from slotline.jobs.locks import take_lock
from slotline.jobs.outcome import record
from slotline.system import cache, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_MOST_SURVIVING_RUNS = 4


def take_over(spec: dict[str, Any], pipe: int) -> NoReturn:
    """Supervise in a forked process. The outcome is also sent down `pipe`."""
    try:
        # Harnesses wait for the end of our streams, so nothing of the render's may stay open.
        null = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(null, stream)
        processes.close_all_but(pipe)
        supervise(spec, pipe)
    finally:
        os._exit(0)


def supervise(spec: dict[str, Any], pipe: int | None = None) -> None:
    name = spec["name"]
    lock = take_lock(f"{name}.lock")
    if lock is None:
        return
    started = time.time()
    limit = time.monotonic() + spec["limit"]
    # This process has no other use for its folder and environment.
    os.environ.update(spec["environment"])
    if spec["cwd"] and os.path.isdir(spec["cwd"]):
        os.chdir(spec["cwd"])
    child = Child(spec["argv"], spec["stdin"])
    # The render has been waiting since the launch, and a spawned supervisor is slow to start.
    patience_left = spec["launched"] + spec["patience"] - time.time()
    if child.wait(min(time.monotonic() + patience_left, limit)):
        for mark in spec["slow_marks"]:
            cache.remove(cache.path(mark))
    else:
        for mark in spec["slow_marks"]:
            cache.write_bytes(cache.path(mark), b"")
        child.wait(limit)
    code = child.code  # None, if it has run into the limit.
    if code is None:
        child.end()
    outcome = record(spec, started, code, bytes(child.output), bytes(child.errors))
    if lock >= 0:
        os.close(lock)
    if pipe is not None:
        try:
            system.write_all(pipe, marshal.dumps(dict(outcome)))
        except OSError:
            pass  # The render has given up on us.
        os.close(pipe)
    # What it left in the background, to fill a cache perhaps, may use the rest of the time. Only a
    # few runs' may, or a command that leaks a child would leak one at every render.
    locks = (take_lock(f"{name}.survivors-{n}") for n in range(_MOST_SURVIVING_RUNS))
    if child.has_survivors() and any(one is not None for one in locks):
        while child.has_survivors() and time.monotonic() < limit:
            child.exchange(0.1)
    child.end()


if __name__ == "__main__":
    supervise(marshal.loads(sys.stdin.buffer.read()))
