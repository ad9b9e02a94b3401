"""Keeping a bar within a harness's caps on rows, characters and bytes."""

from __future__ import annotations

from slotline.config import ORIGINAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.render.rows import BarRow
    from slotline.render.viewport import Viewport


def hold_caps(rows: list[BarRow], viewport: Viewport, cap: int) -> None:
    """Leave out rows, the top line first and then from the bottom. Then shorten those that stay."""
    most_bytes, shown = viewport.most_bytes, list(rows)

    def too_large() -> bool:
        return bool(most_bytes and sum(map(_bytes, shown)) > most_bytes)

    for row in sorted(rows, key=lambda row: row.top)[::-1]:
        if len(shown) <= cap and not too_large():
            return
        # We and the original each keep a row.
        if sum([(one.line == ORIGINAL) == (row.line == ORIGINAL) for one in shown]) > 1:
            row.left_out = True
            shown.remove(row)
    if len(shown) > cap:
        _share_row(shown[0], shown[1], viewport)
        rows.remove(shown.pop())
    while too_large():
        longest = max(shown, key=_bytes)
        longest.fit(viewport.width, len(longest.text) * 3 // 4)


def _bytes(row: BarRow) -> int:
    return len(row.text.encode()) + 1


def _share_row(first: BarRow, second: BarRow, viewport: Viewport) -> None:
    """Put the text of both in `first`."""
    from slotline.text import ansi

    def cells_of(row: BarRow) -> int:
        return ansi.width(row.text, row.ambiguous_width)

    ours, theirs = (second, first) if first.line == ORIGINAL else (first, second)
    width, most = viewport.width, viewport.most_row_characters
    if width is not None:
        room = max(width - cells_of(theirs) - 2, width // 2)
        ours.fit(None)
        if cells_of(ours) > room:
            ours.fit(room)
        theirs.fit(width - cells_of(ours) - 2)
    first.text = ansi.clip("  ".join(filter(None, (first.text, second.text))), None, most)
    first.layout = None
