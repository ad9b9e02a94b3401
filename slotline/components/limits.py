"""Quota: how much of each is used.

bar: The cells of the gauge, or 0 for none
gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
cursor: Mark on the gauge how much of the quota's time has passed
short_label: What names the quota in a narrow pane
"""

from __future__ import annotations

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.session.limits import Limit
from slotline.text import figures
from slotline.usage.quotas import FIVE_HOURS, WEEK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_THRESHOLDS = (70, 90)


def passed_of(ctx: Context, limit: Limit | None, length: int) -> float | None:
    """The percentage of a quota's window that has passed."""
    if limit is None or limit.resets_at is None:
        return None
    return max(100 - 100 * (limit.resets_at - ctx.now) / length, 0)


def meter_of(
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
    text, figure, level = meter_of(limit.percent, passed, **meter)
    # Two bare percentages could not be told apart, so the short form keeps the name.
    return Segment(text, short=f"{name} {figure}".lstrip(), level=level)


def countdown(ctx: Context, limit: Limit | None) -> Segment | None:
    if limit is None or limit.resets_at is None:
        return None
    left = limit.resets_at - ctx.now
    return Segment(figures.span(left), short=f"↻{figures.span(left, short=True)}")


@component(
    "limits/five-hour",
    "◑\uf252",
    priority=72,
    needs=["five_hour_used"],
    label="5h",
    thresholds=_THRESHOLDS,
    options_of=meter_of,
)
def five_hour(
    ctx: Context, *, cursor: bool = False, short_label: str = "5h", **meter: Any
) -> Segment | None:
    """Five-hour quota: How much of the five-hour quota is used, with a gauge of `bar` cells.

    Synonyms: 5h, 5 hour, quota, usage limit, rate limit, session limit, block
    Common: yes
    """
    passed = passed_of(ctx, ctx.limits.five_hour, FIVE_HOURS) if cursor else None
    return _used(ctx.limits.five_hour, short_label, passed, meter)


@component(
    "limits/weekly",
    "▦\uf073",
    priority=68,
    needs=["weekly_used"],
    label="week",
    thresholds=_THRESHOLDS,
    options_of=meter_of,
)
def weekly(
    ctx: Context, *, cursor: bool = False, short_label: str = "7d", **meter: Any
) -> Segment | None:
    """Weekly quota: How much of the weekly quota is used, with a gauge of `bar` cells.

    Synonyms: 7d, 7 day, week, quota, usage limit, rate limit
    Common: yes
    """
    passed = passed_of(ctx, ctx.limits.weekly, WEEK) if cursor else None
    return _used(ctx.limits.weekly, short_label, passed, meter)


@component(
    "limits/spend",
    "¤\uf0d6",
    priority=66,
    needs=["spend_used"],
    label="spend",
    thresholds=_THRESHOLDS,
    options_of=meter_of,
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
    options_of=meter_of,
)
def other(ctx: Context, **meter: Any) -> Segment | None:
    """Other quotas: Every other quota that the harness reports, such as a month's or a model's.

    Synonyms: monthly, daily, per model, usage limit, rate limit
    """
    if not (limits := sorted(ctx.limits.others, key=lambda one: -one.percent)):
        return None
    texts = []
    for limit in limits:
        reset = countdown(ctx, limit) if limit.percent else None
        text = f"{limit.name} {meter_of(limit.percent, **meter)[0]}"
        texts.append(f"{text} resets in {reset.text}" if reset else text)
    _, figure, level = meter_of(limits[0].percent, **meter)
    return Segment(", ".join(texts), short=f"{limits[0].name} {figure}", level=level)
