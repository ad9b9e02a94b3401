"""What was spent on each day: the rises in every session's running total, each counted once.

It is the person's data, so it is JSON in the state folder, with a file for each day and session.
Only that session's renders write one, and each write is whole, so nothing needs a lock.
"""

from __future__ import annotations

import os
import time

from slotline.system import cache, paths
from slotline.system.quickjson import first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # One counter of a session, as last seen: its total, its seconds (0 if not told), and when.
    # A session has several once it has started again, or is open in two panes.
    Run = list[float]
    Record = dict[str, Any]

VERSION = 1
KEPT_DAYS = 90
_MOST_RUNS = 6
_SECTOR_BYTES = 512  # A record is padded to this, which a disk writes whole or not at all.
# Within this time of a frame, a slightly lower one is taken to have been overtaken.
_OVERTAKEN_S = 10


class Spending:
    """The record, with one more frame in it: the `total` and `seconds` of the session `name`."""

    def __init__(self, name: str | None, total: float | None, seconds: float, now: float) -> None:
        self._name = f"{name}.json"
        self._now = now
        self._today = day_of(now)
        self._folder = f"{paths.folder('state')}/spending"
        self._days = sorted(_names(self._folder), reverse=True)
        self._unsaved: dict[tuple[str, str], Record] = {}
        if total is not None:
            self._add([total, seconds, now])

    def over(self, days: int) -> float | None:
        """What was spent today and on the days before it. None if no session had a cost."""
        year, month, day = time.localtime(self._now)[:3]
        first = day_of(time.mktime((year, month, day - days + 1, 12, 0, 0, 0, 0, -1)))
        wanted = [one for one in {self._today, *self._days} if first <= one <= self._today]
        amounts = [record["spent"] for one in wanted for record in self._records(one)]
        return sum(amounts) if amounts else None

    def save(self) -> None:
        for (day, name), record in self._unsaved.items():
            file = f"{self._folder}/{day}/{name}"
            if not _is_newer(_read(file)):
                # Python writes finite numbers, and lists of them, as JSON does.
                fields = f'"spent": {record["spent"]!r}, "runs": {record["runs"]!r}'
                _write(file, f'{{"version": {VERSION}, {fields}}}'.encode())
        if self._today not in self._days:
            self._forget_before(day_of(self._now - KEPT_DAYS * 86400))

    def _add(self, frame: Run) -> None:
        found = ((day, self._record(day, self._name)) for day in self._days if day <= self._today)
        day, record = next(((day, one) for day, one in found if one), ("", None))
        rise, runs = _follow(record["runs"], frame) if record else (self._first(frame), [frame])
        if record is None or runs != record["runs"]:
            before = record["spent"] if record and day == self._today else 0
            self._unsaved[self._today, self._name] = {"spent": before + rise, "runs": runs}

    def _first(self, frame: Run) -> float:
        """How much of a session's total is new, when the session is first seen."""
        total, seconds, now = frame
        if not total or day_of(now - min(seconds, now)) != self._today:
            return 0  # Of one that began on an earlier day, only what we see it spend is today's.
        rise = total
        for day in self._days:
            for record in self._records(day, self._name.rpartition("-")[0]):
                for run in record["runs"]:
                    if run[0] == total:  # A fork takes over its parent's total.
                        return 0
                    # So does a cleared session in some versions, whose clock then runs on.
                    if 0 < run[0] < total and 0 < run[1] < seconds and _drift(run, frame) < 2:
                        rise = min(rise, total - run[0])
        return rise

    def _records(self, day: str, prefix: str = "") -> list[Record]:
        names = {*_names(f"{self._folder}/{day}"), *(n for d, n in self._unsaved if d == day)}
        found = (self._record(day, name) for name in sorted(names) if name.startswith(prefix))
        return [record for record in found if record]

    def _record(self, day: str, name: str) -> Record | None:
        if (day, name) in self._unsaved:
            return self._unsaved[day, name]
        record = _read(f"{self._folder}/{day}/{name}") if name.endswith(".json") else None
        return record if _is_sound(record) else None

    def _forget_before(self, first: str) -> None:
        for day in self._days:
            if day < first:
                for name in _names(folder := f"{self._folder}/{day}"):
                    cache.remove(f"{folder}/{name}")
                try:
                    os.rmdir(folder)
                except OSError:
                    pass  # Another render was quicker.


def _follow(runs: list[Run], frame: Run) -> tuple[float, list[Run]]:
    """What a frame adds to a session's spending, and its runs afterwards, the newest first."""
    total, seconds, now = frame
    last = runs[0]
    # A zero with no clock may only be an empty frame, so it is the last choice, and is not kept.
    kept = [run for run in runs if run[0] or run[1]]
    earlier = [run for run in runs if run[0] <= total and (not seconds or run[1] <= seconds)]
    if earlier:
        run = min(earlier, key=lambda run: (run[0] != total, run not in kept, _drift(run, frame)))
        return total - run[0], [frame, *(other for other in kept if other is not run)]
    if total == last[0]:  # It was resumed with its total, and only its clock started again.
        return 0, [frame, *kept[1:]]
    if seconds and last[1]:
        afresh = seconds < last[1] / 2 or (seconds < last[1] and now - seconds >= last[2])
    else:
        afresh = total <= last[0] / 2
    if total and not afresh and now - last[2] < _OVERTAKEN_S:
        return 0, runs
    # If it has not started again, it was resumed from an older total.
    return total if afresh else 0, [frame, *kept][:_MOST_RUNS]


def _drift(run: Run, frame: Run) -> float:
    """The seconds between the times at which the two began, or 0 if they do not say."""
    return abs((run[2] - run[1]) - (frame[2] - frame[1])) if run[1] and frame[1] else 0


def day_of(instant: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(instant))


def _names(folder: str) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if not name.startswith(".")]
    except OSError:
        return []


def _read(file: str) -> Any:
    data = cache.read_bytes(file)
    while data != (again := cache.read_bytes(file)):  # One of the two has met a write.
        data = again
    try:
        return first_value(data) if data else None
    except ValueError:
        return None


def _write(file: str, record: bytes) -> None:
    """In place where it can be: renaming over a file makes ext4 flush it, a tenth of a render."""
    data = record.ljust(_SECTOR_BYTES - 1) + b"\n"
    if (stamp := cache.stamp(file)) and stamp[1] == len(data) == _SECTOR_BYTES:
        try:
            return cache.write_in_place(file, data)
        except OSError:
            pass
    cache.write_bytes(file, data)
    return None


def _is_newer(record: Any) -> bool:
    """Whether a later release wrote it. Such a file is neither counted nor replaced."""
    version = record.get("version") if isinstance(record, dict) else None
    return type(version) is int and version > VERSION


def _is_sound(record: Any) -> bool:
    try:
        numbers = [record["spent"], *(number for run in record["runs"] for number in run)]
        shaped = record["version"] == VERSION and {*map(len, record["runs"])} == {3}
        return shaped and all(0 <= number < 1e15 for number in numbers)
    except (TypeError, KeyError):
        return False
