"""A list of rows in aligned columns, whose cursor stays with its row when the rows are replaced."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from slotline.screens.text import NOTHING, QUIET, text

_GAP = 2


class Entry(NamedTuple):
    key: Hashable
    cells: Sequence[Content]


class Listing(ScrollView, can_focus=True, inherit_bindings=False):
    """Rows of cells, and a cursor.

    Args:
        header: The columns' titles, if they are to be shown.
        squeeze: The columns that give way when room is short, in order, each with its least width.
            One that cannot keep even a few cells is left out.
        switch_column: Whether a click in the first column stands for Space.
    """

    ALLOW_SELECT = False
    COMPONENT_CLASSES = {"listing--cursor"}
    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-9999)", show=False),
        Binding("end", "move(9999)", show=False),
    ]
    CLICKS_TO_CHOOSE = 2
    HAS_CURSOR = True

    empty = reactive(NOTHING, init=False)  # What it says while it has no rows.

    @dataclass
    class Moved(Message):
        """The person has moved the cursor of `listing` to the row with that key."""

        listing: Listing
        key: Hashable

    def __init__(
        self,
        header: Sequence[str] = (),
        *,
        squeeze: Sequence[tuple[int, int]] = (),
        switch_column: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.rows: list[Entry] = []
        self.cursor = 0
        self._header = [text(title, QUIET) for title in header]
        self._top = int(bool(header))
        self._squeeze = squeeze
        self._switch_column = switch_column
        self._natural: list[int] = []
        self._drawn_as: list[Hashable] = []
        self._pitch = 1
        self._strips: LRUCache[Hashable, Strip] = LRUCache(128)

    @property
    def current(self) -> Hashable | None:
        return self.rows[self.cursor].key if self.rows else None

    def show(self, rows: list[Entry], at: Hashable | None = None, spaced: bool = False) -> None:
        """The cursor goes to `at`, or stays with its row or, if that has gone, in its place."""
        keys, wanted = [row.key for row in rows], self.current if at is None else at
        cursor = keys.index(wanted) if wanted in keys else max(min(self.cursor, len(rows) - 1), 0)
        drawn_as: list[Hashable] = [
            tuple((cell.plain, *cell.spans) for cell in row.cells) for row in rows
        ]
        changed = (drawn_as, cursor, 1 + spaced) != (self._drawn_as, self.cursor, self._pitch)
        self.rows, self._drawn_as, self.cursor, self._pitch = rows, drawn_as, cursor, 1 + spaced
        if not changed:
            return
        columns = zip(*(row.cells for row in rows), strict=True)
        self._natural = [max(cell.cell_length for cell in column) for column in columns]
        for index, title in enumerate(self._header if rows else ()):
            self._natural[index] = self._natural[index] and max(self._natural[index], len(title))
        self.virtual_size = Size(0, max(len(rows) * self._pitch - spaced, 0) + self._top)
        self.refresh()
        self.call_after_refresh(self._reveal)

    def action_move(self, by: int) -> None:
        self.cursor = max(min(self.cursor + by, len(self.rows) - 1), 0)
        self._reveal()
        self.refresh()
        self.post_message(self.Moved(self, self.current))

    def action_page(self, by: int) -> None:
        self.action_move(by * max((self.size.height - self._top) // self._pitch - 1, 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._top:
            return
        index = (offset.y - self._top + self.scroll_offset.y) // self._pitch
        if index < len(self.rows):
            self.action_move(index - self.cursor)
            if self._switch_column and offset.x < self._natural[0] + _GAP:
                self.app.simulate_key("space")
            elif event.chain == self.CLICKS_TO_CHOOSE:
                self.app.simulate_key("enter")

    def on_resize(self) -> None:
        # A key that came before the layout may have scrolled it for a height that it no longer has.
        self.scroll_to(y=0, animate=False, force=True, immediate=True)
        self._reveal()

    def render_line(self, y: int) -> Strip:
        width, style = self.scrollable_content_region.width, self.visual_style
        index, between = divmod(y - self._top + self.scroll_offset.y, self._pitch)
        if y == 0 and not self.rows:
            return self._strip(self.empty.pad_left(1).truncate(width, ellipsis=True), width, style)
        if y < self._top:
            return self._strip(self._joined(self._header, width, " "), width, style)
        if between or index >= len(self.rows):
            return Strip.blank(width, style.rich_style)
        pointer = " "
        if index == self.cursor and self.HAS_CURSOR:
            pointer, style = "▌", self.get_visual_style("listing--cursor")
        # A flip changes one row, and drawing them all again would be half of its time.
        key = (self._drawn_as[index], *self._natural, width, pointer, style, self.app.theme)
        if (strip := self._strips.get(key)) is None:
            line = self._joined(self.rows[index].cells, width, pointer)
            strip = self._strips[key] = self._strip(line, width, style)
        return strip

    def _strip(self, line: Content, width: int, style: Style) -> Strip:
        strip = Visual.to_strips(self, line, max(width, 1), 1, style, apply_selection=False)[0]
        return strip.adjust_cell_length(width, style.rich_style)

    def _joined(self, cells: Sequence[Content], width: int, pointer: str) -> Content:
        fitted = [
            cell.truncate(room, ellipsis=True, pad=True)
            for cell, room in zip(cells, self._widths(width - 2), strict=True)
            if room
        ]
        return Content.assemble((pointer, "$primary"), Content(" " * _GAP).join(fitted))

    def _widths(self, room: int) -> list[int]:
        widths = list(self._natural)
        for column, least in self._squeeze:
            excess = sum(width + _GAP for width in widths if width) - _GAP - room
            if excess > 0 and widths[column] > least:
                left = max(widths[column] - excess, least)
                widths[column] = left if left >= 6 else 0
        return widths

    def _reveal(self) -> None:
        region = Region(0, self.cursor * self._pitch, 1, 1 + self._top)
        self.scroll_to_region(region, animate=False, force=True, immediate=True, x_axis=False)
