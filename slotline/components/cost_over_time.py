"""What is spent in an hour, a day and a week."""

from slotline.components.base import Segment, component
from slotline.components.cost import dollars
from slotline.session.context import Context


@component("session/cost-per-hour", "∆\uf201", priority=35, needs=["cost_usd"], thresholds=(30, 60))
def cost_per_hour(ctx: Context, *, decimals: int = 2) -> Segment | None:
    """Cost per hour: The session's cost over its duration.

    Synonyms: burn rate, hourly, $/h
    """
    spent, seconds = ctx.cost.usd, ctx.cost.seconds
    # In the first minute one reply would read as hundreds of dollars an hour.
    if not (spent and seconds and seconds >= 60):
        return None
    return dollars(spent * 3600 / seconds, decimals, "/h")


@component("session/cost-today", "¤\uf0d6", priority=40, label="today", thresholds=(50, 150))
def cost_today(ctx: Context, *, decimals: int = 2) -> Segment | None:
    """Cost today: Today's cost in every session that slotline has drawn and that reports one.

    Synonyms: daily cost, day, spent today
    """
    return _spent(ctx, 1, decimals, "/d")


@component("session/cost-week", "¤\uf0d6", priority=32, label="7 days", thresholds=(250, 750))
def cost_week(ctx: Context, *, decimals: int = 2) -> Segment | None:
    """Cost of 7 days: The cost of today and the six days before it, in every session that
    slotline has drawn.

    Synonyms: week cost, weekly cost, 7d, spent
    """
    return _spent(ctx, 7, decimals, "/w")


def _spent(ctx: Context, days: int, decimals: int, suffix: str) -> Segment | None:
    segment = dollars(ctx.sources.spent(days), decimals)
    if segment:  # Without a word, it would pass for the session's cost.
        segment.short = f"{segment.short or segment.text}{suffix}"
    return segment
