"""Moving format 1, which has a file for each day and session, into the record.

A session's rows are set and not added to, and its files go only once those are on the disk, so the
move can stop anywhere. An older slotline that is still in a slot writes such files again, and
perhaps counts a whole session anew. Of a session that the record knows, only its totals are read.
"""

from __future__ import annotations

import _thread
import os
import time

from slotline.system import cache
from slotline.system.quickjson import dig, is_number
from slotline.usage.archive import archived
from slotline.usage.row import RECENT, Row, day_of, file_of, format_1_folder, is_sound, take_lock
from slotline.usage.runs import follow
from slotline.usage.tables import names_in, parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RENDER_S = 0.05  # What one render gives to sessions that it does not need.
_threads = _thread.allocate_lock()  # The record's lock keeps out only other processes.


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
        found = [(day, parsed(cache.read_bytes(old_file(day, session)) or b"")) for day in days]
        # What is damaged or of a later format stays where it is, and the report names it.
        if sound := [(day, record) for day, record in found if _is_format_1(record)]:
            _move(session, sorted(sound, key=lambda one: one[1]["runs"][0][2]))
            moved += [(day, session) for day, _ in sound]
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


def _move(session: str, records: list[tuple[str, Any]]) -> None:
    harness, _, digest = session.rpartition("-")
    row, older = Row(RECENT, [session]), archived(session)
    # Today's sessions go among the recent ones, where their forks look for them.
    if not row.values and (older.values or records[-1][0] != day_of(time.time())):
        row = older
    runs, tokens = row.values or ([], [])
    for day, record in records:
        sums, latest = Row(f"days/{day}", [harness, None, None, digest]), record["runs"][0]
        if not runs:
            sums.write([record["spent"], None])
        elif latest[2] > runs[0][2]:
            rise, runs = follow(runs, latest)
            row.write([runs, tokens])
            sums.add(rise, None)
    if not runs:
        row.write([[[float(total), *clock] for total, *clock in records[-1][1]["runs"]], tokens])


def _is_format_1(record: Any) -> bool:
    runs = dig(record, ("runs",))
    if not (runs and is_sound(RECENT, [runs, []])):
        return False
    return record.get("version") == 1 and is_number(record.get("spent"))
