"""What was spent in the last so many days, and the quotas, for `slotline usage` and its screen."""

import datetime
import os
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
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
        tables = {day: self._read(f"days/{day}") for day in every if day >= self.first}
        self._read(RECENT)  # To name it if it is damaged.
        self._by_key: dict[tuple[Any, Any, Any], list[list[Any]]] = defaultdict(list)
        for row in chain.from_iterable(tables.values()):
            key = row[0]
            self._by_key[key[0], key[1], key[2]].append(row)
        self.without_cost = self._without_cost()
        self.by_day = self._shares(tables)
        self.quotas = [_quota(*one, now) for one in quotas.last_seen(now)]
        self.quotas.sort(key=lambda one: (*one[:3], one.resets_at))
        self.usd: float = round(sum(one.usd or 0 for one in self.by_day), 9)
        self.tokens = sum(one.tokens or 0 for one in self.by_day)

    def by(self, grouping: str) -> list[Share]:
        """Days in their order, and anything else with the largest first."""
        if grouping == "day":
            return [*self.by_day]
        groups: dict[str | None, list[list[Any]]] = defaultdict(list)
        for key, rows in self._by_key.items():
            groups[key[_IN_KEY.index(grouping)]] += rows
        shares = self._shares(groups)
        return sorted(shares, key=lambda one: (-(one.usd or 0), -(one.tokens or 0), one.key or ""))

    def _shares(self, groups: Mapping[Any, list[list[Any]]]) -> list[Share]:
        """Those with nothing are left out, unless a harness in them would not have said so."""
        return [
            share
            for key, rows in groups.items()
            if any((share := _share(key, rows))[1:])
            or any(row[0][0] in self.without_cost for row in rows)
        ]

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
        unpriced = [
            (key[0], any(row[2] for row in rows))
            for key, rows in self._by_key.items()
            if all(row[1] is None for row in rows)
        ]
        working = {harness for harness, tokens in unpriced if tokens}
        # One that tells a cost only after its first reply has such a row until then.
        idle = filter(None, map(harnesses.find, {harness for harness, _ in unpriced} - working))
        return sorted(working | {one.id for one in idle if "cost_usd" not in one.gives()})


def _share(key: str | None, rows: list[list[Any]]) -> Share:
    usd, tokens = ([row[at] for row in rows if row[at] is not None] for at in (1, 2))
    return Share(key, round(sum(usd), 9) if usd else None, int(sum(tokens)) if tokens else None)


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
