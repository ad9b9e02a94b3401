"""What the session has cost."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import figures


def dollars(amount: float | None, decimals: int, suffix: str = "") -> Segment | None:
    if amount is None:
        return None
    short = f"${figures.whole(amount)}{suffix}" if amount >= 10 else None
    return Segment(f"${amount:.{decimals}f}{suffix}", short=short, level=amount)


@component("session/cost", "¤\uf0d6", priority=60, needs=["cost_usd"], thresholds=(20, 50))
def cost(ctx: Context, *, decimals: int = 2) -> Segment | None:
    """Cost: What the harness says the session has cost, in dollars.

    Synonyms: price, money, dollars, usd, spent, $
    Common: yes
    """
    return dollars(ctx.cost.usd, decimals)
