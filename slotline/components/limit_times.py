"""Quota over time: when each resets, how much of its window has passed, and whether it will last.

bar: The cells of the gauge, or 0 for none
gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
format: How the reset is written, as a strftime format
utc: Give the time in UTC
"""

from __future__ import annotations

import time

from slotline.components.base import Segment, component
from slotline.components.limits import countdown, meter_of, passed_of
from slotline.session.context import Context
from slotline.session.limits import Limit
from slotline.text import figures
from slotline.usage.quotas import FIVE_HOURS, WEEK, seconds_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _reset_at(limit: Limit | None, format: str, utc: bool) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    # To the nearest minute: a window that ends at 14:00 is often said to end at 13:59:59.
    text = time.strftime(
        format, (time.gmtime if utc else time.localtime)(min(limit.resets_at + 30, 1e11))
    )
    return Segment(text, short=f"↻{text}")


@component(
    "limits/five-hour-reset", "◴\uf1da", priority=48, needs=["five_hour_resets"], label="resets in"
)
def five_hour_reset(ctx: Context) -> Segment | None:
    """Five-hour countdown: The time until the five-hour quota resets.

    Synonyms: 5h, 5 hour, time left, block timer
    Common: yes
    """
    return countdown(ctx, ctx.limits.five_hour)


@component(
    "limits/five-hour-reset-at", "◴\uf1da", priority=47, needs=["five_hour_resets"], label="resets"
)
def five_hour_reset_at(ctx: Context, *, format: str = "%H:%M", utc: bool = False) -> Segment | None:
    """Five-hour reset time: The local time at which the five-hour quota resets, in a strftime
    `format`.

    Synonyms: 5h, 5 hour, renews at
    """
    return _reset_at(ctx.limits.five_hour, format, utc)


@component(
    "limits/five-hour-elapsed",
    "◑\uf252",
    priority=36,
    needs=["five_hour_resets"],
    label="5h window",
)
def five_hour_elapsed(ctx: Context) -> Segment | None:
    """Five-hour time elapsed: The time since the five-hour window began.

    Synonyms: 5h, 5 hour, block timer
    """
    limit = ctx.limits.five_hour
    if limit is None or limit.resets_at is None:
        return None
    elapsed = max(FIVE_HOURS - (limit.resets_at - ctx.now), 0)
    return Segment(figures.span(elapsed), short=figures.span(elapsed, short=True))


@component(
    "limits/weekly-reset", "◴\uf1da", priority=38, needs=["weekly_resets"], label="resets in"
)
def weekly_reset(ctx: Context) -> Segment | None:
    """Weekly countdown: The time until the weekly quota resets.

    Synonyms: 7d, 7 day, time left
    """
    return countdown(ctx, ctx.limits.weekly)


@component(
    "limits/weekly-reset-at", "◴\uf1da", priority=37, needs=["weekly_resets"], label="resets"
)
def weekly_reset_at(ctx: Context, *, format: str = "%a %H:%M", utc: bool = False) -> Segment | None:
    """Weekly reset time: The day and time at which the weekly quota resets, in a strftime
    `format`.

    Synonyms: 7d, 7 day, renews at
    """
    return _reset_at(ctx.limits.weekly, format, utc)


@component(
    "limits/five-hour-passed",
    "◑\uf252",
    priority=34,
    needs=["five_hour_resets"],
    label="5h window",
    options_of=meter_of,
)
def five_hour_passed(ctx: Context, *, bar: int = 10, **meter: Any) -> Segment | None:
    """Five-hour progress: How much of the five-hour window's time has passed, with a gauge of
    `bar` cells.

    Synonyms: 5h, 5 hour, block progress
    """
    if (passed := passed_of(ctx, ctx.limits.five_hour, FIVE_HOURS)) is None:
        return None
    text, short, _ = meter_of(passed, bar=bar, **meter)
    return Segment(text, short=short)


@component(
    "limits/weekly-passed",
    "◑\uf252",
    priority=33,
    needs=["weekly_resets"],
    label="7d window",
    options_of=meter_of,
)
def weekly_passed(ctx: Context, *, bar: int = 10, **meter: Any) -> Segment | None:
    """Weekly progress: How much of the weekly window's time has passed, with a gauge of `bar`
    cells.

    Synonyms: 7d, 7 day, week progress
    """
    if (passed := passed_of(ctx, ctx.limits.weekly, WEEK)) is None:
        return None
    text, short, _ = meter_of(passed, bar=bar, **meter)
    return Segment(text, short=short)


@component(
    "limits/pace", "∆\uf201", priority=58, needs=["five_hour_used", "weekly_used", "other_quotas"]
)
def pace(ctx: Context) -> Segment | None:
    """Quota pace: Whether the quotas last until they reset, at the recent rate.

    Synonyms: burn rate, forecast, run out, on track
    """
    limits = filter(None, (ctx.limits.five_hour, ctx.limits.weekly, *ctx.limits.others))
    ends = [(seconds_left(one.reading, ctx.now), one.name) for one in limits]
    if not (judged := [(lasts, name) for lasts, name in ends if lasts is not None]):
        return None
    lasts, name = min(judged)
    if lasts == float("inf"):
        return Segment("on pace", "good")
    if lasts <= 0:
        return Segment(f"{name} spent", "critical")
    short = f"out in {figures.span(lasts, short=True)}"
    return Segment(f"{name} runs out in {figures.span(lasts)}", "warning", short=short)
