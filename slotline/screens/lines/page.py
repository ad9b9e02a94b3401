"""The editor: the bar with a cursor on it, an inspector below, and the keys for whole rows."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from slotline.backends.preview.live import AppView
from slotline.config import ORIGINAL
from slotline.config.edits.api import Lines
from slotline.config.edits.rearrange import Spot, free_name
from slotline.screens import text
from slotline.screens.lines.bar_editor import BarEditor
from slotline.screens.lines.canvas import Cursor
from slotline.screens.lines.inspector import Inspector
from slotline.screens.menus import line_commands, looks, rows
from slotline.screens.menus.options import slot_table
from slotline.screens.page import Page
from slotline.screens.picker.fields import pick_field
from slotline.screens.picker.questions import ask_name
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import act, declared, pressing
from slotline.screens.widgets.listing import Listing


class LinesScreen(Page):
    CSS_PATH = "page.tcss"
    AUTO_FOCUS = "BarEditor"
    BINDINGS = [
        act("n", "new", "line new", "Add a row: an empty one, or a ready-made one", "New row"),
        act("h,space", "toggle_line", "line toggle", "Hide the row, or show it again", "Hide row"),
        act("K,shift+up", "reorder(-1)", "line up", "Move the row up"),
        act("J,shift+down", "reorder(1)", "line down", "Move the row down"),
        act("m,f2", "rename", "line rename", "Rename the row"),
        act("y", "style", "line style", "Give the row a style of its own"),
        act("t", "top", "line top", "Draw the row first, or put it back"),
        act("c", "copy", "line copy", "Add a copy of the row"),
        act("X,x,delete", "delete", "line delete", "Delete the row"),
        act("l", "looks", "looks", "Set the theme, style and icons, or make your own", "Looks"),
        act("o", "options", "options", "Set the refresh interval, padding and row cap", "Settings"),
        act("w", "own_stack", "stack own", "Give this harness its own stack, or share again"),
        Binding("escape", "app.open('harnesses')", "Back"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "lines")
        self.editor = BarEditor(self)
        self.inspector = Inspector()

    @classmethod
    def help_sections(cls, title: str) -> dict[str, tuple[type[DOMNode], ...]]:
        return {f"{title}: a component": (BarEditor,), f"{title}: its row, and the bar": (cls,)}

    def compose(self) -> ComposeResult:
        parts = super().compose()
        yield next(iter(parts))  # The tabs. The bar is outside the stage, which a list covers.
        yield self.editor
        yield from parts

    def compose_body(self) -> ComposeResult:
        yield self.inspector

    def actors(self) -> list[DOMNode]:
        return [self.editor, self]

    @property
    def _row_name(self) -> str:
        return self.editor.row.placement.line if self.editor.row else ""

    def show_body(self, view: AppView) -> None:
        editor = self.editor
        editor.show(view)
        self.preview.set_class(self.store.width is not None, "-narrowed")
        text.entitle(editor, _title(view))
        if (hint := self._own_stack_hint(view)).markup != editor.border_subtitle:
            editor.border_subtitle = hint
        if view.request.trial:  # A list covers the inspector.
            return
        if editor.item is not None:
            self.inspector.show_component(view, editor.item, editor.table(view)[1])
        else:
            keys = [*declared(BarEditor)][:1] * bool(editor.line)
            keys += [one for one in declared(LinesScreen) if str(one.id).startswith("line ")]
            usable = (one for one in keys if self.allows(one.action.partition("(")[0]))
            self.inspector.show_row(view, editor.row, usable)

    def _own_stack_hint(self, view: AppView) -> Content:
        title = view.preview.harness.title
        does = "shares the bar again" if view.owner_of("stack") else f"gives {title} its own bar"
        hints = {"v": "next harness"} if self.allows("next_harness") else {}
        hints |= {"w": does} if self.allows("own_stack") else {"W": "shares the bar again"}
        return Content("").join(
            pressing(text.hint(" ", key, f" {said} "), key) for key, said in hints.items()
        )

    def tip(self, view: AppView) -> Content:
        row, spot = self.editor.row, self.editor.cursor.spot
        if row and spot and spot in row.absent:
            return text.text(f"┈ {row.absent[spot]}", QUIET)
        return Content.assemble(
            text.hint("", "Arrows", " or a click select. "),
            text.hint("", "Shift+arrows", " or a drag move what is selected."),
        )

    def allows(self, action: str) -> bool:
        view, row, name = self.store.view, self.editor.row, self._row_name
        if action in ("rename", "copy"):
            return self.editor.line is not None
        if action in ("toggle_line", "delete"):
            return row is not None and (action, name) != ("delete", ORIGINAL)
        if view and action in ("reorder", "style", "top"):
            never = {"reorder": row and row.is_top, "style": name == ORIGINAL}
            return bool(row and view.config.line(name)) and not never.get(action)
        if view and action == "own_stack":
            # Under a profile's or a project's stack, a change to the harness's would not show.
            return not ((own := view.owner_of("stack")) and own.folders)
        return super().allows(action)

    def label(self, action: str) -> str | None:
        if action == "toggle_line" and self.editor.row and self.editor.row.placement.hidden:
            return "Show row"
        return super().label(action)

    async def action_new(self) -> None:
        editor = self.editor
        ours = [row for row in editor.rows if row.line and not row.placement.hidden]
        like = editor.row if editor.row in ours else ours[-1] if ours else None

        async def create(name: str) -> None:
            placement = like.placement if like else None
            self._add_row(name, lambda lines: rows.create_row(lines, name, placement))
            await self.store.catch_up()
            if self._row_name == name:
                await editor.action_add()

        def place(name: str) -> None:
            self._add_row(name, lambda lines: lines.show(name))

        menu = rows.new_row_menu(self.store, create, place)
        await self.pick(menu, "Enter adds an empty row; or type its name, or choose one")

    def action_toggle_line(self) -> None:
        if row := self.editor.row:
            line_commands.set_showing(self.store, self._row_name, row.placement.hidden)

    def action_reorder(self, by: int) -> None:
        self.editor.move_row(self.editor.cursor.row + by)

    def action_top(self) -> None:
        line_commands.set_top(self.store, self._row_name if self.allows("reorder") else None)

    def action_delete(self) -> None:
        name, line = self._row_name, self.editor.line
        is_own = line is not None and line.source == "config"
        summary = f"The row {text.row_name(name)} is deleted"
        self.store.edit(summary, lambda lines: (lines.delete if is_own else lines.take_out)(name))

    async def action_style(self) -> None:
        await self.pick(rows.style_menu(self.store, self._row_name))

    async def action_copy(self) -> None:
        assert self.editor.line and self.store.view
        definition, taken = self.editor.line.definition(), self.store.view.config.lines()

        def copy(name: str) -> None:
            def change(lines: Lines) -> None:
                lines.create(name, definition)
                lines.show(name)

            self._add_row(name, change)

        menu = ask_name(f"Copy {text.row_name(self._row_name)}", "Copy", taken, copy)
        await self.pick(menu, "The copy's name", text.row_name(free_name(self._row_name, taken)))

    async def action_rename(self) -> None:
        assert self.store.view
        old, shown = self._row_name, text.row_name(self._row_name)

        def rename(name: str) -> None:
            summary = f"The row {shown} is now {text.row_name(name)}"
            self.store.edit(summary, lambda lines: lines.fork(old, name))

        menu = ask_name(f"Rename {shown}", "Rename", self.store.view.config.lines(), rename)
        await self.pick(menu, "Its name", shown)

    async def action_options(self) -> None:
        await pick_field(self, slot_table)

    async def action_looks(self) -> None:
        await looks.pick_look(self)

    def action_own_stack(self) -> None:
        if view := self.store.view:
            line_commands.set_own_stack(self.store, view.status, not view.owner_of("stack"))

    async def on_listing_moved(self, event: Listing.Moved) -> None:
        """A click in the inspector: on one of a row's keys, or on a component's option."""
        if isinstance(event.key, Binding):
            await self.perform(str(event.key.id))
        else:
            await self.editor.action_options(str(event.key))
            if self.picker:
                await self.picker.action_choose()

    def _add_row(self, name: str, change: Callable[[Lines], object]) -> None:
        def once_placed() -> Cursor | None:
            index = self.editor.index_of(name)
            return None if index is None else Cursor(index, Spot(0))

        self.editor.follow(once_placed)
        self.store.edit(f"The row {text.row_name(name)} is added", change)


def _title(view: AppView) -> Content:
    own = view.owner_of("stack")
    whose = "shared by every harness"
    if own:
        whose = own.title.removeprefix("the ") if own.folders else f"{own.title}'s own"
    as_in = f" · as in {view.preview.harness.title}" * (not own or bool(own.folders))
    return Content.assemble((" Your bar", "bold"), text.cell(f" · {whose}{as_in} ", QUIET))


PAGE = LinesScreen
