"""How much of a total was spent before the record first saw it: on other days, or by a parent."""

from __future__ import annotations

from slotline.system import cache
from slotline.usage.row import RECENT, day_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.transcript.summary import Summary
    from slotline.usage.frame import Frame

_MOST_PANES = 12  # A session that has just been cleared is among so many of the newest.


def inherited_by(frame: Frame, index: int, new_usd: float | None, recent: bytes) -> float:
    """Of the frame's dollars or tokens, by their `index`. `recent` is that table's bytes."""
    total, _, inherited, before = frame.totals[index]
    if not total:
        return 0
    if inherited is not None:
        return min(inherited, total)
    if before:  # The record has lost the session, but the cache has not.
        return min(before, total)
    if index and new_usd is not None and before is None:  # The tokens go with the dollars.
        return 0 if new_usd and new_usd == frame.totals[0][0] else total
    now, age, summary = frame.now, frame.harness.spending_age(frame.facts), _summary(frame)
    if summary and summary.first:
        if day_of(summary.latest) < day_of(now):
            return total  # Nothing has happened in it today.
        age = max(age or 0, now - summary.first)
    if before is None and (age is None or day_of(max(now - age, 0)) != day_of(now)):
        return total  # Only what we see it spend from now on is today's.
    if index and summary and summary.is_fork:
        return max(total - sum(summary.tokens[:2]), 0)
    return _from_another_session(frame, index, total, recent) if before is None else 0


def _summary(frame: Frame) -> Summary | None:
    path = frame.facts.get("transcript")
    if not frame.harness.recorded or (path and not cache.stamp(path)):
        return None
    from slotline.transcript import find

    transcript = find(frame.harness, frame.facts)
    return transcript.summary if transcript else None


def _from_another_session(frame: Frame, index: int, total: float, recent: bytes) -> float:
    from slotline.usage.runs import began_together
    from slotline.usage.tables import rows_of

    own = f'[["{frame.harness.id}-'.encode()
    lines = [line for line in recent.split(b"\n") if line.startswith(own)]
    if f"[{total!r},".encode() in b"".join(lines):  # A fork takes over its parent's total.
        return total
    # So does a cleared session in some versions, whose clock then runs on.
    ours = [total, frame.totals[index][1], frame.now]
    runs = [run for row in rows_of(RECENT, lines[-_MOST_PANES:]) for run in row[1 + index]]
    earlier = [run for run in runs if run[0] < total and run[1] < ours[1]]
    return max([float(run[0]) for run in earlier if began_together(run, ours)], default=0)
