"""The model's whole context window, counted in tokens."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import figures


@component("context/gauge", priority=97, needs=["context_size"], thresholds=(70, 90))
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
    """The tokens in use, of `share` percent of the model's whole window, with their `counts`."""
    tokens, size = ctx.context.tokens, (ctx.sources.facts.get("context_size") or 0) * share / 100
    if not (tokens and size):
        return None
    used = min(100 * tokens / size, 100)
    text, short, level = figures.meter(used, bar, gauge, figure, remaining, decimals)
    if counts and figure:
        text = f"{text.removesuffix(short)}{figures.count(tokens)}/{figures.count(size)} ({short})"
    return Segment(text, short=short, level=level)
