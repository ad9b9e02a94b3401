"""The dollars of the last few days, for a bar."""

from __future__ import annotations

import os
import time

from slotline.system import cache
from slotline.usage.row import RECENT, Row, day_of, file_of, format_1_folder
from slotline.usage.tables import lines_in, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.usage.frame import Frame


def spent(days: int, now: float, unrecorded: Frame | None) -> float | None:
    """What was spent today and on the days before it. None if no session had a cost."""
    # What bears tomorrow's date was spent today, in a zone further east.
    wanted = [day_after(now, 1 - back) for back in range(days + 1)]
    if os.access(format_1_folder(), os.F_OK):
        from slotline.usage.migration import migrate

        try:
            migrate(unrecorded.session if unrecorded else "", since=wanted[-1])
        except OSError:
            return None
    amounts = []
    for table in [f"days/{day}" for day in wanted]:
        lines = lines_in(cache.read_bytes(file_of(table)) or b"")
        amounts += [usd for _, usd, _ in rows_of(table, lines)]
    if unrecorded:
        from slotline.usage.spending import rises_in

        amounts.append(rises_in(unrecorded, Row(RECENT, [unrecorded.session]))[0][0])
    known = [one for one in amounts if one is not None]
    return sum(known) if known else None


def day_after(now: float, days: int) -> str:
    year, month, day = time.localtime(now)[:3]
    return day_of(time.mktime((year, month, day + days, 12, 0, 0, 0, 0, -1)))
