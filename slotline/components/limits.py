"""Quota: how much is used, when it resets, and whether it will last.

bar: The cells of the gauge, or 0 for none
gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
cursor: Mark on the gauge how much of the quota's time has passed
short_label: What names the quota in a narrow pane
format: How the reset is written, as a strftime format
utc: Give the time in UTC
"""

from __future__ import annotations

import time

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.session.limits import Limit
from slotline.text import figures
from slotline.usage.quotas import FIVE_HOURS, WEEK, seconds_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_THRESHOLDS = (70, 90)


def _passed(ctx: Context, limit: Limit | None, length: int) -> float | None:
    """The percentage of a quota's window that has passed."""
    if limit is None or limit.resets_at is None:
        return None
    return max(100 - 100 * (limit.resets_at - ctx.now) / length, 0)


def _meter(
    percent: float,
    passed: float | None = None,
    *,
    bar: int = 0,
    gauge: str = "█░",
    figure: bool = True,
    remaining: bool = False,
    decimals: int | None = None,
) -> tuple[str, str, float]:
    """Its keyword arguments are the options of every gauge here."""
    percent = min(percent, 100) if remaining else percent  # Of an overspent quota, 0% is left.
    return figures.meter(percent, bar, gauge, figure, remaining, decimals, passed)


def _used(
    limit: Limit | None, name: str, passed: float | None, meter: dict[str, Any]
) -> Segment | None:
    if limit is None:
        return None
    text, figure, level = _meter(limit.percent, passed, **meter)
    # Two bare percentages could not be told apart, so the short form keeps the name.
    return Segment(text, short=f"{name} {figure}".lstrip(), level=level)


def _reset(ctx: Context, limit: Limit | None) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    left = limit.resets_at - ctx.now
    return Segment(figures.span(left), short=f"↻{figures.span(left, short=True)}")


def _reset_at(limit: Limit | None, format: str, utc: bool) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    # To the nearest minute: a window that ends at 14:00 is often said to end at 13:59:59.
    text = time.strftime(
        format, (time.gmtime if utc else time.localtime)(min(limit.resets_at + 30, 1e11))
    )
    return Segment(text, short=f"↻{text}")


@component(
    "limits/five-hour",
    "◑\uf252",
    priority=72,
    needs=["five_hour_used"],
    label="5h",
    thresholds=_THRESHOLDS,
    options_of=_meter,
)
def five_hour(
    ctx: Context, *, cursor: bool = False, short_label: str = "5h", **meter: Any
) -> Segment | None:
    """Five-hour quota: How much of the five-hour quota is used, with a gauge of `bar` cells.

    Synonyms: 5h, 5 hour, quota, usage limit, rate limit, session limit, block
    Common: yes
    """
    passed = _passed(ctx, ctx.limits.five_hour, FIVE_HOURS) if cursor else None
    return _used(ctx.limits.five_hour, short_label, passed, meter)


@component(
    "limits/weekly",
    "▦\uf073",
    priority=68,
    needs=["weekly_used"],
    label="week",
    thresholds=_THRESHOLDS,
    options_of=_meter,
)
def weekly(
    ctx: Context, *, cursor: bool = False, short_label: str = "7d", **meter: Any
) -> Segment | None:
    """Weekly quota: How much of the weekly quota is used, with a gauge of `bar` cells.

    Synonyms: 7d, 7 day, week, quota, usage limit, rate limit
    Common: yes
    """
    passed = _passed(ctx, ctx.limits.weekly, WEEK) if cursor else None
    return _used(ctx.limits.weekly, short_label, passed, meter)


@component(
    "limits/spend",
    "¤\uf0d6",
    priority=66,
    needs=["spend_used"],
    label="spend",
    thresholds=_THRESHOLDS,
    options_of=_meter,
)
def spend(ctx: Context, **meter: Any) -> Segment | None:
    """Spend limit: How much of a spend limit is used, with a gauge of `bar` cells.

    Synonyms: budget, credits, extra usage, overage
    """
    return _used(ctx.limits.spend, "$", None, meter)


@component("limits/spend-dollars", "¤\uf0d6", priority=46, needs=["spend_usd"])
def spend_dollars(ctx: Context) -> Segment | None:
    """Spend limit in dollars: The dollars spent, of those that a spend limit allows.

    Synonyms: budget, credits, extra usage, overage, money
    """
    limit = ctx.limits.spend
    if limit is None or limit.used_usd is None:
        return None
    used = f"${limit.used_usd:.2f}"
    if limit.limit_usd is None:
        return Segment(used)
    allowed, period = (
        f"${limit.limit_usd:.2f}".removesuffix(".00"),
        ctx.sources.facts.get("spend_period"),
    )
    return Segment(f"{used} of {allowed} {period or ''}", short=f"{used}/{allowed}")


@component(
    "limits/other",
    "▦\uf073",
    priority=64,
    needs=["other_quotas"],
    thresholds=_THRESHOLDS,
    options_of=_meter,
)
def other(ctx: Context, **meter: Any) -> Segment | None:
    """Other quotas: Every other quota that the harness reports, such as a month's or a model's.

    Synonyms: monthly, daily, per model, usage limit, rate limit
    """
    if not (limits := sorted(ctx.limits.others, key=lambda one: -one.percent)):
        return None
    texts = []
    for limit in limits:
        reset = _reset(ctx, limit) if limit.percent else None
        text = f"{limit.name} {_meter(limit.percent, **meter)[0]}"
        texts.append(f"{text} resets in {reset.text}" if reset else text)
    _, figure, level = _meter(limits[0].percent, **meter)
    return Segment(", ".join(texts), short=f"{limits[0].name} {figure}", level=level)


@component(
    "limits/five-hour-reset", "◴\uf1da", priority=48, needs=["five_hour_resets"], label="resets in"
)
def five_hour_reset(ctx: Context) -> Segment | None:
    """Five-hour countdown: The time until the five-hour quota resets.

    Synonyms: 5h, 5 hour, time left, block timer
    Common: yes
    """
    return _reset(ctx, ctx.limits.five_hour)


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
    return _reset(ctx, ctx.limits.weekly)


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
    options_of=_meter,
)
def five_hour_passed(ctx: Context, *, bar: int = 10, **meter: Any) -> Segment | None:
    """Five-hour progress: How much of the five-hour window's time has passed, with a gauge of
    `bar` cells.

    Synonyms: 5h, 5 hour, block progress
    """
    if (passed := _passed(ctx, ctx.limits.five_hour, FIVE_HOURS)) is None:
        return None
    text, short, _ = _meter(passed, bar=bar, **meter)
    return Segment(text, short=short)


@component(
    "limits/weekly-passed",
    "◑\uf252",
    priority=33,
    needs=["weekly_resets"],
    label="7d window",
    options_of=_meter,
)
def weekly_passed(ctx: Context, *, bar: int = 10, **meter: Any) -> Segment | None:
    """Weekly progress: How much of the weekly window's time has passed, with a gauge of `bar`
    cells.

    Synonyms: 7d, 7 day, week progress
    """
    if (passed := _passed(ctx, ctx.limits.weekly, WEEK)) is None:
        return None
    text, short, _ = _meter(passed, bar=bar, **meter)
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
