"""Recording what a frame has spent: the rises in its session's running totals, each counted once.

The record is the person's data, and nothing in it is ever deleted. A session's totals are written
before the day's sums, so a kill between the two can lose one rise, but never count one twice.
"""

from __future__ import annotations

import os

from slotline.usage.row import RECENT, Row, day_of, format_1_folder, take_lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.usage.frame import Frame


def record(frame: Frame, project: str | None) -> bool:
    """False if it could not be written. The session's next frame then has this one's rise too."""
    try:
        if not frame.totals[0][3] and os.access(format_1_folder(), os.F_OK):  # Only at first.
            from slotline.usage.migration import migrate

            migrate(frame.session)
        lock = take_lock()
        try:
            _record(frame, project)
        finally:
            os.close(lock)
    except OSError:
        return False
    return True


def _record(frame: Frame, project: str | None) -> None:
    session = Row(RECENT, [frame.session])
    today = Row(f"days/{day_of(frame.now)}", [frame.harness.id, project, frame.model])
    rises, before, after = rises_in(frame, session)
    session.write(after)
    try:
        # With no rise, a row still says that the harness was used, and what it does not report.
        if any(rises) or not (any(before) or today.values):
            today.add(*rises)
    except OSError:
        session.write(before)
        raise
    if not session.values:
        from slotline.usage.archive import make_room

        make_room()


def rises_in(frame: Frame, session: Row) -> tuple[list[Any], list[Any], list[Any]]:
    """The dollars and tokens that a frame adds, and its session's runs before and after it."""
    before = session.values
    if before is None:
        from slotline.usage.archive import archived

        before = archived(frame.session).values or [[], []]
    rises: list[Any] = [None, None]
    after = [*before]
    for index, (total, seconds, inherited, _) in enumerate(frame.totals):
        if total is None:
            continue
        runs, run = before[index], [total, seconds, round(frame.now, 2)]
        after[index] = [run]
        if index and rises[0] is None and len(runs) == 1 and not runs[0][0]:
            runs = []  # Qwen Code sends zeros before it has loaded the session that it resumes.
        if len(runs) == 1 and runs[0][0] <= total and runs[0][1] <= seconds:
            rise = total - runs[0][0]
        elif runs:
            from slotline.usage.runs import follow

            rise, after[index] = follow(runs, run)
        else:
            from slotline.usage.inheritance import inherited_by

            rise = total - inherited_by(frame, index, rises[0], session.data)
        rises[index] = min(rise, max(total - (inherited or 0), 0))
    return rises, before, after
