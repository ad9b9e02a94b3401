"""Following a session's running total, which may start again, fall back or be in two panes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    # One running total, as last seen: the total, its own clock's seconds (0 if not told), and when.
    Run = list[float]

_MOST_RUNS = 6
# Within this time of a frame, a slightly lower one is taken to have been overtaken.
_OVERTAKEN_S = 10
_SAME_START_S = 3


def follow(runs: list[Run], frame: Run) -> tuple[float, list[Run]]:
    """What a frame adds to a session's spending, and its runs afterwards, the newest first."""
    total, seconds, now = frame
    last = runs[0]
    # A zero with no clock may only be an empty frame, so it is the last choice, and is not kept.
    kept = [run for run in runs if run[0] or run[1]]
    # A session's own clock runs back when the machine's is set back, but its start stays.
    earlier = [
        (run[0] != total, run not in kept, not began_together(run, frame), index)
        for index, run in enumerate(runs)
        if run[0] <= total and (not seconds or run[1] <= seconds or began_together(run, frame))
    ]
    if earlier:
        run = runs[min(earlier)[-1]]
        return total - run[0], [frame, *[other for other in kept if other is not run]]
    if total == last[0]:  # It was resumed with its total, and only its clock started again.
        return 0, [frame, *kept[1:]]
    if seconds and last[1]:
        afresh = seconds < last[1] / 2 or (seconds < last[1] and now - seconds >= last[2])
        afresh = afresh and not began_together(last, frame)
    else:
        afresh = total <= last[0] / 2
    if total and not afresh and abs(now - last[2]) < _OVERTAKEN_S:
        return 0, runs
    # If it has not started again, it was resumed from an older total.
    return total if afresh else 0, [frame, *kept][:_MOST_RUNS]


def began_together(one: Run, other: Run) -> bool:
    """Whether both have a clock, and the two started at the same time."""
    gap = (one[2] - one[1]) - (other[2] - other[1])
    return bool(one[1] and other[1]) and abs(gap) < _SAME_START_S
