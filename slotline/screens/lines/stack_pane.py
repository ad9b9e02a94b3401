"""Every line, the placed ones first and in order, and the keys that place and define them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from textual.content import Content
from textual.message import Message

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config import ORIGINAL
from slotline.config.edits.rearrange import free_name
from slotline.config.model import LineState
from slotline.screens import text
from slotline.screens.harnesses import slot_text
from slotline.screens.menus import line_commands
from slotline.screens.page import Page
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.picker.questions import ask_name
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import Actor, act
from slotline.screens.widgets.listing import Entry, Listing

if TYPE_CHECKING:
    from slotline.config.edits.api import Lines


class StackPane(Actor, Listing):
    BINDINGS = [
        act("space", "toggle_line", "line toggle", "Show or hide the selected line", "Show"),
        act("enter,right", "screen.components", "line components", "Edit its components", "Edit"),
        act("n", "new", "line new", "Create a line, and add components to it", "New"),
        act("K,shift+up", "reorder('up')", "line up", "Move it up in the stack", "Up"),
        act("J,shift+down", "reorder('down')", "line down", "Move it down in the stack", "Down"),
        act("y", "style", "line style", "Give its placement a style of its own", "Style"),
        act("t", "top", "line top", "Make it the top line, or no longer", "Top"),
        act("c", "copy", "line copy", "Copy it, as a line of your own", "Copy"),
        act("m,f2", "rename", "line rename", "Rename a line of your own", "Rename"),
        act("x,delete", "delete", "line delete", "Delete a line of your own", "Delete"),
    ]

    class Created(Message):
        """A new line is there, and selected."""

    def __init__(self, page: Page) -> None:
        super().__init__(squeeze=((3, 0), (2, 6), (1, 8)), switch_column=True, id="stack")
        self.add_class("panel")
        self.page = page
        self.store = page.store
        self.wanted: str | None = None  # The line to select, once it is there.
        self._states: dict[str, LineState] = {}

    @property
    def state(self) -> LineState | None:
        return self._states.get(str(self.current))

    def show_stack(self, view: AppView, samples: bool, spaced: bool) -> None:
        self._states = {state.name: state for state in view.states}
        own = {one.line: one.style for one in view.config.placements(view.preview.harness.id)}
        rows = []
        for state in view.states:
            remarks = " ".join(filter(None, ("top" * state.top, own.get(state.name))))
            cells = (
                _switch(state),
                text.cell(state.name, "bold" if state.placed else ""),
                text.cell(remarks, "$accent"),
                line_commands.sample(self.store, view, state) if samples else text.NOTHING,
            )
            rows.append(Entry(state.name, cells))
        self.show(rows, at=self.wanted, spaced=spaced)

    def allows(self, action: str) -> bool:
        state = self.state
        if state is None:
            return False
        if state.source == "missing":
            return action in ("toggle_line", "delete", "new", "move", "page")
        made_here = state.name != ORIGINAL and state.source != "connector"
        return {
            "screen.components": made_here,
            "copy": made_here,
            "reorder": state.placed and not state.top,
            "style": state.name != ORIGINAL,
            "rename": state.source == "config",
            "delete": state.source == "config",
        }.get(action, True)

    def label(self, action: str) -> str | None:
        return "Hide" if action == "toggle_line" and self.state and self.state.showing else None

    def action_move(self, by: int) -> None:
        self.wanted = None
        super().action_move(by)

    def action_toggle_line(self) -> None:
        if state := self.state:
            line_commands.set_showing(self.store, state.name, not state.showing)

    def action_reorder(self, way: Literal["up", "down"]) -> None:
        line_commands.move(self.store, str(self.current), way)

    def action_top(self) -> None:
        if state := self.state:
            line_commands.set_top(self.store, None if state.top else state.name)

    def action_delete(self) -> None:
        name = str(self.current)
        self.store.edit(f"{name} is deleted", lambda lines: lines.delete(name))

    async def action_new(self) -> None:
        async def create(name: str) -> None:
            def change(lines: Lines) -> None:
                lines.create(name, [])
                lines.show(name)

            self.wanted = name
            self.store.edit(f"{name} is created", change)
            await self.store.catch_up()
            if self.current == name:
                self.post_message(self.Created())

        await self.page.pick(ask_name("New line", "Create", self._states, create), "Its name")

    async def action_copy(self) -> None:
        old = str(self.current)

        def copy(name: str) -> None:
            self.wanted = name
            self.store.edit(
                f"{name} is a copy of {old}", lambda lines: lines.create(name, definition)
            )

        line = self.store.view and self.store.view.config.line(old)
        definition = line.definition() if line else {}
        menu = ask_name(f"Copy {old}", "Copy", self._states, copy)
        await self.page.pick(menu, "The copy's name", free_name(old, self._states))

    async def action_rename(self) -> None:
        old = str(self.current)

        def rename(name: str) -> None:
            self.wanted = name
            self.store.edit(f"{old} is now {name}", lambda lines: lines.fork(old, name))

        await self.page.pick(
            ask_name(f"Rename {old}", "Rename", self._states, rename), "Its name", old
        )

    async def action_style(self) -> None:
        name = str(self.current)

        def choice(view: AppView, style: str | None) -> Choice:
            def restyle(lines: Lines) -> None:
                lines.restyle(name, style)

            def restyle_and_show(lines: Lines) -> None:  # A hidden line is tried in view.
                restyle(lines)
                lines.show(name)

            placed = view.config.placements(view.preview.harness.id)
            now = next((one.style for one in placed if one.line == name), None)
            summary = f"{name} is drawn in {style or 'its default style'}"
            trial = Trial(summary, view.owner_of("stack"), restyle)
            saving = line_commands.on_trial(
                self.store, style or "default", _about(view, style), trial, style == now
            )
            return saving._replace(trial=replace(trial, edit=restyle_and_show))

        def menu(typed: str) -> Offer:
            view = self.store.view
            assert view is not None
            choices = [choice(view, style) for style in (None, *view.config.styles)]
            return Offer(f"Style of {name} · {view.stack_name}", choices, typed)

        await self.page.pick(menu)


def _switch(state: LineState) -> Content:
    if state.source == "missing":
        return text.marked("warning", "gone")
    return slot_text.switch(state.showing) if state.placed else text.cell("·", QUIET)


def _about(view: AppView, style: str | None) -> Content:
    about = view.config.styles[style].description if style else "the line's own, or the bar's"
    return text.cell(about, QUIET)
