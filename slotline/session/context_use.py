"""How full the context is: a percentage, tokens and a size that agree with each other."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts

    # Percent, tokens, the window's size, and whether that size is where the harness compacts.
    Use = tuple[float | None, int | None, int | None, bool]


def measure(harness: Harness, facts: Facts, last_size: int | None = None) -> Use:
    """By one payload. `last_size` is the size that this session's figure was last of."""
    # The totals beside these are running sums in some versions, so they are never used.
    parts: tuple[Fact, ...] = ("last_fresh", "last_cache_write", "last_cache_read")
    tokens = int(facts.get("context_tokens") or sum([facts.get(part, 0) for part in parts])) or None
    size = int(facts.get("context_size", 0)) or None
    percent = facts.get("context_percent")
    percent = percent if percent and percent <= 100 else None
    is_limit = harness.size_is_limit
    if not (tokens and size):
        return percent, tokens, size, is_limit
    if tokens > size:
        # Past a limit it is full. Past a window, it is a long session with a short one's label.
        return 100 if is_limit else None, tokens, size if is_limit else None, is_limit
    share = 100 * tokens / size
    if percent is None:
        return share, tokens, size, is_limit
    likely = harness.compaction_windows()
    if likely is None:
        # Its own figure stands. Tokens that are a point or more from it are of another moment.
        agree = abs(percent - share) < 1
        return percent, tokens if agree else round(percent * size / 100), size, is_limit
    if percent <= share + 0.5:  # No window is larger than the model's.
        return percent if percent >= share - 0.5 else share, tokens, size, False
    return percent, tokens, _window(percent, tokens, [*likely, last_size]), True


def _window(percent: float, tokens: int, likely: list[int | None]) -> int:
    """The size of which `tokens` is `percent`, once rounded: a likely one, or the roundest."""
    exact = 100 * tokens / percent
    steps = (100_000, 50_000, 10_000, 1000)
    for size in (*likely, *(round(exact / step) * step for step in steps)):
        if size and abs(min(100 * tokens / size, 100) - percent) <= 0.5:
            return size
    return round(exact)
