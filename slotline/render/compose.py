"""Composing the bar: our rows and the original's, within the harness's caps."""

from __future__ import annotations

from slotline.lines import ORIGINAL
from slotline.render.layout import Item
from slotline.render.rows import RowMaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from slotline.lines.blueprint import Blueprint
    from slotline.render.layout import Row
    from slotline.render.viewport import Viewport
    from slotline.session.context import Context


class BarRow:
    """One row: the line that it is of, its text, and for a row of ours what can draw it again."""

    def __init__(self, line: str, text: str, top: bool = False, layout: Row | None = None) -> None:
        self.line = line
        self.text = text
        self.top = top
        self.layout = layout
        self.left_out = False


class Bar:
    def __init__(
        self, rows: list[BarRow], errors: dict[str, str], seconds: dict[str, float]
    ) -> None:
        self.rows = rows  # Those that a cap leaves out too.
        self.errors = errors
        self.seconds = seconds

    @property
    def text(self) -> str:
        return "\n".join([row.text for row in self.rows if not row.left_out])


def compose(
    blueprint: Blueprint,
    ctx: Context,
    viewport: Viewport,
    original: Callable[[], bytes] | None,
    deadline: float,
) -> Bar:
    """`original` gives that command's output. It is asked last, having run in the meantime."""
    maker = RowMaker(blueprint, ctx, viewport, deadline)
    rows: list[BarRow] = []
    place = None
    for line in blueprint["rows"]:
        if line["line"] == ORIGINAL:
            place = len(rows), line["top"]
        else:
            rows += [BarRow(line["line"], "", line["top"], row) for row in maker.rows(line)]
    if blueprint["troubled"] or maker.errors:
        _add_mark(rows, maker)
    for row in rows:
        assert row.layout is not None
        row.text = row.layout.draw(viewport.width, viewport.most_row_characters)
    if place and original:
        from slotline.render import caps  # noqa: F401  (They load while it finishes.)

        rows[place[0] : place[0]] = ready_rows(ORIGINAL, original(), viewport, top=place[1])
    limits = [cap for cap in (viewport.most_rows, blueprint["options"].get("max_lines")) if cap]
    if len(rows) > 1:
        from slotline.render.caps import fit

        fit(rows, viewport, min(limits, default=None))
    return Bar(rows, maker.errors, maker.seconds)


def ready_rows(line: str, output: bytes, viewport: Viewport, top: bool = False) -> list[BarRow]:
    """Rows that another program has drawn."""
    if not output:
        return []
    from slotline.text import ansi

    # Its colours are its own affair: it has seen NO_COLOR too.
    texts = ansi.rows(output, links=viewport.links)
    most = viewport.most_row_characters or (viewport.most_bytes and viewport.most_bytes // 4)
    return [BarRow(line, ansi.clip(text, viewport.width, most), top) for text in texts]


def _add_mark(rows: list[BarRow], maker: RowMaker) -> None:
    mark = Item("! slotline doctor", "! doctor", "warning", 97)
    # The top line is the first that a cap leaves out.
    layout = next((row.layout for row in rows if not row.top), None)
    if layout is None:
        rows.append(BarRow("doctor", "", layout=maker.row([[[mark]], [], []], "plain")))
    elif sections := [section for section in layout.sides[0] if section]:
        sections[-1].append(mark)
    else:
        layout.sides[0].append([mark])
