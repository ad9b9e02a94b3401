"""Moving format 1, which has a file for each day and session, into the record.

A session's entries are set and not added to, and its files go only once those are on the disk, so
the move can stop anywhere. An older slotline that is still in a slot writes such files again, and
perhaps counts a whole session anew. Of a session that the record knows, only its totals are read.
"""

from __future__ import annotations

import _thread
import os
import time

from slotline.system import cache
from slotline.system.quickjson import is_number
from slotline.usage.archive import archived
from slotline.usage.entries import names_in, parsed
from slotline.usage.record import (
    RECENT,
    Entry,
    are_runs,
    day_of,
    file_of,
    format_1_folder,
    take_lock,
)
from slotline.usage.runs import Run, follow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.usage.runs import Runs

_RENDER_S = 0.05  # What one render gives to sessions that it does not need.
_threads = _thread.allocate_lock()  # The record's lock keeps out only other processes.


class _OldDay:
    """What a session spent on one day, and its runs at the end of that day."""

    def __init__(self, day: str, spent: float, runs: Runs) -> None:
        self.day, self.spent, self.runs = day, spent, runs
        self.latest = Run(*runs[0])


def migrate(session: str = "", since: str = "9999") -> None:
    """Move that session, those with a day from `since` on, and more while there is time."""
    while True:
        with _threads:
            lock = take_lock()
            try:
                if _migrate_some(session, since):
                    return
            finally:
                os.close(lock)
        time.sleep(0.005)  # Renders get their turn.


def files_left() -> list[tuple[str, str]]:
    """The day and the session of each file of format 1, the newest first."""
    days = [day for day in names_in(format_1_folder()) if len(day) == 10 and day[0].isdecimal()]
    named = [(day, name) for day in days for name in names_in(f"{format_1_folder()}/{day}")]
    return sorted([(day, name[:-5]) for day, name in named if name.endswith(".json")])[::-1]


def old_file(day: str, session: str) -> str:
    return f"{format_1_folder()}/{day}/{session}.json"


def _migrate_some(first: str, since: str) -> bool:
    """The result is whether all that was asked for is done."""
    days_of: dict[str, list[str]] = {first: []}
    for day, session in files_left():
        days_of.setdefault(session, []).append(day)
    moved: list[tuple[str, str]] = []
    is_done, deadline = True, time.monotonic() + _RENDER_S
    for session, days in days_of.items():
        if moved and time.monotonic() > deadline:
            is_done = days[0] < since
            break
        # What is damaged or of a later format stays where it is, and the report names it.
        if sound := [*filter(None, [_read(day, session) for day in days])]:
            _move(session, sorted(sound, key=lambda one: one.latest.at))
            moved += [(one.day, session) for one in sound]
    for day in {day for day, _ in moved}:
        descriptor = cache.create(file_of(f"days/{day}"), os.O_WRONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    for day, session in moved:
        cache.remove(old_file(day, session))
    for folder in (*names_in(format_1_folder()), ""):
        try:
            os.rmdir(f"{format_1_folder()}/{folder}")
        except OSError:
            continue  # It is not empty.
    # Files that cannot be removed would be met again and again.
    return is_done or os.access(old_file(*moved[-1]), os.F_OK)


def _read(day: str, session: str) -> _OldDay | None:
    match parsed(cache.read_bytes(old_file(day, session))):
        case {"version": 1, "spent": spent, "runs": runs} if runs:
            return _OldDay(day, spent, runs) if is_number(spent) and are_runs(runs) else None
    return None


def _move(session: str, old_days: list[_OldDay]) -> None:
    harness, _, digest = session.rpartition("-")
    entry, older, newest = Entry(RECENT, [session]), archived(session), old_days[-1]
    # Today's sessions go among the recent ones, where their forks look for them.
    if not entry.exists and (older.exists or newest.day != day_of(time.time())):
        entry = older
    runs, token_runs = entry.usd, entry.tokens or []
    for old in old_days:
        sums = Entry(f"days/{old.day}", [harness, None, None, digest])
        if not runs:
            sums.write(old.spent, None)
        elif old.latest.at > Run(*runs[0]).at:
            rise, runs = follow(runs, old.latest)
            entry.write(runs, token_runs)
            sums.add(rise, None)
    if not runs:
        entry.write([[float(total), seconds, at] for total, seconds, at in newest.runs], token_runs)
