"""The line editor: the stack on one side, and the selected line's components on the other."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.dom import DOMNode

from slotline.backends.preview.live import AppView
from slotline.config import ORIGINAL
from slotline.config.model import Line
from slotline.screens import text
from slotline.screens.lines.components_pane import ComponentsPane
from slotline.screens.lines.stack_pane import StackPane
from slotline.screens.menus import line_commands, looks
from slotline.screens.menus.options import slot_table
from slotline.screens.page import Page
from slotline.screens.picker.fields import pick_field
from slotline.screens.state.store import Store
from slotline.screens.widgets.keys import act
from slotline.screens.widgets.listing import Listing
from slotline.screens.widgets.prose import Prose

_SOURCES = {"config": "your own", "built-in": "built in", "plugin": "from a plugin"}


class LinesScreen(Page):
    CSS_PATH = "page.tcss"
    AUTO_FOCUS = "#stack"
    BINDINGS = [
        act("l", "looks", "looks", "Set the theme, style and icons, or make your own", "Looks"),
        act("o", "options", "options", "Set the refresh interval, padding and row cap", "Settings"),
        act(
            "w",
            "own_stack",
            "stack own",
            "Give this harness its own stack, or share again",
            "Own stack",
        ),
        # Every screen has it, and this one says so.
        Binding("W", "project_stack", "Project stack"),
        Binding("escape", "back", "Back"),
        Binding("left", "stack", show=False),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "lines")
        self.stack = StackPane(self)
        self.components = ComponentsPane(self)
        self.sample = Prose(id="sample")

    @classmethod
    def help_sections(cls, title: str) -> dict[str, tuple[type[DOMNode], ...]]:
        return {
            f"{title}: the stack": (StackPane, cls),
            f"{title}: a line's components": (ComponentsPane,),
        }

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.stack, self.components)
        yield self.sample

    def actors(self) -> list[DOMNode]:
        return [self.stack, self.components, self]

    def show_body(self, view: AppView) -> None:
        self.store.want_examples()
        wide = self.has_class("-wide")
        self.stack.show_stack(view, samples=wide, spaced=wide and self.has_class("-tall"))
        state = self.stack.state
        line = view.config.line(state.name) if state else None
        self.components.show_line(view, line)
        self.components.empty = _instead_of_components(line)
        self.stack.empty = text.text("Loading your plugins…", text.QUIET)
        own = view.owner_of("stack")  # A folder's path needs all the room that there is.
        stack = own.title.removeprefix("the ") if own and own.folders else view.stack_name
        text.entitle(self.stack, text.cell(stack[0].upper() + stack[1:], "bold"))
        source = f" · {_SOURCES.get(line.source, line.source)}" if line else ""
        name = text.cell(line.name if line else "", "bold")
        text.entitle(self.components, name + text.cell(source, text.QUIET))
        if state:
            sample = line_commands.sample(self.store, view, state)
            self.sample.show(text.cell(f"{state.name}  ", text.QUIET) + sample)

    def tip(self, view: AppView) -> Content:
        line, state = self.components.line, self.stack.state
        if line and self.focused is self.components and line.source != "config":
            return text.text("A change makes it a line of your own, in its place.", text.QUIET)
        if state and not state.showing and self.focused is self.components:
            return text.text(
                "This line is not in the bar. In the stack, Space shows it.", text.QUIET
            )
        return text.cell(state.description if state else "", text.QUIET)

    def allows(self, action: str) -> bool:
        own = self.store.view and self.store.view.owner_of("stack")
        # Under a profile's or a project's stack, a change to the harness's would not show.
        return not (action == "own_stack" and own and own.folders) and super().allows(action)

    def label(self, action: str) -> str | None:
        own = self.store.view and self.store.view.owner_of("stack")
        if action == "project_stack":
            return (
                "Drop project stack"
                if self.store.view and self.store.view.has_project_stack
                else None
            )
        return "Share stack" if action == "own_stack" and own else super().label(action)

    def action_components(self) -> None:
        if self.components.rows:
            self.set_focus(self.components)

    def action_stack(self) -> None:
        self.set_focus(self.stack)

    async def action_back(self) -> None:
        if self.focused is self.components:
            self.action_stack()
        else:
            await self.app.run_action("open('harnesses')")

    async def action_options(self) -> None:
        await pick_field(self, slot_table)

    async def action_looks(self) -> None:
        await looks.pick_look(self)

    def action_own_stack(self) -> None:
        if view := self.store.view:
            harness, own = view.preview.harness, not view.owner_of("stack")
            summary = f"{harness.title} has {'its own' if own else 'the shared'} stack"
            self.store.edit_for(harness.id, summary, lambda lines: lines.set_own_stack(own))

    def on_listing_moved(self, event: Listing.Moved) -> None:
        if event.listing is self.stack:
            self.components.rewind()
        self.show()

    def on_components_pane_forked(self, event: ComponentsPane.Forked) -> None:
        self.stack.wanted = event.name

    async def on_stack_pane_created(self) -> None:
        self.components.rewind()
        self.show()
        self.action_components()
        await self.components.action_add()


def _instead_of_components(line: Line | None) -> Content:
    if line is None:
        return text.NOTHING
    maker = "The command that you had" if line.name == ORIGINAL else "Its connector"
    return text.text(f"{maker} draws these rows.", text.QUIET)


PAGE = LinesScreen
