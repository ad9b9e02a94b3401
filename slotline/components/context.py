"""How full the context window is.

remaining: Show what is left; thresholds still apply to what is used
"""

from slotline.components.base import Segment, component
from slotline.harnesses.facts import Fact
from slotline.session.context import Context, ContextUse
from slotline.text import figures

PERCENT: list[Fact] = ["context_percent", "context_tokens"]
THRESHOLDS = (70, 90)


def share_used(share: float, decimals: int | None) -> Segment:
    shown = round(share, decimals) if decimals else figures.whole(share)
    return Segment(figures.percent(share, decimals) if shown or decimals else "<1%", level=shown)


def urgent(shown: Segment, used: ContextUse) -> Segment:
    """Make the default thresholds count from where the harness compacts, if that is sooner."""
    shown.urgency = max(figures.whole(used.nearness or 0), shown.level or 0)
    return shown


@component(
    "context/percent", "◔\uf200", priority=100, needs=PERCENT, label="ctx", thresholds=THRESHOLDS
)
def percent(
    ctx: Context, *, remaining: bool = False, decimals: int | None = None
) -> Segment | None:
    """Context used: How full the context window is, or its tokens where its size is unknown.

    Synonyms: ctx, percentage, memory, window, context usage
    Common: yes
    """
    used = ctx.context
    if used.percent is None:  # Unknown until the first reply; 0% would be a guess.
        return Segment(figures.count(used.tokens, decimals)) if used.tokens else None
    shown = share_used(used.percent, decimals)
    if remaining:
        shown.text = figures.percent(100 - (shown.level or 0), decimals)
    return urgent(shown, used)
