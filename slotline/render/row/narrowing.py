"""Making a row that is too wide fit."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from slotline.render.row.layout import Item, Row

    # The row as its items now are, or None if that does not fit.
    Attempt = Callable[[], str | None]


def narrow(row: Row, width: int | None, most_characters: int | None) -> str:
    """Shorten the items, then drop all icons, then drop items, until the row fits."""

    def attempt() -> str | None:
        return row.draw(width, most_characters)

    most = min(width or 1 << 16, most_characters or 1 << 16)  # The cells that any item can have.
    # Of two items that matter equally, the later one goes first.
    items = [item for item in row.items()[::-1] if not item.is_tied]
    items.sort(key=lambda item: item.priority)
    for item in items:
        item.text = item.short
        if attempt() is not None:
            break
    else:
        row.has_icons = False
        while attempt() is None:
            if len(items) == 1:
                return _cut(row, items[0], attempt, most)
            items.pop(0).text = ""
        # That may have freed more room than was needed.
        for item in reversed(items):
            item.text = item.full
            if attempt() is None:
                item.text = item.short
    for item in reversed(items):
        if item.text != item.full:
            _grow(row, item, attempt, most)
    return attempt() or ""


def _grow(row: Row, item: Item, attempt: Attempt, most: int) -> None:
    """Where the short form was made by cutting, cut only as far as is needed."""
    full, short = item.values()
    if not (short.endswith(cells.ELLIPSIS) and short[:-1] in full):
        return
    value = full[full.index(short[:-1]) :]
    best, low, high = item.text, row.measure(short) + 1, min(row.measure(value), most)
    while low <= high:
        room = (low + high) // 2
        item.shorten_to(cells.clip(value, room, row.ambiguous_width))
        if attempt() is None:
            high = room - 1
        else:
            best, low = item.text, room + 1
    item.text = best


def _cut(row: Row, item: Item, attempt: Attempt, most: int) -> str:
    for other in row.items():
        other.text = ""
    for room in range(min(row.measure(item.short), most), 0, -1):
        item.text = cells.clip(item.short, room, row.ambiguous_width)
        if (text := attempt()) is not None:
            return text
    return ""
