"""The figures of the context that the usual bar does not show, and so need not load.

bar: The cells of the gauge, or 0 for none
gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
"""

from slotline.components.base import Segment, component
from slotline.components.context import PERCENT, THRESHOLDS, share_used, urgent
from slotline.harnesses.facts import Fact
from slotline.session.context import Context
from slotline.text import figures

_TOKENS: list[Fact] = ["context_tokens", "last_fresh"]


@component(
    "context/tokens", "▤\uf1c0", priority=90, needs=_TOKENS, label="ctx", thresholds=THRESHOLDS
)
def tokens(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Context tokens: The tokens in the context window. Its thresholds are percentages.

    Synonyms: ctx, context length
    """
    used = ctx.context
    if not used.tokens:
        return None
    return urgent(Segment(figures.count(used.tokens, decimals), level=used.percent), used)


@component("context/size", "□\uf2d0", priority=35, needs=["context_size"], label="window")
def size(ctx: Context, *, whole: bool = False, decimals: int | None = None) -> str | None:
    """Context size: The size of the window that the percentage is of or, with `whole`, of the
    model's.

    Synonyms: ctx, window size, maximum, capacity
    whole: Show the model's whole window
    """
    tokens = (whole and ctx.sources.facts.get("context_size")) or ctx.context.size
    return figures.count(tokens, decimals) if tokens else None


@component("context/left", "◔\uf200", priority=96, needs=PERCENT, thresholds=(30, 10))
def left(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Context left: The room left: 100 less the percentage shown.

    Synonyms: ctx, remaining, free, available
    """
    if (used := ctx.context).percent is None:
        return None
    full = urgent(share_used(used.percent, decimals), used)
    room = 100 - (full.level or 0)
    shown = Segment(f"{figures.percent(room, decimals)} left", level=room)
    shown.urgency = 100 - (full.urgency or 0)
    return shown


@component(
    "context/usable",
    "◔\uf200",
    priority=94,
    needs=PERCENT,
    label="usable",
    thresholds=THRESHOLDS,
    allowed={"share": int},
)
def usable(
    ctx: Context, *, share: int | None = None, decimals: int | None = None
) -> Segment | None:
    """Usable context: How near the harness is to compacting, which it does at 100%. With `share`,
    how full that percentage of the window is.

    Synonyms: ctx, until auto compact, compaction
    share: Count this percentage of the window as all of it, unless the size is a limit already
    """
    used = ctx.context
    if share is None:
        return share_used(used.nearness or 0, decimals) if used.compacts_at else None
    if used.percent is None or not share:
        return None
    full = min(used.percent * (1 if used.size_is_limit else 100 / share), 100)
    return urgent(share_used(full, decimals), used)


@component(
    "context/until-compaction",
    "⇲\uf066",
    priority=92,
    needs=["compacts_at"],
    thresholds=THRESHOLDS,
)
def until_compaction(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Until compaction: The tokens left until the harness compacts. Its thresholds are the
    percentages of `context/usable`.

    Synonyms: ctx, auto compact, tokens left, remaining, headroom
    """
    if (used := ctx.context).until_compaction is None:
        return None
    room = figures.count(used.until_compaction, decimals)
    return Segment(f"{room} to compact", short=room, level=figures.whole(used.nearness or 0))


@component("context/gauge", "◔\uf200", priority=97, needs=["context_size"], thresholds=THRESHOLDS)
def context_gauge(
    ctx: Context,
    *,
    bar: int = 10,
    gauge: str = "█░",
    figure: bool = True,
    counts: bool = True,
    share: int = 100,
    remaining: bool = False,
    decimals: int | None = None,
) -> Segment | None:
    """Whole window: The tokens in use, of `share` percent of the model's whole window, with their
    `counts`.

    Synonyms: ctx, context bar, meter
    share: The percentage of the window that counts as all of it. Below 100, a limit comes first
    counts: Write the tokens in use and the size beside the percentage
    """
    tokens, size = ctx.context.tokens, (ctx.sources.facts.get("context_size") or 0) * share / 100
    if not (tokens and size):
        return None
    if share < 100 and ctx.context.size_is_limit:  # The share only stands in for such a limit.
        size = ctx.context.size or size
    used = min(100 * tokens / size, 100)
    text, short, level = figures.meter(used, bar, gauge, figure, remaining, decimals)
    if counts and figure:
        text = f"{text.removesuffix(short)}{figures.count(tokens)}/{figures.count(size)} ({short})"
    return urgent(Segment(text, short=short, level=level), ctx.context)
