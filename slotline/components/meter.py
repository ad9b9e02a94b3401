"""A percentage as a figure, a gauge, or both."""

from slotline.components.base import Segment
from slotline.text import figures


def meter(
    used: float,
    *,
    bar: int,
    gauge: str,
    figure: bool,
    remaining: bool,
    decimals: int | None,
    cursor: float | None = None,
) -> Segment:
    """Its level is what is used, even where it shows what is `remaining`."""
    shown = 100 - used if remaining else used
    text = figures.percent(shown, decimals)
    level = round(used, decimals) if decimals else figures.whole(used)
    if bar <= 0:
        return Segment(text, short=text, level=level)
    filled = level if decimals is None else used
    drawn = _gauge(100 - filled if remaining else filled, bar, gauge, cursor)
    return Segment(f"{drawn} {text}" if figure else drawn, short=text, level=level)


def _gauge(percent: float, cells: int, glyphs: str, cursor: float | None) -> str:
    """`glyphs` is the full and the empty one, or those two between a pair of ends."""
    start, full, empty, end = [*glyphs] if len(glyphs) == 4 else ("", *(glyphs + "█░")[:2], "")
    drawn = [full if cell == "█" else empty for cell in figures.gauge(percent, cells)]
    if cursor is not None:
        drawn[min(int(cursor * len(drawn) / 100), len(drawn) - 1)] = "│"
    return start + "".join(drawn) + end
