"""Keeping a bar within a harness's caps on rows and bytes."""

from __future__ import annotations

from slotline.lines import ORIGINAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.render.compose import BarRow
    from slotline.render.viewport import Viewport


def fit(rows: list[BarRow], viewport: Viewport, cap: int | None) -> None:
    """Leave out rows until the caps hold: the top line first, then the stack from the bottom."""
    shown = list(rows)

    def too_many() -> bool:
        if cap is not None and len(shown) > cap:
            return True
        most = viewport.most_bytes
        return most is not None and sum([len(row.text.encode()) + 1 for row in shown]) > most

    for row in sorted(rows, key=lambda row: row.top)[::-1]:
        if not too_many():
            return
        # We and the original each keep a row.
        if any(
            (other.line == ORIGINAL) == (row.line == ORIGINAL)
            for other in shown
            if other is not row
        ):
            row.left_out = True
            shown.remove(row)
    if len(shown) == 2 and cap == 1:
        _share_row(shown[0], shown[1], viewport)
        rows.remove(shown[1])


def _share_row(first: BarRow, second: BarRow, viewport: Viewport) -> None:
    from slotline.text import ansi

    ours, theirs = (second, first) if first.line == ORIGINAL else (first, second)
    if viewport.width is not None:
        room = max(viewport.width - ansi.width(theirs.text) - 2, viewport.width // 2)
        if ours.layout is None:
            ours.text = ansi.clip(ours.text, room)
        else:
            natural = ours.layout.draw(None)
            ours.text = natural if ansi.width(natural) <= room else ours.layout.draw(room)
        theirs.text = ansi.clip(theirs.text, viewport.width - ansi.width(ours.text) - 2)
    first.text = "  ".join([text for text in (first.text, second.text) if text])
