"""Composing the bar: our rows and the original's, within the harness's caps."""

from __future__ import annotations

from slotline.components.base import Segment
from slotline.render.row.layout import Item
from slotline.render.rows import BarRow, RowMaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from slotline.config.blueprint import Blueprint, RowBlueprint
    from slotline.render.row.layout import Row
    from slotline.render.viewport import Viewport
    from slotline.session.context import Context

_ABOVE_ALL = float("inf")  # As a priority: the last to go in a narrow pane.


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
    deadline: float,
    foreign: Container[str],
    output_of: Callable[[str], bytes],
) -> Bar:
    """The lines in `foreign` are drawn by other programs, and `output_of` gives what they print."""
    maker = RowMaker(blueprint, ctx, viewport, deadline)
    rows: list[BarRow] = []
    places = []
    for line in blueprint["rows"]:
        if line["line"] in foreign:
            places.append((len(rows), line))
        else:
            rows += [BarRow(line["line"], "", line["top"], row) for row in maker.rows(line)]
    if blueprint["troubled"] or maker.errors:
        _add_mark(rows, maker)
    badge = ctx.sources.facts.get("badge")
    if badge and rows:
        _add_badge(rows, badge, ctx.permission_mode)
    for row in rows:
        row.fit(viewport.width, viewport.most_row_characters)
    # Last, since those programs have been running in the meantime.
    for place, line in reversed(places):
        rows[place:place] = _foreign_rows(
            line, output_of(line["line"]), viewport, maker.ambiguous_width
        )
    if badge and not rows:
        rows.append(BarRow("badge", "", layout=maker.row([[], [], []])))
        _add_badge(rows, badge, None)
        rows[0].fit(viewport.width, viewport.most_row_characters)
    cap = min(filter(None, (viewport.most_rows, blueprint["options"].get("max_lines"))), default=0)
    if 0 < cap < len(rows) or viewport.most_bytes:
        from slotline.render.caps import hold_caps

        hold_caps(rows, viewport, cap or len(rows))
    return Bar(rows, maker.errors, maker.seconds)


def _foreign_rows(
    line: RowBlueprint, output: bytes, viewport: Viewport, ambiguous_width: int
) -> list[BarRow]:
    if not output:
        return []
    from slotline.text import ansi

    # Its colours are its own affair: it has seen NO_COLOR too.
    texts = ansi.rows(output, links=viewport.links)
    rows = [BarRow(line["line"], text, line["top"]) for text in texts]
    for row in rows:
        row.ambiguous_width = ambiguous_width
        row.fit(viewport.width, viewport.most_row_characters or (viewport.most_bytes or 0) // 4)
    return rows


def _add_mark(rows: list[BarRow], maker: RowMaker) -> None:
    mark = Item(Segment("! slotline doctor", "warning", short="! doctor"), 97)
    # The top line is the first that a cap leaves out.
    layout = next((row.layout for row in rows if not row.top), None)
    if layout is None:
        rows.append(BarRow("doctor", "", layout=maker.row([[[mark]], [], []])))
    else:
        _append(layout, mark)


def _add_badge(rows: list[BarRow], badge: str, mode: str | None) -> None:
    """Say that the agent need not ask, where the bar has replaced the harness's word for that."""
    layout = min(rows, key=lambda row: row.top).layout  # The row that a cap leaves out last.
    assert layout is not None
    for item in layout.items():
        if item.short == mode and item.tone == "warning":  # `permission` says so already.
            item.priority = _ABOVE_ALL
            return
    _append(layout, Item(Segment(badge, "warning"), _ABOVE_ALL))


def _append(layout: Row, item: Item) -> None:
    if sections := [section for section in layout.sides[0] if section]:
        sections[-1].append(item)
    else:
        layout.sides[0].append([item])
