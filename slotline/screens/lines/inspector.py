"""What is selected in the bar: a component with its options, or a row with its keys."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from slotline.backends.changes.catalogue import lacking
from slotline.backends.preview.editable import EditableRow
from slotline.backends.preview.live import AppView
from slotline.config.model import Item, component_name
from slotline.screens import text
from slotline.screens.menus.component_options import title_of
from slotline.screens.picker.fields import Field, shown_value
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import spelled
from slotline.screens.widgets.listing import Entry, Listing
from slotline.screens.widgets.terminal_colours import TerminalColours

_NAME_CELLS, _VALUE_CELLS = 12, 14
_ROW_KEYS = "These keys act on it, also while one of its components is selected."


class Details(Listing, TerminalColours, can_focus=False):
    """The keys stay with the bar, so this list has no cursor. A click acts on its row."""

    CLICKS_TO_CHOOSE = 0
    HAS_CURSOR = False

    def validate_virtual_size(self, size: Size) -> Size:
        # A new height would lay out and paint the whole screen at each move of the cursor.
        is_options = bool(self.rows) and isinstance(self.rows[0].key, str)
        return size.with_height(max(size.height, self.virtual_size.height * is_options))


class Inspector(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.about = Static()
        self._said = text.NOTHING
        self.details = Details(squeeze=((2, 12), (1, 12)))

    def compose(self) -> ComposeResult:
        yield self.about
        yield self.details

    def show_component(self, view: AppView, item: Item, fields: Iterable[Field]) -> None:
        component = view.config.component(item)
        said = [text.marked("warning", "There is no such component. x removes it.")]
        if component:
            slots = view.on_disk.slots.listed or [view.status]
            theirs = [*dict.fromkeys(one.slot.harness for one in slots)]
            without = lacking(component, theirs)
            reach = (
                text.cell(f"○ not in {one.title}", "$warning")
                if one in without
                else text.cell("● ", "$success") + text.cell(one.title, QUIET)
                for one in dict.fromkeys([*without, *theirs])
            )
            said = [text.cell(component.description.replace("`", "")), Content("  ").join(reach)]
        rows = [Entry(one.name, _cells(view, one)) for one in fields]
        self._show(title_of(view.config, item), text.name(component_name(item)), said, rows)

    def show_row(self, view: AppView, row: EditableRow | None, keys: Iterable[Binding]) -> None:
        rows = [
            Entry(one, (text.cell(spelled(one), text.KEY), text.cell(one.tooltip), text.NOTHING))
            for one in keys
        ]
        if row is None:
            self._show("The bar has no row", "", [], rows)
            return
        name, line = row.placement.line, view.preview.config.line(row.placement.line)
        style = view.preview.config.style_of(row.placement, view.preview.harness.id)
        about = line.description if line else "Nothing defines it; its package may be gone."
        if line and line.source == "connector":
            about = f"Its connector draws it. {about}"
        detail = f"a row, in the style {text.name(style)}" if row.line else "a row"
        self._show(
            text.row_name(name),
            detail,
            [text.cell(about or "A row of your bar."), text.cell(_ROW_KEYS, QUIET)],
            rows,
        )

    def _show(self, title: str, detail: str, said: list[Content], rows: list[Entry]) -> None:
        more = text.cell(f" · {detail}" if detail else "", QUIET)
        text.entitle(self, text.cell(title, "bold") + more)
        if not (about := text.rows(said)).is_same(self._said):
            self._said = about
            self.about.update(about, layout=False)
        self.details.show(rows, at=rows[0].key if rows else None)


def _cells(view: AppView, field: Field) -> tuple[Content, ...]:
    """In columns of a fixed width, which stand still while the cursor moves."""
    return (
        text.cell(field.name.ljust(_NAME_CELLS)),
        shown_value(view, field).truncate(_VALUE_CELLS, ellipsis=True, pad=True),
        text.cell(field.key.help, QUIET),
    )
