"""Making a row that is too wide fit."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from slotline.render.row.items import Item
    from slotline.render.row.layout import Layout
    from slotline.text.spans import Span

    # The row as its items now are, or None if that does not fit.
    Attempt = Callable[[], list[Span] | None]


def narrow(layout: Layout, width: int | None, most_characters: int | None) -> list[Span]:
    """Shorten the items, then drop all icons, then drop items, until the row fits."""

    def attempt() -> list[Span] | None:
        return layout.draw(width, most_characters)

    most = min(width or 1 << 16, most_characters or 1 << 16)  # The cells that any item can have.
    # Of two items that matter equally, the later one goes first.
    items = [item for item in layout.items()[::-1] if not (item.separates or item.only_with)]
    items.sort(key=lambda item: item.priority)
    for item in items:
        item.text = item.short
        if attempt() is not None:
            break
    else:
        layout.has_icons = False
        while attempt() is None:
            if len(items) == 1:
                return _cut(layout, items[0], attempt, most)
            items.pop(0).text = ""
        # That may have freed more room than was needed.
        for item in reversed(items):
            item.text = item.full
            if attempt() is None:
                item.text = item.short
    for item in reversed(items):
        if item.text != item.full:
            _grow(layout, item, attempt, most)
    return attempt() or []


def _grow(layout: Layout, item: Item, attempt: Attempt, most: int) -> None:
    """Where the short form was made by cutting, cut only as far as is needed."""
    full, short = item.value.text, item.value.short or ""
    if not (short.endswith(cells.ELLIPSIS) and short[:-1] in full):
        return
    value = full[full.index(short[:-1]) :]
    best, ambiguous = item.text, layout.ambiguous_width
    low, high = cells.width(short, ambiguous) + 1, min(cells.width(value, ambiguous), most)
    while low <= high:
        room = (low + high) // 2
        item.text = item.prefix + cells.clip(value, room, ambiguous) + item.suffix
        if attempt() is None:
            high = room - 1
        else:
            best, low = item.text, room + 1
    item.text = best


def _cut(layout: Layout, item: Item, attempt: Attempt, most: int) -> list[Span]:
    for other in layout.items():
        other.text = ""
    for room in range(min(cells.width(item.short, layout.ambiguous_width), most), 0, -1):
        item.text = cells.clip(item.short, room, layout.ambiguous_width)
        if (spans := attempt()) is not None:
            return spans
    return []
