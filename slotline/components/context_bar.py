"""The context as a gauge, which most presets show.

gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
"""

from slotline.components.base import Segment, component
from slotline.components.context import PERCENT, THRESHOLDS, percent, urgent
from slotline.session.context import Context
from slotline.text import figures


@component("context/bar", "◔\uf200", priority=98, needs=PERCENT, thresholds=THRESHOLDS)
def bar(
    ctx: Context,
    *,
    width: int = 10,
    gauge: str = "█░",
    figure: bool = True,
    remaining: bool = False,
    decimals: int | None = None,
) -> Segment | None:
    """Context gauge: How full the context window is, as a gauge of `width` cells.

    Synonyms: ctx, progress bar, meter
    Common: yes
    width: The cells of the gauge
    """
    if (used := ctx.context).percent is None:
        return percent(ctx, decimals=decimals)
    text, short, level = figures.meter(
        used.percent, max(width, 1), gauge, figure, remaining, decimals
    )
    if short == "0%" and not remaining:
        text, short = text.replace("0%", "<1%"), "<1%"
    return urgent(Segment(text, short=short, level=level), used)
