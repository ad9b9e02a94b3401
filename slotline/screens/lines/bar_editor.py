"""The keys that add, move, remove and edit the component under the cursor."""

from collections.abc import Callable
from functools import partial

from slotline.config.edits import matching, rearrange
from slotline.config.edits.api import Lines
from slotline.config.edits.rearrange import Edited, Spot
from slotline.config.model import Item, Line, component_name
from slotline.screens import text
from slotline.screens.lines.canvas import Canvas, Cursor, Drop
from slotline.screens.menus import components, line_commands
from slotline.screens.menus.component_options import component_table, item_table, title_of
from slotline.screens.page import Page
from slotline.screens.picker.fields import Table, pick_field
from slotline.screens.picker.offer import Choice
from slotline.screens.picker.questions import ask_text
from slotline.screens.state.store import Notice
from slotline.screens.widgets.keys import Actor, act


class BarEditor(Actor, Canvas):
    # While a row's name is selected these are off, and the same keys reach the screen's own.
    BINDINGS = [
        act("a", "add", "component add", "Add components after the selected one", "Add"),
        act("enter", "options", "component options", "Set its colours, icon and label", "Edit"),
        act("x,delete", "remove", "component remove", "Take it out of the row", "Remove"),
        act("shift+left", "step(-1)", "component left", "Move it to the left"),
        act("shift+right", "step(1)", "component right", "Move it to the right"),
        act("shift+up", "carry(-1)", "component up", "Move it to the row above"),
        act("shift+down", "carry(1)", "component down", "Move it to the row below"),
        act("less_than_sign", "shift(-1)", "component side before", "Move it to the side before"),
        act("greater_than_sign", "shift(1)", "component side after", "Move it to the next side"),
        act(
            "space", "split", "component section", "Join it to the one before, or part them", "Join"
        ),
    ]

    def __init__(self, page: Page) -> None:
        super().__init__(page.store)
        self.page = page

    @property
    def line(self) -> Line | None:
        return self.row.line if self.row else None

    @property
    def item(self) -> Item | None:
        row, spot = self.row, self.cursor.spot
        if row and row.line and spot and spot in row.cells:
            return rearrange.item_at(row.line, spot)
        return None

    @property
    def table(self) -> Table:
        assert self.line and self.cursor.spot and self.store.view
        placed = self.store.view.preview.config.placements(self.store.view.preview.harness.id)
        return partial(
            item_table, [one.line for one in placed].index(self.line.name), self.cursor.spot
        )

    def allows(self, action: str) -> bool:
        if action in ("along", "across"):
            return True
        return (self.line if action == "add" else self.item) is not None

    def label(self, action: str) -> str | None:
        spot = self.cursor.spot
        if action == "split" and spot:
            return "Part" if spot.position else "Join" if spot.section else ""
        return None

    async def action_add(self) -> None:
        def title() -> str:
            return f"Add to {text.row_name(self.line.name) if self.line else 'the row'}"

        menu = components.component_menu(self.store, title, self._add)
        await self.page.pick(menu, "Type to search; Enter adds, and the list stays open")

    async def action_options(self, at: str | None = None) -> None:
        name = component_name(self.item or "")
        everywhere = Choice(
            "everywhere",
            run=partial(pick_field, self.page, partial(component_table, name)),
            extra=text.cell("Change it in every row that has it", text.QUIET),
            stays=True,
        )
        await pick_field(self.page, self.table, at, [everywhere])

    def action_remove(self) -> None:
        self._edit("is removed", rearrange.remove)

    def action_step(self, by: int) -> None:
        self._edit("is moved", partial(rearrange.step, by=by))

    def action_shift(self, by: int) -> None:
        self._edit("is moved", partial(rearrange.shift, by=by))

    def action_split(self) -> None:
        parts = self.cursor.spot and self.cursor.spot.position
        self._edit(
            f"is {'parted from' if parts else 'joined to'} the one before", rearrange.split_or_join
        )

    def action_carry(self, by: int) -> None:
        assert self.row and self.cursor.spot
        further = range(self.cursor.row + by, len(self.rows) if by > 0 else -1, by)
        index = next((at for at in further if self.rows[at].line), None)
        if index is None:
            self.store.say(Notice("There is no row to move it to. n adds one.", "warning"))
            return
        drop = self.drop_at(index, self.row.cells[self.cursor.spot].start)
        goal, side = self.rows[index].line, self.cursor.spot.side
        if goal and drop.spot.side != side:  # It keeps to its side.
            drop = drop._replace(spot=rearrange.spots(goal, side)[-1], after=True)
        self.dropped(drop)

    def dropped(self, drop: Drop) -> None:
        source, spot, goal = self.line, self.cursor.spot, self.rows[drop.row].line
        if self.row and spot is None and drop.row != self.cursor.row:
            self.move_row(drop.row)
        if source is None or spot is None or goal is None or (item := self.item) is None:
            return
        if goal is source:
            self._edit("is moved", partial(rearrange.move, goal=drop.spot, after=drop.after))
            return
        new, landed = rearrange.insert(goal, drop.spot, item, drop.after)
        changes = [(source, rearrange.remove(source, spot)[0]), (goal, new)]
        self._save(f"{self._title(item)} is moved", Cursor(drop.row, landed), changes)

    def move_row(self, to: int) -> None:
        """Put the cursor's row in the place of the row with that index."""
        if (view := self.store.view) and self.row and 0 <= to < len(self.rows):
            harness = view.preview.harness.id
            placed = view.config.placements(harness)
            place = [one.line for one in placed].index(self.rows[to].placement.line)
            place -= view.config.arrangement(harness).top is not None
            line_commands.move(self.store, self.row.placement.line, max(place, 0))

    async def _add(self, name: str) -> None:
        def add(item: Item) -> None:
            if view := self.store.view:
                self._edit("is added", partial(matching.add_matching, view.config, item=item), item)

        if name not in components.CUSTOM:
            add(name)
            return
        key, question = components.CUSTOM[name]
        more = {"keep_colors": True} if name == "command" else {}
        menu = ask_text(f"Add your own {name}", lambda value: add({key: value, **more}))
        await self.page.pick(menu, question)

    def _title(self, item: Item) -> str:
        return title_of(self.store.view.config, item) if self.store.view else ""

    def _edit(
        self, done: str, edit: Callable[[Line, Spot], Edited], item: Item | None = None
    ) -> None:
        if old := self.line:
            new, spot = edit(old, self.cursor.spot or rearrange.spots(old, 0)[-1])
            if new != old:
                summary = f"{self._title(item or self.item or '')} {done}"
                self._save(summary, Cursor(self.cursor.row, spot), [(old, new)])

    def _save(self, summary: str, then: Cursor, changes: list[tuple[Line, Line]]) -> None:
        """`then` is where the cursor goes, in the last of the changed lines."""

        def change(lines: Lines) -> None:
            for old, new in changes:
                lines.rewrite(old, new)

        def once_saved() -> Cursor | None:
            line = self.rows[then.row].line if then.row < len(self.rows) else None
            return then if line and line.sides == changes[-1][1].sides else None

        self.follow(once_saved)
        self.store.edit(summary, change)
