"""The dollars of the last few days, for a bar."""

from __future__ import annotations

import os
import time

from slotline.usage.entries import day_in, read_lines
from slotline.usage.record import day_of, format_1_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.usage.frame import Frame


def spent(days: int, now: float, unrecorded: Frame | None) -> float | None:
    """What was spent today and on the days before it. None if no session had a cost."""
    # What bears tomorrow's date was spent today, in a zone further east.
    wanted = [_day_after(now, 1 - back) for back in range(days + 1)]
    if os.access(format_1_folder(), os.F_OK):
        from slotline.usage.migration import migrate

        try:
            migrate(unrecorded.session if unrecorded else "", since=wanted[-1])
        except OSError:
            return None
    amounts = [usd for day in wanted for usd in day_in(read_lines(f"days/{day}")).usd]
    if unrecorded:
        from slotline.usage.spending import unrecorded_usd

        amounts.append(unrecorded_usd(unrecorded))
    known = [one for one in amounts if one is not None]
    return sum(filter(None, known)) if known else None


def _day_after(now: float, days: int) -> str:
    year, month, day = time.localtime(now)[:3]
    return day_of(time.mktime((year, month, day + days, 12, 0, 0, 0, 0, -1)))
