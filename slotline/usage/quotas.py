"""The newest readings of each quota, shared by the sessions that are in the same window.

A harness tells each session what it last heard itself, so an idle pane's figure is out of date.
No payload names its account, but two accounts' windows end at different times.
They are kept in the state folder, since `slotline usage` lists them long after a session has ended.
"""

from __future__ import annotations

import os

from slotline.system import cache, paths
from slotline.system.quickjson import encoded, first_value, is_number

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


VERSION = 1
FIVE_HOURS, WEEK, _MONTH = 5 * 3600, 7 * 86400, 31 * 86400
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
        self._harness = harness
        self._file = f"{_folder()}/{harness.id}-{paths.digest(harness.user_file())}.json"
        self._data = cache.read_bytes(self._file) or b""
        _, _, self._readings = _stored_in(self._data, now)
        self._has_changed = False
        self.newest = readings_in(facts)
        earlier = readings_in(before)
        replied = any(facts.get(one) != before.get(one) for one in _REPLY)
        for name, ours in self.newest.items():
            resets_at = ours["resets_at"]
            if resets_at and resets_at <= now:
                continue
            theirs = next((one for one in self._readings if _is_same(one, ours, now)), None)
            if not theirs:
                is_newer = True
            elif name in earlier and _is_same(earlier[name], ours, now):
                is_newer = replied or ours != earlier[name]
            else:  # Its age is not known, but within a window use only rises.
                is_newer = not resets_at or ours["percent"] > theirs["percent"]
            if is_newer:
                self._replace(theirs, ours, now)
            elif theirs and resets_at:  # With no reset, it may be another account's.
                self.newest[name] = theirs

    def _replace(self, old: Reading | None, new: Reading, now: float) -> None:
        new["history"] = _history(old["history"] if old else [], new, now)
        # A window may have no reset until it is first used.
        kept = [one for one in self._readings if one["resets_at"] or one["window"] != new["window"]]
        self._readings = [*[one for one in kept if one is not old], new][-_MOST_WINDOWS:]
        self._has_changed = True

    def save(self) -> None:
        if not self._has_changed:
            return
        whose = {"harness": self._harness.id, "profile": os.path.abspath(self._harness.folder())}
        data = encoded({"version": VERSION, **whose, "readings": self._readings})
        try:
            cache.write_in_place(self._file, data.ljust(len(self._data)))
        except OSError:
            return  # The next reply brings them again.


def last_seen(now: float) -> list[tuple[str, str, Reading]]:
    """The harness, the profile and the newest reading of every window that has not ended."""
    from slotline.usage.entries import names_in

    files = [f"{_folder()}/{name}" for name in names_in(_folder()) if name.endswith(".json")]
    stored = [_stored_in(cache.read_bytes(file) or b"", now) for file in files]
    return [(harness, profile, one) for harness, profile, readings in stored for one in readings]


def seen_at(reading: Reading) -> float:
    at, _ = reading["history"][-1]
    return at


def _folder() -> str:
    return f"{paths.folder('state')}/quotas"


def _stored_in(data: bytes, now: float) -> tuple[str, str, list[Reading]]:
    """A file's harness, profile and readings. A damaged one has none, until its next reply."""
    try:
        stored = first_value(data or b"{}")
        current = [one for one in stored["readings"] if _is_sound(one) and _ends_at(one) > now]
        if stored["version"] == VERSION:
            return str(stored["harness"]), str(stored["profile"]), current
    except (ValueError, TypeError, LookupError):
        pass
    return "", "", []


def _is_sound(reading: Reading) -> bool:
    used, allowed = reading["usd"]
    optional = reading["resets_at"], reading["week_resets_at"], reading["seconds"], used, allowed
    numbers = [reading["percent"], seen_at(reading), *[one for one in optional if one is not None]]
    for at, percent in reading["history"]:
        numbers += at, percent
    return type(reading["window"]) is str and all(map(is_number, numbers))


def _ends_at(reading: Reading) -> float:
    """With no reset, when its window must have ended."""
    return reading["resets_at"] or seen_at(reading) + (reading["seconds"] or _MONTH)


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
    kept = [(at, percent) for at, percent in history if at <= now and percent <= reading["percent"]]
    times = [at for at, _ in kept]
    too_old = sum([at <= now - recent for at in times[1:]])
    kept, times = kept[too_old:], times[too_old:]
    if len(times) > 1 and times[-1] - times[-2] < recent / _STEPS:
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
