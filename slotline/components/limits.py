"""Quota: how much is used, when it resets, and whether it will last."""

import time

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.session.details import Limit
from slotline.text import figures

_THRESHOLDS = (70, 90)


def _used(limit: Limit | None, name: str, bar: int, decimals: int | None) -> Segment | None:
    if limit is None:
        return None
    shown = round(limit.percent, decimals) if decimals else figures.whole(limit.percent)
    text = figures.percent(shown, decimals)
    gauge = f"{figures.gauge(shown, bar)} " if bar > 0 else ""
    # Two bare percentages could not be told apart, so the short form keeps the name.
    return Segment(gauge + text, short=f"{name} {text}", level=shown)


def _reset(ctx: Context, limit: Limit | None) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    left = limit.resets_at - ctx.now
    return Segment(figures.span(left), short=f"↻{figures.span(left, short=True)}")


def _reset_at(limit: Limit | None, format: str) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    # To the nearest minute: a window that ends at 14:00 is often said to end at 13:59:59.
    text = time.strftime(format, time.localtime(min(limit.resets_at + 30, 1e11)))
    return Segment(text, short=f"↻{text}")


@component(
    "limits/five-hour", priority=72, needs=["five_hour_used"], label="5h", thresholds=_THRESHOLDS
)
def five_hour(ctx: Context, *, bar: int = 0, decimals: int | None = None) -> Segment | None:
    """How much of the five-hour quota is used, with a gauge of `bar` cells."""
    return _used(ctx.limits.five_hour, "5h", bar, decimals)


@component(
    "limits/weekly", priority=68, needs=["weekly_used"], label="week", thresholds=_THRESHOLDS
)
def weekly(ctx: Context, *, bar: int = 0, decimals: int | None = None) -> Segment | None:
    """How much of the weekly quota is used, with a gauge of `bar` cells."""
    return _used(ctx.limits.weekly, "7d", bar, decimals)


@component("limits/spend", priority=66, needs=["spend_used"], label="spend", thresholds=_THRESHOLDS)
def spend(ctx: Context, *, bar: int = 0, decimals: int | None = None) -> Segment | None:
    """How much of a spend limit is used, with a gauge of `bar` cells."""
    return _used(ctx.limits.spend, "$", bar, decimals)


@component("limits/five-hour-reset", priority=48, needs=["five_hour_resets"], label="resets in")
def five_hour_reset(ctx: Context) -> Segment | None:
    """The time until the five-hour quota resets."""
    return _reset(ctx, ctx.limits.five_hour)


@component("limits/five-hour-reset-at", priority=47, needs=["five_hour_resets"], label="resets")
def five_hour_reset_at(ctx: Context, *, format: str = "%H:%M") -> Segment | None:
    """The local time at which the five-hour quota resets, in a strftime `format`."""
    return _reset_at(ctx.limits.five_hour, format)


@component("limits/five-hour-elapsed", priority=36, needs=["five_hour_resets"], label="5h window")
def five_hour_elapsed(ctx: Context) -> Segment | None:
    """The time since the five-hour window began."""
    limit = ctx.limits.five_hour
    if limit is None or limit.resets_at is None:
        return None
    elapsed = max(5 * 3600 - (limit.resets_at - ctx.now), 0)
    return Segment(figures.span(elapsed), short=figures.span(elapsed, short=True))


@component("limits/weekly-reset", priority=38, needs=["weekly_resets"], label="resets in")
def weekly_reset(ctx: Context) -> Segment | None:
    """The time until the weekly quota resets."""
    return _reset(ctx, ctx.limits.weekly)


@component("limits/weekly-reset-at", priority=37, needs=["weekly_resets"], label="resets")
def weekly_reset_at(ctx: Context, *, format: str = "%a %H:%M") -> Segment | None:
    """The day and time at which the weekly quota resets, in a strftime `format`."""
    return _reset_at(ctx.limits.weekly, format)


@component("limits/pace", priority=58, needs=["five_hour_used", "weekly_used"])
def pace(ctx: Context) -> Segment | None:
    """Whether both quotas last until they reset, at the rate so far."""
    ends: list[tuple[float, str]] = []
    judged = False
    windows = ((ctx.limits.five_hour, "5h", 5 * 3600), (ctx.limits.weekly, "week", 7 * 86400))
    for limit, name, length in windows:
        if limit is None or limit.resets_at is None:
            continue
        left = limit.resets_at - ctx.now
        elapsed = length - left
        # A little use at the very start of a window says nothing about the rest of it.
        if elapsed <= 0 or (elapsed < length / 20 and limit.percent < 20):
            continue
        judged = True
        if limit.percent and (lasts := elapsed * (100 - limit.percent) / limit.percent) < left:
            ends.append((lasts, name))
    if not ends:
        return Segment("on pace", "good") if judged else None
    lasts, name = min(ends)
    if lasts <= 0:
        return Segment(f"{name} spent", "critical")
    short = f"out in {figures.span(lasts, short=True)}"
    return Segment(f"{name} runs out in {figures.span(lasts)}", "warning", short=short)
