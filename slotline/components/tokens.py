"""The session's tokens, and its prompt cache.

over: Whether it counts the last reply or the whole session
count: Show the number of tokens as well as their share
"""

from slotline.components.base import Segment, component
from slotline.harnesses.facts import Fact
from slotline.session.context import Context
from slotline.text import figures

_TOTALS: list[Fact] = ["tokens_in"]
_OVER = ("reply", "session")


def _count(tokens: float | None, sign: str, decimals: int | None) -> Segment | None:
    """In the short form `sign` stands for the label: bare counts could not be told apart."""
    text = figures.count(tokens or 0, decimals)
    return Segment(text, short=sign + text) if tokens else None


def _fresh(ctx: Context) -> int:
    totals = ctx.totals
    return max((totals.input or 0) - (totals.cached or 0) - (totals.written or 0), 0)


@component("tokens/in", "⇧\uf093", priority=40, needs=_TOTALS, label="in")
def tokens_in(ctx: Context, *, fresh: bool = False, decimals: int | None = None) -> Segment | None:
    """Input tokens: Tokens sent in the whole session. With `fresh`, only those that the cache had
    no part in.

    Synonyms: prompt tokens, sent
    fresh: Leave out the tokens that were read from the cache or written to it
    """
    return _count(_fresh(ctx) if fresh else ctx.totals.input, "↑", decimals)


@component("tokens/out", "⇩\uf019", priority=40, needs=_TOTALS, label="out")
def tokens_out(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Output tokens: Tokens generated in the whole session.

    Synonyms: completion tokens, generated
    """
    return _count(ctx.totals.output, "↓", decimals)


@component("tokens/cached", "≋\uf0a0", priority=30, needs=_TOTALS, label="cached")
def tokens_cached(
    ctx: Context, *, written: bool = False, decimals: int | None = None
) -> Segment | None:
    """Cached tokens: Tokens read from the prompt cache in the session, and with `written` those put
    there.

    Synonyms: cache, reused
    written: Add the tokens that were written to the cache
    """
    totals = ctx.totals
    return _count((totals.cached or 0) + ((written and totals.written) or 0), "↻", decimals)


@component("tokens/total", "▤\uf1c0", priority=40, needs=_TOTALS, label="total")
def tokens_total(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Total tokens: Tokens sent and generated in the whole session.

    Synonyms: token usage, token count
    """
    return _count((ctx.totals.input or 0) + (ctx.totals.output or 0), "↑↓", decimals)


@component(
    "tokens/speed",
    "»\uf0e4",
    priority=25,
    needs=_TOTALS,
    allowed={"of": ("out", "in", "total", "fresh", "fresh+out")},
)
def speed(
    ctx: Context, *, of: str = "out", unit: str = "tok/s", decimals: int | None = None
) -> Segment | None:
    """Token speed: Tokens a second while the model worked. `of` is out, in, total, fresh or
    fresh+out.

    Synonyms: tps, tok/s, throughput, tokens per second
    of: Which tokens are counted; fresh is the input that the cache had no part in
    unit: Goes after the rate
    """
    sent = _fresh(ctx) if of.startswith("fresh") else ctx.totals.input or 0
    made = ctx.totals.output or 0
    tokens = {"in": sent, "fresh": sent, "out": made}.get(of, sent + made)
    if not (tokens and ctx.cost.api_seconds):
        return None
    rate = figures.count(tokens / ctx.cost.api_seconds, decimals)
    return Segment(f"{rate} {unit}", short=f"{rate}/s")


@component(
    "cache/hit-rate",
    "≋\uf0a0",
    priority=30,
    needs=["cache_hit", "tokens_cached"],
    label="cache",
    thresholds=(50, 20),
)
def hit_rate(ctx: Context, *, decimals: int | None = None) -> Segment | None:
    """Cache hit rate: The share of input that came from the prompt cache.

    Synonyms: ratio, efficiency
    """
    share = ctx.cache_hit_ratio
    if share is None and ctx.totals.input and ctx.totals.cached is not None:
        share = ctx.totals.cached / ctx.totals.input
    if share is None or share > 1:
        return None
    shown = figures.percent(100 * share, decimals)
    return Segment(shown, short=f"hit {shown}", level=100 * share)


@component(
    "cache/timer",
    "≋\uf0a0",
    priority=35,
    needs=["cache_expires"],
    label="cache",
    thresholds=(60, 0),
)
def timer(ctx: Context) -> Segment | None:
    """Cache timer: The time until the prompt cache goes cold. Its thresholds are seconds.

    Synonyms: ttl, expiry, cold, warm
    """
    if ctx.cache_expires_at is None:
        return None
    left = ctx.cache_expires_at - ctx.now
    if left <= 0:
        return Segment("cold", "muted")
    return Segment(
        f"warm {figures.span(left)}", short=f"warm {figures.span(left, short=True)}", level=left
    )


@component("cache/miss", "≋\uf0a0", priority=26, needs=["cache_miss_causes"], label="last miss")
def miss(ctx: Context) -> Segment | None:
    """Last cache miss: Why the prompt cache was last missed.

    Synonyms: cause, reason, invalidated, rebuild
    """
    causes = [cause.replace("_", " ") for cause in ctx.cache_miss_causes or ()]
    return Segment(", ".join(causes), short=causes[0]) if causes else None


def _cache_use(ctx: Context, over: str) -> tuple[int, int, int] | None:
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
    "≋\uf0a0",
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
    """Cache reads: Tokens read from the cache `over` the last reply or the session, and their share
    `of` all.

    Synonyms: cache hits, cached input
    of: Whether the share is of all the input, or of what the cache read and wrote
    """
    sent, read, written = _cache_use(ctx, over) or (0, 0, 0)
    return _share(read, sent if of == "input" else read + written, count, decimals)


@component(
    "cache/write",
    "≋\uf0a0",
    priority=27,
    needs=["last_cache_write"],
    label="cache write",
    allowed={"over": _OVER},
)
def cache_write(
    ctx: Context, *, over: str = "reply", count: bool = True, decimals: int | None = None
) -> Segment | None:
    """Cache writes: Tokens written to the cache `over` the last reply or the session, and their
    share.

    Synonyms: cache creation, cache misses
    """
    sent, _, written = _cache_use(ctx, over) or (0, 0, 0)
    return _share(written, sent, count, decimals)
