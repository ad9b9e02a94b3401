"""How a job's last run ended, as the cache keeps it."""

from __future__ import annotations

import sys
import time

from slotline import system
from slotline.system import cache, paths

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


_MOST_OUTPUT = 1 << 16
_SECOND_CHANCE_S = 0.25


def name_of(key: str) -> str:
    """Where in the cache the job with that key has its outcome."""
    return f"jobs/{paths.digest(key)}"


def is_fresh(outcome: Outcome | None, tag: Any, seconds: float, since: float = 0) -> bool:
    """Whether the outcome has this tag, is no older than `seconds`, and not from before `since`."""
    if outcome is None or outcome["tag"] != tag or outcome["started"] < since:
        return False
    return 0 <= time.time() - outcome["started"] < seconds


def patience_for(last: Outcome | None, deadline: float) -> float:
    """The seconds that a run is waited for. A job that was too slow last time gets only a few."""
    left = deadline - time.time()
    return min(left, _SECOND_CHANCE_S) if last and last["took"] > left else left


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
