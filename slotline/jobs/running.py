"""The two ends of a run: taking the job's lock, and recording its outcome."""

from __future__ import annotations

import os
import sys
import time

from slotline import system
from slotline.system import cache, disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.outcome import Outcome

_MOST_OUTPUT = 1 << 16


def open_lock(name: str) -> int:
    try:
        return cache.create(cache.path(name), os.O_RDWR)
    except OSError:
        if not cache.use_spare():
            raise
        return open_lock(name)


def take_lock(name: str) -> int | None:
    """An open, locked file of the cache. None if another has it, and -1 if none can be written."""
    try:
        lock = open_lock(name)
    except OSError:
        return -1
    if not disk.try_lock(lock):
        os.close(lock)
        return None
    os.utime(cache.path(name))  # Renders read from this how long the run has been going.
    return lock


def record(
    spec: dict[str, Any], started: float, code: int | None, output: bytes, errors: bytes = b""
) -> Outcome:
    """Store how a run ended, for this render and later ones."""
    kept: Any = output[:_MOST_OUTPUT]
    if spec["summarise"]:
        module, _, name = spec["summarise"].partition(":")
        __import__(module)
        kept = getattr(sys.modules[module], name)(output)
    said = ""
    if spec["keeps_errors"]:
        from slotline.text.environment import without_values

        said = without_values(system.as_utf8(errors).decode("utf-8", "replace"))[-2000:]
    outcome: Outcome = {
        "started": started,
        "took": time.time() - started,
        "tag": spec["tag"],
        "code": code,
        "output": kept,
        "errors": said,
    }
    cache.store(spec["name"], outcome, spec["secret"])
    return outcome
