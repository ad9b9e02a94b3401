"""What was spent in the last so many days, and the quotas, for `slotline usage` and its screen."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import compress
from typing import NamedTuple

from slotline import harnesses
from slotline.system import cache, paths
from slotline.usage import quotas
from slotline.usage.entries import Day, day_in, lines_in, names_in, sessions_in
from slotline.usage.record import (
    RECENT,
    VERSION,
    day_of,
    file_of,
    folder,
    format_1_folder,
    version_of,
)

GROUPINGS = ("day", "project", "model", "harness")
_DAY_FILE = re.compile(r"(\d{4}-\d\d-\d\d)\.jsonl")  # Not a copy that a tool has left beside one.


class Share(NamedTuple):
    """What is not known is None: the key of what format 1 recorded, or a figure that none told."""

    key: str | None
    usd: float | None
    tokens: int | None


class Quota(NamedTuple):
    harness: str
    profile: str
    window: str
    percent: float
    resets_at: float | None
    seen_at: float
    passed: float | None  # The percentage of its window that has.
    lasts: float | None  # As in `quotas.seconds_left`.


class Report:
    """Today and the days before it, and tomorrow, which is today in a zone further east.

    A later day has been dated by a wrong clock. Nothing tells when it really was, so it is counted
    only in a period that covers the whole record.

    Attributes:
        since: The record's first day, if it has one.
        with_cost: The harnesses whose dollars are counted.
        without_cost: The harnesses that were used and reported no cost.
        problems: A sentence for each thing that could not be counted in full.
    """

    def __init__(self, days: int, now: float) -> None:
        self.days, self.now, self.today = days, now, day_of(now)
        self.first = _days_after(self.today, 1 - days)
        self.problems = _finish_migration()
        files = map(_DAY_FILE.fullmatch, names_in(f"{folder()}/days"))
        recorded = sorted(file[1] for file in files if file)
        self.since = recorded[0] if recorded else None
        self._days = {day: self._read_day(day) for day in recorded if day >= self.first}
        self._leave_out_the_future()
        lines = self._read_lines(RECENT)
        self._count_damage(RECENT, len(lines), len(sessions_in(lines)))

        paid = (compress(day.harness, day.usd) for day in self._days.values())
        self.with_cost: list[str] = sorted(set().union(*paid))
        self.without_cost = self._without_cost()
        shares = (
            self._share(key, day.harness, day.usd, day.tokens) for key, day in self._days.items()
        )
        self.by_day = [*filter(None, shares)]
        self.usd: float = round(sum(one.usd or 0 for one in self.by_day), 9)
        self.tokens = sum(one.tokens or 0 for one in self.by_day)
        self.quotas = [_quota(*one, now) for one in quotas.last_seen(now)]
        self.quotas.sort(key=lambda one: (one.harness, one.profile, one.window, one.resets_at or 0))

    def by(self, grouping: str) -> list[Share]:
        """Days in their order, and anything else with the largest first."""
        if grouping == "day":
            return [*self.by_day]
        groups = defaultdict(list)
        for day in self._days.values():
            entries = zip(day.harness, day.usd, day.tokens, strict=True)
            for key, entry in zip(getattr(day, grouping), entries, strict=True):
                groups[key].append(entry)
        shares = (self._share(key, *zip(*group, strict=True)) for key, group in groups.items())
        return sorted(
            filter(None, shares),
            key=lambda one: (-(one.usd or 0), -(one.tokens or 0), one.key or ""),
        )

    def _share(
        self,
        key: str | None,
        used: Sequence[str],
        usd: Sequence[float | None],
        tokens: Sequence[float | None],
    ) -> Share | None:
        """None if nothing was spent, unless one of the harnesses `used` would not have said so."""
        if not (any(usd) or any(tokens) or any(one in used for one in self.without_cost)):
            return None
        usd_sum, tokens_sum = _sum_of_known(usd), _sum_of_known(tokens)
        return Share(key, usd_sum, None if tokens_sum is None else int(tokens_sum))

    def _leave_out_the_future(self) -> None:
        tomorrow = _days_after(self.today, 1)
        future = [day for day in self._days if day > tomorrow]
        if future and self.since not in self._days:
            usd = sum(_sum_of_known(self._days.pop(day).usd) or 0 for day in future)
            self.problems.append(
                f"What is dated {future[0]}{' or later' * (len(future) > 1)} (${usd:,.2f}) is left "
                "out: this machine's clock was wrong then, or is now."
            )

    def _without_cost(self) -> list[str]:
        unpriced = {
            (harness, bool(tokens))
            for day in self._days.values()
            if None in day.usd
            for harness, usd, tokens in zip(day.harness, day.usd, day.tokens, strict=True)
            if usd is None
        }
        working = {harness for harness, has_tokens in unpriced if has_tokens}
        # One that tells a cost only after its first reply has such an entry until then.
        idle = filter(None, map(harnesses.find, {harness for harness, _ in unpriced} - working))
        return sorted(working | {one.id for one in idle if "cost_usd" not in one.gives()})

    def _read_day(self, day: str) -> Day:
        found = day_in(lines := self._read_lines(name := f"days/{day}"))
        self._count_damage(name, len(lines), len(found.usd))
        return found

    def _read_lines(self, name: str) -> list[bytes]:
        data = cache.read_bytes(file := file_of(name))
        if data is None and os.path.lexists(file):
            self.problems.append(f"{paths.tilde(file)} cannot be read, and is not counted.")
        elif version_of(data or b"") > VERSION:
            self.problems.append(_left_alone(file, is_later=True))
        return lines_in(data or b"")

    def _count_damage(self, name: str, lines: int, sound: int) -> None:
        if sound < lines:
            file = paths.tilde(file_of(name))
            self.problems.append(f"{file} is damaged in {lines - sound} of its {lines} entries.")


def _days_after(day: str, days: int) -> str:
    return date.fromordinal(max(date.fromisoformat(day).toordinal() + days, 1)).isoformat()


def _sum_of_known(amounts: Sequence[float | None]) -> float | None:
    return None if all(one is None for one in amounts) else round(sum(filter(None, amounts)), 9)


def _finish_migration() -> list[str]:
    """Move all that is left of format 1. The result names what stays behind."""
    if not os.path.exists(format_1_folder()):
        return []
    from slotline.usage.migration import files_left, migrate, old_file

    try:
        migrate(since="")
    except OSError as cause:
        where, why = paths.tilde(format_1_folder()), cause.strerror or cause
        return [f"What is in {where} is not counted, since it cannot be moved to format 2: {why}."]
    files = [old_file(day, session) for day, session in files_left()]
    return [_left_alone(file, version_of(cache.read_bytes(file) or b"") > 1) for file in files]


def _left_alone(file: str, is_later: bool) -> str:
    cause = "is from a newer slotline" if is_later else "is damaged"
    return f"{paths.tilde(file)} {cause}. It is left alone, and is not counted."


def _quota(harness: str, profile: str, reading: "quotas.Reading", now: float) -> Quota:
    resets_at, length = reading["resets_at"], reading["seconds"]
    return Quota(
        harness,
        profile,
        reading["window"],
        reading["percent"],
        resets_at,
        seen_at=quotas.seen_at(reading),
        passed=max(100 - 100 * (resets_at - now) / length, 0) if resets_at and length else None,
        lasts=quotas.seconds_left(reading, now),
    )
