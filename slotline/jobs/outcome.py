"""How a job's last run ended, as the cache keeps it."""

from __future__ import annotations

import time

from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Outcome(TypedDict):
        started: float
        took: float
        tag: Any
        code: int | None  # None if it was ended at the limit.
        output: Any
        errors: str


def name_of(key: str) -> str:
    """Where in the cache the job with that key has its outcome."""
    return f"jobs/{paths.digest(key)}"


def is_fresh(outcome: Outcome | None, tag: Any, seconds: float) -> bool:
    """Whether the outcome has this tag, and is no older than `seconds`."""
    same = outcome is not None and outcome["tag"] == tag
    return bool(outcome and same and 0 <= time.time() - outcome["started"] < seconds)
