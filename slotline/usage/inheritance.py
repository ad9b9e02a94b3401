"""How much of a total was spent before the record first saw it: on other days, or by a parent."""

from __future__ import annotations

from slotline.system import cache
from slotline.usage.record import RECENT, day_of, file_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.transcript.summary import Summary
    from slotline.usage.frame import Frame, Total

_MOST_PANES = 12  # A session that has just been cleared is among so many of the newest.


def inherited_part(frame: Frame, total: Total, new_usd: float | None) -> float:
    """Of the frame's dollars or tokens. For the tokens, `new_usd` is the rise in the dollars."""
    value, was_seen = total.value or 0, total.previous is not None
    if total.inherited is not None:
        return min(total.inherited, value)
    if total.previous:  # The record has lost the session, but the cache has not.
        return min(total.previous, value)
    if new_usd is not None and not was_seen:  # The tokens go with the dollars.
        return 0 if new_usd and new_usd == frame.usd.value else value
    now, age, summary = frame.now, frame.harness.spending_age(frame.facts), _summary(frame)
    if summary and summary.first:
        if day_of(summary.latest) < day_of(now):
            return value  # Nothing has happened in it today.
        age = max(age or 0, now - summary.first)
    if not was_seen and (age is None or day_of(max(now - age, 0)) != day_of(now)):
        return value  # Only what we see it spend from now on is today's.
    if total is frame.tokens and summary and summary.is_fork:
        own_in, own_out, *_ = summary.tokens
        return max(value - own_in - own_out, 0)
    return 0 if was_seen else _from_another_session(frame, total, value)


def _summary(frame: Frame) -> Summary | None:
    path = frame.facts.get("transcript")
    if not frame.harness.recorded or (path and not cache.stamp(path)):
        return None
    from slotline.transcript import find

    transcript = find(frame.harness, frame.facts)
    return transcript.summary if transcript else None


def _from_another_session(frame: Frame, total: Total, value: float) -> float:
    from slotline.usage.entries import sessions_in
    from slotline.usage.runs import Run, began_together

    # Parsing all the recent sessions would make this slower as the record grows.
    opening, recent = f'[["{frame.harness.id}-'.encode(), cache.read_bytes(file_of(RECENT)) or b""
    lines = [line for line in recent.split(b"\n") if line.startswith(opening)]
    if f"[{value!r},".encode() in b"".join(lines):  # A fork takes over its parent's total.
        return value
    # So does a cleared session in some versions, whose clock then runs on.
    ours = Run(value, total.seconds, frame.now)
    theirs = [
        Run(*run)
        for _, usd_runs, token_runs in sessions_in(lines[-_MOST_PANES:])
        for run in (usd_runs if total is frame.usd else token_runs)
    ]
    earlier = [run for run in theirs if run.total < value and run.seconds < ours.seconds]
    return max([run.total for run in earlier if began_together(run, ours)], default=0)
