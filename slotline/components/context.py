"""How full the context window is.

bar: The cells of the gauge, or 0 for none
gauge: The gauge's full and empty glyphs, alone or between two ends, as in "▰▱" or "[#-]"
figure: Whether the percentage is written beside the gauge
remaining: Show what is left; thresholds still apply to what is used
share: The percentage of the window that counts as all of it
"""

from slotline.components.base import Segment, component
from slotline.harnesses.facts import Fact
from slotline.session.context import Context
from slotline.text import figures

_PERCENT: list[Fact] = ["context_percent", "context_tokens"]
_TOKENS: list[Fact] = ["context_tokens", "last_fresh"]
_THRESHOLDS = (70, 90)


def _used(share: float, decimals: int | None) -> Segment:
    shown = round(share, decimals) if decimals else figures.whole(share)
    return Segment(figures.percent(share, decimals) if shown or decimals else "<1%", level=shown)


@component(
    "context/percent", "◔\uf200", priority=100, needs=_PERCENT, label="ctx", thresholds=_THRESHOLDS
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
    shown = _used(used.percent, decimals)
    if remaining:
        shown.text = figures.percent(100 - (shown.level or 0), decimals)
    return shown


@component("context/bar", "◔\uf200", priority=98, needs=_PERCENT, thresholds=_THRESHOLDS)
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
    if (used := ctx.context.percent) is None:
        return percent(ctx, decimals=decimals)
    text, short, level = figures.meter(used, max(width, 1), gauge, figure, remaining, decimals)
    if short == "0%" and not remaining:
        text, short = text.replace("0%", "<1%"), "<1%"
    return Segment(text, short=short, level=level)


@component(
    "context/tokens", "▤\uf1c0", priority=90, needs=_TOKENS, label="ctx", thresholds=_THRESHOLDS
)
def tokens(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Context tokens: The tokens in the context window. Its thresholds are percentages.

    Synonyms: ctx, context length
    """
    used = ctx.context
    return (
        Segment(figures.count(used.tokens, decimals), level=used.percent) if used.tokens else None
    )


@component("context/size", "□\uf2d0", priority=35, needs=["context_size"], label="window")
def size(ctx: Context, *, whole: bool = False, decimals: int | None = None) -> str | None:
    """Context size: The size of the window that the percentage is of or, with `whole`, of the
    model's.

    Synonyms: ctx, window size, maximum, capacity
    whole: Show the model's whole window
    """
    tokens = (whole and ctx.sources.facts.get("context_size")) or ctx.context.size
    return figures.count(tokens, decimals) if tokens else None


@component("context/left", "◔\uf200", priority=96, needs=_PERCENT, thresholds=(30, 10))
def left(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Context left: The room left: 100 less the percentage shown.

    Synonyms: ctx, remaining, free, available
    """
    if ctx.context.percent is None:
        return None
    room = 100 - (_used(ctx.context.percent, decimals).level or 0)
    return Segment(f"{figures.percent(room, decimals)} left", level=room)


@component(
    "context/usable", "◔\uf200", priority=94, needs=_PERCENT, label="usable", thresholds=_THRESHOLDS
)
def usable(ctx: Context, *, share: int = 80, decimals: int | None = None) -> Segment | None:
    """Usable context: How full the first `share` percent of the window is, unless the size is a
    limit already.

    Synonyms: ctx, until auto compact
    """
    used = ctx.context
    if used.percent is None or not share:
        return None
    return _used(min(used.percent * (1 if used.size_is_limit else 100 / share), 100), decimals)


@component("context/gauge", "◔\uf200", priority=97, needs=["context_size"], thresholds=(70, 90))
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
    counts: Write the tokens in use and the size beside the percentage
    """
    tokens, size = ctx.context.tokens, (ctx.sources.facts.get("context_size") or 0) * share / 100
    if not (tokens and size):
        return None
    used = min(100 * tokens / size, 100)
    text, short, level = figures.meter(used, bar, gauge, figure, remaining, decimals)
    if counts and figure:
        text = f"{text.removesuffix(short)}{figures.count(tokens)}/{figures.count(size)} ({short})"
    return Segment(text, short=short, level=level)
