"""What the screens share: the tabs, the preview, the notice, the keys, and the picker."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.dom import DOMNode
from textual.events import ScreenResume
from textual.screen import Screen
from textual.widget import Widget

from slotline.backends.preview.live import AppView
from slotline.backends.preview.samples import SCENARIOS
from slotline.screens import text
from slotline.screens.pages import PAGES, PageEntry
from slotline.screens.state.store import Store
from slotline.screens.widgets.keys import Actor, KeyBar, act, declared
from slotline.screens.widgets.preview import PreviewPane
from slotline.screens.widgets.prose import Prose
from slotline.screens.widgets.tabs import Tabs

if TYPE_CHECKING:
    from slotline.screens.picker.offer import Menu
    from slotline.screens.picker.widget import Picker

WIDE, TALL = 130, 34
_WIDTH_STEP = 10


def _leading_to(page: PageEntry) -> Binding:
    keys = f"{page.number},{page.letter}".rstrip(",")
    return act(keys, f"app.open({page.name!r})", page.command, page.does)


class Page(Screen[None], Actor):
    BINDINGS = [
        *map(_leading_to, PAGES),
        act("P", "presets", "presets", "Choose one of the ready-made bars", "Presets"),
        act("u", "undo", "undo", "Undo the last change, to the bar or to a slot", "Undo"),
        act("U", "redo", "redo", "Redo what was undone", "Redo"),
        act("s", "scenario", "preview scenario", "Preview the next scenario", "Scenario"),
        act(
            "left_square_bracket", "width(-1)", "preview narrower", "Narrow the preview", "Narrower"
        ),
        act("right_square_bracket", "width(1)", "preview wider", "Widen it again", "Wider"),
        act("v", "next_harness", "preview next", "Preview the next harness", "Next harness"),
        act("r", "run_original", "preview run", "Run the old line for the preview"),
        act("p", "plain", "style plain", "Draw the bar in any font, or go back"),
        act(
            "W", "project_stack", "stack project", "Give this project its own stack, or share again"
        ),
        act("E", "edit_config", "config edit", "Open config.toml in your editor"),
        act("L", "app.toggle_dark", "light or dark", "Switch the app between light and dark"),
        act("colon,ctrl+p", "palette", "palette", "Open the palette", "Palette"),
        act("question_mark", "app.help", "help", "List every key", "Help"),
        act("q", "app.quit", "quit", "Quit; every change is saved already", "Quit"),
    ]

    def __init__(self, store: Store, id: str) -> None:
        super().__init__(id=id)
        self.store = store
        self.preview = PreviewPane()
        self.notice = Prose(id="notice")
        self.picker: Picker | None = None
        self._stage = Container(id="stage")
        self._keys = KeyBar(general=Page)
        self._focus_before: Widget | None = None
        self._fit(restyle=False)

    @classmethod
    def help_sections(cls, title: str) -> dict[str, tuple[type[DOMNode], ...]]:
        """By heading, the classes whose keys the help lists for this screen."""
        return {title: (cls,)}

    @property
    def picking(self) -> bool:
        return self.picker is not None and self.picker.is_open

    def compose(self) -> ComposeResult:
        yield Tabs(self.store.live_preview.project)
        with self._stage, Container(id="body"):
            yield from self.compose_body()
        yield self.preview
        yield self.notice
        yield self._keys

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def show_body(self, view: AppView) -> None:
        raise NotImplementedError

    def actors(self) -> list[DOMNode]:
        """The nodes whose actions the palette offers."""
        return [self]

    def tip(self, view: AppView) -> Content:
        """The text to show while there is no notice."""
        return text.NOTHING

    def on_mount(self) -> None:
        self.store.changed.subscribe(self, self._show_unless_covered, immediate=True)
        self.show()

    def _show_unless_covered(self, _: None) -> None:
        # A change to a covered page has Textual paint the whole of the one above it again.
        if [one for one in self.app.screen_stack if isinstance(one, Page)][-1:] == [self]:
            self.show()

    def on_screen_resume(self, event: ScreenResume) -> None:
        if not self.stack_updates:  # Each widget has only just been styled, as it was mounted.
            event.refresh_styles = False
        else:
            self.show()

    def on_resize(self) -> None:
        self._fit()
        self.show()

    def on_descendant_focus(self) -> None:
        if self.picker and self.picking and self.focused not in (None, self.picker.field):
            self._focus_before = self.focused  # A click beside the picker.
            self.picker.action_close()
        self.show()

    def show(self) -> None:
        view, notice = self.store.view, self.store.notice
        if not self.app.is_running:
            return
        if view is None:
            waiting = text.text("Reading your settings…", text.QUIET)
            self.notice.show(text.marked(notice.level, notice.text) if notice else waiting)
            return
        self.preview.show(self.store, view, airy=self.has_class("-tall"), steady=self.picking)
        self.show_body(view)
        tip = self.tip(view)
        if self.picker and self.picking:
            self.picker.show()
            tip = text.cell(choice.about if (choice := self.picker.highlighted) else "", text.QUIET)
        self.notice.show(text.marked(notice.level, notice.text) if notice else tip)
        self._keys.call_later(self._keys.show)

    async def pick(self, menu: Menu, placeholder: str = "Type to search", typed: str = "") -> None:
        if self.picker is None:
            from slotline.screens.picker.widget import Picker

            # Not among the app's stylesheets, which the first frame waits for.
            self.app.stylesheet.read(Path(__file__).parent / "picker" / "widget.tcss")
            picker = Picker(self.store)
            await self._stage.mount(picker)
            self.picker = picker
        if not self._stage.has_class("-picking"):
            self._focus_before = self.focused
        self._stage.add_class("-picking")
        self.picker.open(menu, placeholder, typed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.picking and self.store.view is not None and self.allows(action)

    def allows(self, action: str) -> bool:
        view = self.store.view
        if action == "run_original":
            return bool(view and view.original)
        if action == "next_harness":
            return bool(view and len(view.on_disk.slots.listed) > 1)
        return True

    def label(self, action: str) -> str | None:
        store = self.store
        idle = {
            "presets": True,  # Only the first screen has room for it.
            "undo": not store.steps[0],
            "redo": not store.steps[1],
            "width(1)": store.width is None,
        }
        return "" if idle.get(action) else None

    async def action_palette(self, typed: str = "") -> None:
        from slotline.screens.menus.palette import Palette

        # The first screen's actions are on the previewed slot, so they hold on every screen.
        actors = [*self.actors(), self.app.screen_stack[0]]
        await self.pick(Palette(self.store, actors), "Type a command; Tab completes it", typed)
        if self.picker:  # What is typed next narrows the command, and does not replace it.
            self.picker.field.cursor_position = len(typed)

    async def action_presets(self, typed: str = "") -> None:
        from slotline.screens.menus.presets import PresetMenu

        await self.pick(
            PresetMenu(self.store), "Type to search; the preview shows each whole", typed
        )

    async def perform(self, command: str) -> None:
        """Run the action that the palette knows by that name."""
        for node in self.actors():
            for binding in declared(type(node)):
                if binding.id == command:
                    await self.app.run_action(binding.action, node)

    def action_undo(self) -> None:
        self.store.undo()

    def action_redo(self) -> None:
        self.store.undo(redo=True)

    def action_scenario(self) -> None:
        order = (None, *SCENARIOS, None)
        self.store.see(scenario=order[order.index(self.store.request.scenario) + 1])

    def action_width(self, by: int) -> None:
        columns = self.store.request.columns
        steps = columns // _WIDTH_STEP + 1 if by > 0 else (columns - 1) // _WIDTH_STEP
        self.store.narrow(steps * _WIDTH_STEP)

    def action_next_harness(self) -> None:
        if view := self.store.view:
            paths = [one.slot.path for one in view.on_disk.slots.listed]
            self.store.see(slot=paths[(paths.index(view.status.slot.path) + 1) % len(paths)])

    def action_project_stack(self) -> None:
        if view := self.store.view:
            target, own = view.this_project, not view.has_project_stack
            folder = target.folders[-1][1]
            has = "its own stack" if own else "no stack of its own"
            summary = f"The project {folder} has {has}"
            self.store.edit_for(target, summary, lambda lines: lines.set_own_stack(own))

    async def action_edit_config(self) -> None:
        from slotline.screens.actions.editor import open_config

        await open_config(self.store)

    def action_run_original(self) -> None:
        if self.store.view:
            self.store.originals.run(self.store.view)
            self.store.publish()

    def action_plain(self) -> None:
        from slotline.screens.actions.plain import switch_plain

        switch_plain(self.store)

    def on_picker_closed(self) -> None:
        if not self.picking:
            self._stage.remove_class("-picking")
            self.set_focus(self._focus_before)
            self.show()

    def _fit(self, restyle: bool = True) -> None:
        # Textual's breakpoints come only with the first resize, which costs a second layout.
        width, height = self.store.app.size
        self.set_class(width >= WIDE, "-wide", update=restyle)
        self.set_class(height >= TALL, "-tall", update=restyle)
