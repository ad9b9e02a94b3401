"""What was spent in the last so many days, and the quotas, for `slotline usage` and its screen."""

import datetime
import os
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.system import cache, paths
from slotline.usage import quotas
from slotline.usage.row import RECENT, day_of, file_of, folder, format_1_folder, is_newer
from slotline.usage.tables import lines_in, names_in, parsed, rows_of

GROUPINGS = ("day", "project", "model", "harness")
_IN_KEY = ("harness", "project", "model")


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
    resets_at: float
    seen_at: float
    passed: float | None  # The percentage of its window that has.
    lasts: float | None  # As in `quotas.seconds_left`.


class Report:
    """Days after today are in it, since what a wrong clock has dated was spent all the same.

    Attributes:
        since: The record's first day, if it has one.
        without_cost: The harnesses that were used and reported no cost.
        problems: A sentence for each file that could not be counted in full.
    """

    def __init__(self, days: int, now: float) -> None:
        self.days, self.now, self.today = days, now, day_of(now)
        last = datetime.date.fromisoformat(self.today).toordinal()
        self.first = datetime.date.fromordinal(max(last - days + 1, 1)).isoformat()
        self.problems = _migrated()
        names = sorted(names_in(f"{folder()}/days"))
        every = [name.removesuffix(".jsonl") for name in names if name.endswith(".jsonl")]
        self.since = every[0] if every else None
        self._rows = {day: self._read(f"days/{day}") for day in every if day >= self.first}
        self._read(RECENT)  # To name it if it is damaged.
        self.without_cost = self._without_cost()
        self.quotas = [_quota(*one, now) for one in quotas.last_seen(now)]
        self.quotas.sort(key=lambda one: (*one[:3], one.resets_at))
        self.by_day = self.by("day")
        self.usd: float = round(sum(one.usd or 0 for one in self.by_day), 9)
        self.tokens = sum(one.tokens or 0 for one in self.by_day)

    def by(self, grouping: str) -> list[Share]:
        """Days in their order, and anything else with the largest first."""
        part = None if grouping == "day" else _IN_KEY.index(grouping)
        sums: dict[str | None, list[Any]] = {}
        for day, rows in self._rows.items():
            for key, usd, tokens in rows:
                if usd or tokens or key[0] in self.without_cost:
                    both = sums.setdefault(day if part is None else key[part], [None, None])
                    if usd is not None:
                        both[0] = usd + (both[0] or 0)
                    if tokens is not None:
                        both[1] = int(tokens) + (both[1] or 0)
        shares = [Share(key, usd and round(usd, 9), tokens) for key, (usd, tokens) in sums.items()]
        if part is not None:
            shares.sort(key=lambda one: (-(one.usd or 0), -(one.tokens or 0), one.key or ""))
        return shares

    def _read(self, table: str) -> list[list[Any]]:
        data = cache.read_bytes(file := file_of(table))
        rows = rows_of(table, lines := lines_in(data or b""))
        if data is None and os.path.lexists(file):
            self.problems.append(f"{paths.tilde(file)} cannot be read, and is not counted.")
        elif not lines and is_newer(data or b""):
            self.problems.append(_left_alone(file, is_later=True))
        elif lost := len(lines) - len(rows):
            self.problems.append(
                f"{paths.tilde(file)} is damaged in {lost} of its {len(lines)} rows."
            )
        return rows

    def _without_cost(self) -> list[str]:
        unpriced = [row for rows in self._rows.values() for row in rows if row[1] is None]
        working = {key[0] for key, _, tokens in unpriced if tokens}
        # One that tells a cost only after its first reply has such a row until then.
        idle = filter(None, map(harnesses.find, {row[0][0] for row in unpriced} - working))
        return sorted(working | {one.id for one in idle if "cost_usd" not in one.gives()})


def _migrated() -> list[str]:
    """Move all that is left of format 1. The result names what stays behind."""
    if not os.path.exists(format_1_folder()):
        return []
    from slotline.usage.migration import files_left, migrate, old_file

    try:
        migrate(since="")
    except OSError as cause:
        where, why = paths.tilde(format_1_folder()), cause.strerror or cause
        return [f"What is in {where} is not counted, since it cannot be moved to format 2: {why}."]
    files = [old_file(*one) for one in files_left()]
    headers = [parsed(cache.read_bytes(file) or b"") for file in files]
    versions = [one.get("version") if isinstance(one, dict) else None for one in headers]
    return [
        _left_alone(file, type(v) is int and v > 1) for file, v in zip(files, versions, strict=True)
    ]


def _left_alone(file: str, is_later: bool) -> str:
    cause = "is from a newer slotline" if is_later else "is damaged"
    return f"{paths.tilde(file)} {cause}. It is left alone, and is not counted."


def _quota(harness: str, profile: str, reading: "quotas.Reading", now: float) -> Quota:
    resets_at, length = reading["resets_at"] or 0, reading["seconds"]
    return Quota(
        harness,
        profile,
        reading["window"],
        reading["percent"],
        resets_at,
        seen_at=reading["history"][-1][0],
        passed=max(100 - 100 * (resets_at - now) / length, 0) if length else None,
        lasts=quotas.seconds_left(reading, now),
    )
