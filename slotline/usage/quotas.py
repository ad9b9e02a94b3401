"""The newest readings of each quota, shared by the sessions that are in the same window.

A harness tells each session what it last heard itself, so an idle pane's figure is out of date.
No payload names its account, but two accounts' windows end at different times.
"""

from __future__ import annotations

import os

from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts

    class Reading(TypedDict):
        window: str  # Its name, which on some harnesses depends on the model.
        percent: float
        resets_at: float | None
        seconds: float | None  # The window's length.
        usd: tuple[Any, Any]  # Of a spend limit: the dollars used, and those allowed.
        week_resets_at: float | None
        history: list[tuple[float, float]]  # When it was at what percentage, oldest first.


FIVE_HOURS, WEEK = 5 * 3600, 7 * 86400
# The part of a window that counts as recent. Of a week it is a day, and so has a night in it.
RECENT = 1 / 7
_USUAL: tuple[tuple[str, Fact, Fact, Fact | None, int | None], ...] = (
    ("5h", "five_hour_used", "five_hour_resets", "five_hour_bucket", FIVE_HOURS),
    ("week", "weekly_used", "weekly_resets", "weekly_bucket", WEEK),
    ("spend", "spend_used", "spend_resets", None, None),
)
_SAME_RESET_S = 30  # Two readings of one window may give its end a little differently.
_MOST_PERCENT = 1000  # A quota can be overspent, but some versions send a time in its place.
_MOST_OTHERS = 16
_MOST_WINDOWS = 64
_STEPS = 10  # About how many recent percentages are kept.
# A change in one of these shows that there has been a reply, which brings the quotas with it.
_REPLY: tuple[Fact, ...] = ("api_ms", "tokens_out")


def readings_in(facts: Facts) -> dict[str, Reading]:
    """Every quota in one frame, by the name that a bar gives it."""
    windows = [
        (name, facts.get(bucket, name) if bucket else name, facts[used], facts.get(resets), seconds)
        for name, used, resets, bucket, seconds in _USUAL
        if used in facts
    ]
    windows += [(name, name, *rest) for name, *rest in facts.get("other_quotas", ())[:_MOST_OTHERS]]
    usd = facts.get("spend_usd"), facts.get("spend_limit_usd")
    return {
        name: {
            "window": window,
            "percent": percent,
            "resets_at": resets_at,
            "seconds": seconds,
            "usd": usd if name == "spend" else (None, None),
            "week_resets_at": facts.get("weekly_resets"),
            "history": [],
        }
        for name, window, percent, resets_at, seconds in windows
        if percent <= _MOST_PERCENT
    }


class Quotas:
    """`facts` is this session's frame, and `before` its previous one.

    Attributes:
        newest: Each quota that this session has, from whichever session heard of it last.
    """

    def __init__(self, harness: Harness, facts: Facts, before: Facts, now: float) -> None:
        self._name = f"quotas/{harness.id}-{paths.digest(harness.user_file())}-readings"
        self._whose = harness.id, os.path.abspath(harness.folder())
        self._stored: list[Reading] = (cache.load(self._name) or [[]])[-1]
        self._readings = [one for one in self._stored if (one["resets_at"] or 0) > now]
        self.newest = readings_in(facts)
        earlier = readings_in(before)
        replied = any(facts.get(one) != before.get(one) for one in _REPLY)
        for name, ours in self.newest.items():
            if (ours["resets_at"] or 0) <= now:
                continue
            theirs = next((one for one in self._readings if _is_same(one, ours, now)), None)
            if theirs:
                if name in earlier and _is_same(earlier[name], ours, now):
                    is_newer = replied or ours != earlier[name]
                else:  # Its age is not known, but within a window use only rises.
                    is_newer = ours["percent"] > theirs["percent"]
                if not is_newer:
                    self.newest[name] = theirs
                    continue
                self._readings.remove(theirs)
            ours["history"] = _history(theirs["history"] if theirs else [], ours, now)
            self._readings.append(ours)

    def save(self) -> None:
        if self._readings != self._stored:
            cache.store(self._name, (*self._whose, self._readings[-_MOST_WINDOWS:]))


def last_seen(now: float) -> list[tuple[str, str, Reading]]:
    """The harness, the profile and the newest reading of every window that has not ended."""
    names = [name for _, name in cache.newest_first("quotas") if name.endswith("-readings")]
    stored = filter(None, map(cache.load, names))
    every = [(harness, profile, one) for harness, profile, readings in stored for one in readings]
    return [one for one in every if one[2]["resets_at"] > now]


def _is_same(one: Reading, other: Reading, now: float) -> bool:
    """Whether they are of one window of one account."""
    gap = abs((one["resets_at"] or 0) - (other["resets_at"] or 0))
    if (one["window"], one["usd"][1]) != (other["window"], other["usd"][1]) or gap > _SAME_RESET_S:
        return False
    # Short windows end on the hour, so two accounts' often end together. Their weeks seldom do.
    first, last = sorted((one["week_resets_at"] or 0, other["week_resets_at"] or 0))
    return first <= now or last - first <= _SAME_RESET_S


def _history(
    history: list[tuple[float, float]], reading: Reading, now: float
) -> list[tuple[float, float]]:
    """`history` with the reading added: the recent percentages, and the one before those."""
    recent = (reading["seconds"] or 0) * RECENT
    # A figure that has fallen, or a clock that has gone back, leaves no rate to be worked out.
    kept = [one for one in history if one[0] <= now and one[1] <= reading["percent"]]
    while len(kept) > 1 and kept[1][0] <= now - recent:
        del kept[0]
    if len(kept) > 1 and kept[-1][0] - kept[-2][0] < recent / _STEPS:
        del kept[-1]
    return [*kept, (now, reading["percent"])]


def _recent_rate(reading: Reading, now: float) -> float | None:
    """The percentage that has lately been used in a second. None while it is too early to say."""
    resets_at, seconds, percent = reading["resets_at"], reading["seconds"], reading["percent"]
    if not (resets_at and seconds):
        return None
    at, was = resets_at - seconds, 0.0
    # A little use at the very start of a window says nothing about the rest of it.
    if now <= at or (now - at < seconds / 20 and percent < 20):
        return None
    since = max(now - seconds * RECENT, at)
    # Between two readings, and before the first, use is taken to have been even.
    for next_at, next_was in (*reading["history"], (now, percent)):
        if next_at > since:
            was += (next_was - was) * (since - at) / (next_at - at)
            break
        at, was = next_at, next_was
    return (percent - was) / (now - since)


def seconds_left(reading: Reading, now: float) -> float | None:
    """How long the quota lasts at the recent rate: infinity if until its reset, None if unknown."""
    if (rate := _recent_rate(reading, now)) is None:
        return None
    rest = 100 - reading["percent"]
    if rest <= 0:
        return 0
    lasts = rest / rate if rate > 0 else float("inf")
    return lasts if lasts < (reading["resets_at"] or 0) - now else float("inf")
