"""The bar with a cursor on it. Each row has its name before it, and a rule for marks below it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from slotline.backends.preview.editable import EditableRow, editable_rows
from slotline.backends.preview.live import AppView
from slotline.config import ORIGINAL
from slotline.config.edits.rearrange import Spot
from slotline.looks.themes import Theme
from slotline.render.output import plain
from slotline.screens import text
from slotline.screens.state.store import Store
from slotline.screens.widgets.terminal_colours import TerminalColours
from slotline.text.spans import Span

_NAME_CELLS = range(8, 13)
_MARGIN = 2  # At each end of a row, for the sign that it goes on.
_NEAR = 4  # A drop that is further from every component may go to an empty side.


class Cursor(NamedTuple):
    """A component of the row with that index or, with no `spot`, the row itself."""

    row: int = 0
    spot: Spot | None = None


class Drop(NamedTuple):
    """Where a component would land: beside `spot`, or on its side if that is empty."""

    row: int
    spot: Spot
    after: bool
    column: int


class Canvas(ScrollView, TerminalColours, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "along(-1)", show=False),
        Binding("right", "along(1)", show=False),
        Binding("home", "along(-9999)", show=False),
        Binding("end", "along(9999)", show=False),
        Binding("up,k", "across(-1)", show=False),
        Binding("down,j", "across(1)", show=False),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.rows: list[EditableRow] = []
        self.cursor = Cursor(0, Spot(0))
        self._row_name: str | None = None  # Of the cursor's row, which it stays with.
        self._awaited: Callable[[], Cursor | None] | None = None
        self._column: int | None = 0  # That which up and down keep to. None is the rows' names.
        self._gutter = self._room = self._shift = 0
        self._drawn_from: tuple[AppView | None, int] = (None, 0)
        self._strips: list[Strip] = []
        self._held: Offset | None = None
        self._drop: Drop | None = None

    @property
    def row(self) -> EditableRow | None:
        return self.rows[min(self.cursor.row, len(self.rows) - 1)] if self.rows else None

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.store.publish())

    def index_of(self, name: str | None) -> int | None:
        return next((at for at, row in enumerate(self.rows) if row.placement.line == name), None)

    def follow(self, find: Callable[[], Cursor | None]) -> None:
        """Go where `find` says, as soon as the change that is being saved lets it say."""
        self._awaited = find

    def show(self, view: AppView) -> None:
        width = self.app.size.width - 1  # Less the scroll bar.
        if self._drawn_from[0] is not view or self._drawn_from[1] != width:
            self._drawn_from = view, width
            placed = view.preview.config.placements(view.preview.harness.id)
            longest = max(len(text.row_name(one.line)) for one in placed)
            self._gutter = min(max(longest, _NAME_CELLS[0]), _NAME_CELLS[-1]) + 4
            self._room = max(width - self._gutter - 2 * _MARGIN, 1)
            self.rows = editable_rows(view, self._room)
        if view.request.trial is None:  # A bar that is only tried must not lead the cursor away.
            self._place_cursor()
        self._paint(view)

    def _place_cursor(self) -> None:
        if self._awaited and (found := self._awaited()):
            self._select(found)
        index = self.index_of(self._row_name)
        self.cursor = self.cursor._replace(row=self.cursor.row if index is None else index)
        spot, spots = self.cursor.spot, sorted(self.row.cells) if self.row else []
        if spot and spot not in spots:
            spot = next((one for one in spots if one > spot), spots[-1] if spots else None)
        self.cursor = Cursor(max(min(self.cursor.row, len(self.rows) - 1), 0), spot)
        self._row_name = self.row.placement.line if self.row else None

    def _select(self, cursor: Cursor, keeps_column: bool = False) -> None:
        row = self.rows[cursor.row]
        self.cursor, self._row_name, self._awaited = cursor, row.placement.line, None
        if not keeps_column:
            cells = row.cells.get(cursor.spot) if cursor.spot else None
            self._column = (cells.start + cells.stop) // 2 if cells else None

    def action_along(self, by: int) -> None:
        if self.row:
            stops = [None, *self.row.cells]
            at = stops.index(self.cursor.spot) + by if self.cursor.spot in stops else 0
            self._select(Cursor(self.cursor.row, stops[max(min(at, len(stops) - 1), 0)]))
            self.store.publish()

    def action_across(self, by: int) -> None:
        if 0 <= (index := self.cursor.row + by) < len(self.rows):
            spot = None if self._column is None else _nearest(self.rows[index], self._column)
            self._select(Cursor(index, spot), keeps_column=True)
            self.store.publish()

    # The mouse

    def drop_at(self, index: int, column: int) -> Drop:
        row, side = self.rows[index], max(min(column * 3 // self._room, 2), 0)
        spot = _nearest(row, column)
        is_far = spot is None or _distance(row.cells[spot], column) > _NEAR
        if spot is None or (is_far and row.line and not row.line.sides[side]):
            return Drop(index, Spot(side), True, (self._room - 1) * side // 2)
        cells = row.cells[spot]
        after = 2 * column >= cells.start + cells.stop
        return Drop(index, spot, after, cells.stop if after else cells.start - 1)

    def dropped(self, drop: Drop) -> None:
        """What is selected has been dragged there."""
        raise NotImplementedError

    def _under(self, event: events.MouseEvent) -> tuple[int, int]:
        """The index of the row under the mouse, and the column in that row."""
        x, y = event.screen_offset - self.content_region.offset
        index = max(y + self.scroll_offset.y - 1, 0) // 2
        return index, x - self._gutter - _MARGIN + self._shift * (index == self.cursor.row)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        index, column = self._under(event)
        if index < len(self.rows) and self.scrollable_content_region.contains_point(
            event.screen_offset
        ):
            on_name = event.screen_x - self.content_region.x < self._gutter
            self._select(Cursor(index, None if on_name else _nearest(self.rows[index], column)))
            self._held = event.screen_offset
            self.capture_mouse()
            self.store.notice = None
            self.store.publish()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and self.rows and (self._drop or event.screen_offset != self._held):
            index, column = self._under(event)
            self._drop = self.drop_at(min(index, len(self.rows) - 1), column)
            self.store.publish()

    def on_mouse_up(self) -> None:
        drop, self._drop, self._held = self._drop, None, None
        self.release_mouse()
        if drop:
            self.dropped(drop)
            self.store.publish()

    def on_click(self, event: events.Click) -> None:
        if not self.content_region.contains_point(event.screen_offset):  # The frame names keys.
            if key := event.style.meta.get("key"):
                self.app.simulate_key(key)
        elif self._under(event)[0] >= len(self.rows):
            self.app.simulate_key("n")
        elif event.chain == 2:
            self.app.simulate_key("enter")

    # Drawing

    def _paint(self, view: AppView) -> None:
        look, ground = self.app.current_theme, text.ground(view.theme)
        quiet, marking = Style(color=look.variables["quiet"]), Style(color=look.accent, bold=True)
        faint, mark = ground + Style(dim=True), ground + marking

        def line(name: str, style: Style, body: Strip, shift: int = 0, cut: bool = False) -> Strip:
            label = Strip([Segment(" "), Segment(f" {name} " if name else "", style)])
            more = cut and body.cell_length > shift + self._room
            return Strip(
                [
                    *label.adjust_cell_length(self._gutter),
                    Segment("‹ " if cut and shift else "  ", mark),
                    *body.crop_extend(shift, shift + self._room, ground),
                    Segment(" › " if more else "   ", mark),
                ]
            )

        strips = [line("", quiet, Strip([]))]
        for index, row in enumerate(self.rows):
            here, drop = index == self.cursor.row, self._drop
            cells = row.cells.get(self.cursor.spot) if here and self.cursor.spot else None
            shift = self._scrolled_to(cells, row) if here else 0
            body = _painted(tuple(row.spans), view.theme, self.app.console)
            if row.placement.hidden or not row.spans:
                said = plain.encode(row.spans) or _instead_of_spans(row)
                body = Strip([Segment(said, faint + Style(italic=True))])
            name = text.cell(text.row_name(row.placement.line))
            label = name.truncate(self._gutter - 4, ellipsis=True).plain
            style = marking + Style(reverse=not cells) if here else quiet
            strips.append(line(label, style, body, shift, cut=True))

            remark, style = row.remark, quiet + Style(italic=True)
            marks = {x: Segment("┈", faint) for spot in row.absent for x in row.cells[spot]}
            marks |= dict.fromkeys(cells or (), Segment("▀", mark))
            if drop and drop.row == index and not self.cursor.spot:
                remark, style = "▲ here", marking
            elif drop and drop.row == index and row.line:
                marks[max(drop.column, 0)] = Segment("▲", ground + Style(bold=True))
            rule = [marks.get(x, Segment(" ", ground)) for x in range(max(marks, default=0) + 1)]
            strips.append(line(remark, style, Strip(rule).simplify(), shift))
        strips.append(line("+", quiet, Strip([Segment("n", mark), Segment(" adds a row", faint)])))
        if strips != self._strips:
            grows, self._strips = len(strips) != len(self._strips), strips
            self.refresh()
            if grows:
                self.virtual_size = Size(0, len(strips))
                self.styles.height = len(strips) + 2
            self.on_resize()

    def _scrolled_to(self, cells: range | None, row: EditableRow) -> int:
        """How far the cursor's row is moved to the left, so that `cells` are in view."""
        if self._held is None:  # It must not slide away under the mouse.
            beyond = max(sum(span[1] for span in row.spans) - self._room, 0)
            shift = max(self._shift, cells.stop + _NEAR - self._room) if cells else 0
            self._shift = max(min(shift, beyond, cells.start - _NEAR if cells else 0), 0)
        return self._shift

    def on_resize(self) -> None:
        region = Region(0, 2 * self.cursor.row, 1, 4)
        self.scroll_to_region(region, animate=False, force=True, immediate=True, x_axis=False)

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.size.width
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(width).apply_style(self.rich_style)


@lru_cache(maxsize=64)
def _painted(spans: tuple[Span, ...], theme: Theme, console: Console) -> Strip:
    return Strip(text.painted(spans, theme).render(console))


def _distance(cells: range, column: int) -> int:
    return max(cells.start - column, column - cells.stop + 1, 0)


def _nearest(row: EditableRow, column: int) -> Spot | None:
    # Of two that have the column, the shorter is inside the other's suffix.
    cells = row.cells
    return min(cells, key=lambda at: (_distance(cells[at], column), len(cells[at])), default=None)


def _instead_of_spans(row: EditableRow) -> str:
    if row.line:
        return "empty: a adds a component"
    if row.placement.line == ORIGINAL:
        return "the status line that you had before"
    return "nothing to show"
