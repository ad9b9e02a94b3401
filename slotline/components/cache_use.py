"""What the prompt cache has given and taken, in the last reply or over the session."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import figures

_OVER = ("reply", "session")


def _tokens(ctx: Context, over: str) -> tuple[int, int, int] | None:
    """All the input, and how much of it was read from the cache and written to it."""
    if over == "session":
        totals = ctx.totals
        if totals.input is None or totals.cached is None or totals.written is None:
            return None
        return totals.input, totals.cached, totals.written
    facts = ctx.sources.facts
    if "last_cache_read" not in facts:
        return None
    read, written = facts["last_cache_read"], facts.get("last_cache_write", 0)
    return facts.get("last_fresh", 0) + read + written, read, written


def _share(part: int, whole: int, count: bool, decimals: int | None) -> Segment | None:
    if not whole:
        return None
    share, tokens = figures.percent(100 * part / whole, decimals), figures.count(part, decimals)
    return Segment(f"{tokens} ({share})", short=tokens) if count else Segment(share)


@component(
    "cache/read",
    priority=28,
    needs=["last_cache_read"],
    label="cache read",
    allowed={"over": _OVER, "of": ("input", "cache")},
)
def cache_read(
    ctx: Context,
    *,
    over: str = "reply",
    of: str = "input",
    count: bool = True,
    decimals: int | None = None,
) -> Segment | None:
    """Tokens read from the cache `over` the last reply or the session, and their share `of` all."""
    sent, read, written = _tokens(ctx, over) or (0, 0, 0)
    return _share(read, sent if of == "input" else read + written, count, decimals)


@component(
    "cache/write",
    priority=27,
    needs=["last_cache_write"],
    label="cache write",
    allowed={"over": _OVER},
)
def cache_write(
    ctx: Context, *, over: str = "reply", count: bool = True, decimals: int | None = None
) -> Segment | None:
    """Tokens written to the cache `over` the last reply or the session, and their share."""
    sent, _, written = _tokens(ctx, over) or (0, 0, 0)
    return _share(written, sent, count, decimals)
