"""Following a session's running total, which may start again, fall back or be in two panes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Runs = list[list[float]]  # As the record has them: each is a `Run`'s arguments. Newest first.

_MOST_RUNS = 6
# Within this time of a frame, a slightly lower one is taken to have been overtaken.
_OVERTAKEN_S = 10
_SAME_START_S = 3


class Run:
    """A total since it last started, the seconds on its clock (or 0), and when it was seen."""

    def __init__(self, total: float, seconds: float, at: float) -> None:
        self.total, self.seconds, self.at = total, seconds, at


def follow(stored: Runs, new: Run) -> tuple[float, Runs]:
    """What a frame's run adds to a session's spending, and the session's runs afterwards."""
    runs = [Run(*one) for one in stored]
    last = runs[0]
    # A session's own clock runs back when the machine's is set back, but its start stays.
    earlier = [
        run
        for run in runs
        if run.total <= new.total
        and (not new.seconds or run.seconds <= new.seconds or began_together(run, new))
    ]
    continued = min(
        earlier,
        key=lambda run: (run.total != new.total, _is_empty(run), not began_together(run, new)),
        default=None,
    )
    if not continued and last.total == new.total:
        continued = last  # It was resumed with its total, and only its clock started again.
    if continued:
        rise = new.total - continued.total
    elif _has_restarted(last, new):
        rise = new.total
    elif new.total and abs(new.at - last.at) < _OVERTAKEN_S:
        return 0, stored
    else:
        rise = 0  # It was resumed from an older total.
    kept = [new, *[run for run in runs if run is not continued and not _is_empty(run)]]
    return rise, [[run.total, run.seconds, run.at] for run in kept[:_MOST_RUNS]]


def _is_empty(run: Run) -> bool:
    """A zero with no clock may be only an empty frame. It is the last choice, and is not kept."""
    return not (run.total or run.seconds)


def _has_restarted(last: Run, new: Run) -> bool:
    if not (new.seconds and last.seconds):
        return new.total <= last.total / 2
    began_since = new.seconds < last.seconds and new.at - new.seconds >= last.at
    return (new.seconds < last.seconds / 2 or began_since) and not began_together(last, new)


def began_together(one: Run, other: Run) -> bool:
    """Whether both have a clock, and the two started at the same time."""
    gap = (one.at - one.seconds) - (other.at - other.seconds)
    return bool(one.seconds and other.seconds) and abs(gap) < _SAME_START_S
