"""Numbers as a bar writes them."""


def whole(value: float) -> int:
    """Rounded half up, as the harnesses do; `round` would make 12.5 into 12."""
    return int(value + 0.5)


def percent(value: float, decimals: int | None = None) -> str:
    return f"{value:.{decimals}f}%" if decimals else f"{whole(value)}%"


def count(value: float, decimals: int | None = None) -> str:
    """950, 9.5k, 310k, 1.2M. With `decimals`, all but a small whole number have that many."""
    for unit, size in (("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if value >= size * 0.9995:
            scaled = value / size
            if decimals is not None:
                return f"{scaled:.{decimals}f}{unit}" if decimals else f"{whole(scaled)}{unit}"
            text = f"{scaled:.1f}".removesuffix(".0") if scaled < 9.95 else str(whole(scaled))
            return text + unit
    return f"{value:.{decimals}f}" if decimals and value % 1 else str(whole(value))


def span(seconds: float, *, short: bool = False) -> str:
    """45s, 12m, 2h15m, 3d4h. The short form is the larger unit alone."""
    minutes, hours, days = int(seconds // 60), int(seconds // 3600), int(seconds // 86400)
    if days:
        return f"{days}d" + (f"{hours % 24}h" if hours % 24 and not short else "")
    if hours:
        return f"{hours}h" + (f"{minutes % 60}m" if minutes % 60 and not short else "")
    return f"{minutes}m" if minutes else f"{int(seconds)}s"


def gauge(percent: float, cells: int, glyphs: str = "█░", cursor: float | None = None) -> str:
    """`glyphs` is the full and the empty one, or those two between a pair of ends."""
    start, full, empty, end = [*glyphs] if len(glyphs) == 4 else ("", *(glyphs + "█░")[:2], "")
    cells = min(max(cells, 1), 100)
    filled = min(whole(percent * cells / 100), cells)
    drawn = full * filled + empty * (cells - filled)
    if cursor is not None:
        at = min(int(cursor * cells / 100), cells - 1)
        drawn = f"{drawn[:at]}│{drawn[at + 1 :]}"
    return start + drawn + end


def meter(
    used: float,
    cells: int,
    glyphs: str,
    figure: bool,
    remaining: bool,
    decimals: int | None,
    cursor: float | None = None,
) -> tuple[str, str, float]:
    """A percentage as a gauge, a figure or both; then the figure alone, and `used` as rounded."""
    text = percent(100 - used if remaining else used, decimals)
    level = round(used, decimals) if decimals else whole(used)
    if cells <= 0:
        return text, text, level
    filled = level if decimals is None else used
    drawn = gauge(100 - filled if remaining else filled, cells, glyphs, cursor)
    return f"{drawn} {text}" if figure else drawn, text, level


def changes(added: float | None, removed: float | None) -> str | None:
    """+214 -57, or None if nothing changed."""
    return f"+{whole(added or 0)} -{whole(removed or 0)}" if added or removed else None
