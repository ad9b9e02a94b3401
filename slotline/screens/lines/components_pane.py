"""One line's components, by side and section, and the keys that rearrange them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message

from slotline.backends.preview.live import AppView
from slotline.config import ORIGINAL
from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Edited, Spot
from slotline.config.model import SIDES, Item, Line, component_name
from slotline.screens import text
from slotline.screens.menus import components
from slotline.screens.menus.component_options import component_table, item_table
from slotline.screens.page import Page
from slotline.screens.picker.fields import pick_field
from slotline.screens.picker.questions import ask_text
from slotline.screens.picker.values import spell
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import Actor, act
from slotline.screens.widgets.listing import Entry, Listing
from slotline.system.errors import ChangedError

if TYPE_CHECKING:
    from slotline.config.edits.api import Lines


class ComponentsPane(Actor, Listing):
    BINDINGS = [
        act("a", "add", "component add", "Add components after the selected one", "Add"),
        act(
            "enter",
            "options",
            "component options",
            "Set its colours, icon, label and thresholds",
            "Options",
        ),
        act("x,delete", "remove", "component remove", "Take it out of the line", "Remove"),
        act("K,shift+up", "step(-1)", "component up", "Move it towards the left", "Up"),
        act("J,shift+down", "step(1)", "component down", "Move it towards the right", "Down"),
        act("space", "split", "component section", "Start a section here, or join two", "Split"),
        act(
            "less_than_sign,shift+left",
            "shift(-1)",
            "component side before",
            "Move it to the side before",
        ),
        act(
            "greater_than_sign,shift+right",
            "shift(1)",
            "component side after",
            "Move it to the next side",
            "Next side",
        ),
    ]

    @dataclass
    class Forked(Message):
        """An edit has replaced a line that is not the person's own with a copy of this name."""

        name: str

    def __init__(self, page: Page) -> None:
        super().__init__(squeeze=((4, 0), (3, 0), (2, 8), (1, 12)), id="components")
        self.add_class("panel")
        self.page = page
        self.store = page.store
        self.line: Line | None = None
        self._wanted: Spot | None = None

    @property
    def spot(self) -> Spot:
        return self.current if isinstance(self.current, Spot) else Spot(0)

    @property
    def item(self) -> Item | None:
        return rearrange.item_at(self.line, self.spot) if self.line and self.rows else None

    @property
    def component(self) -> str | None:
        return None if self.item is None else component_name(self.item)

    def show_line(self, view: AppView, line: Line | None) -> None:
        self.line = line
        made_here = line is not None and line.name != ORIGINAL and line.source != "connector"
        spots = [one for side in range(3) for one in rearrange.spots(line, side)] if line else []
        rows = [Entry(spot, self._cells(view, line, spot)) for spot in spots if line and made_here]
        self.show(rows, at=self._wanted)

    def rewind(self) -> None:
        self._wanted = Spot(0)

    def allows(self, action: str) -> bool:
        if action in ("add", "move", "page"):
            return bool(self.rows)
        if action == "split":
            return bool(self.spot.section or self.spot.position)
        return self.component is not None

    def label(self, action: str) -> str | None:
        return "Join" if action == "split" and not self.spot.position else None

    async def action_add(self) -> None:
        def title() -> str:
            return f"Add to {self.line.name if self.line else 'the line'} · {SIDES[self.spot.side]}"

        menu = components.component_menu(self.store, title, self._add)
        await self.page.pick(menu, "Type to search; Enter adds, and the list stays open")

    async def action_options(self) -> None:
        if self.line and isinstance(self.item, dict):
            await pick_field(self.page, partial(item_table, self.line.name, self.spot))
        elif self.component:
            await pick_field(self.page, partial(component_table, self.component))

    def action_remove(self) -> None:
        self._edit(f"{self.component} is removed", rearrange.remove)

    def action_step(self, by: int) -> None:
        self._edit(f"{self.component} is moved", partial(rearrange.step, by=by))

    def action_shift(self, by: int) -> None:
        self._edit(f"{self.component} is moved", partial(rearrange.shift, by=by))

    def action_split(self) -> None:
        done = "starts a section" if self.spot.position else "has joined the section before"
        self._edit(f"{self.component} {done}", rearrange.split_or_join)

    async def _add(self, name: str) -> None:
        if name not in components.CUSTOM:
            self._edit(f"{name} is added", partial(rearrange.add, name=name))
            return
        key, question = components.CUSTOM[name]

        def define(value: str) -> None:
            assert self.store.view is not None
            own = rearrange.free_name(name, self.store.view.config.components())
            self._edit(f"{own} is added", partial(rearrange.add, name=own), {own: {key: value}})

        await self.page.pick(ask_text(f"Add your own {name}", define), question)

    def _edit(
        self,
        summary: str,
        edit: Callable[[Line, Spot], Edited],
        defines: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        old, view = self.line, self.store.view
        if old is None or view is None or not self.rows:
            return
        new, self._wanted = edit(old, self.spot)
        if new == old:
            return
        name = old.name
        if old.source != "config":
            name = rearrange.free_name(old.name, view.config.lines())
            summary += f", in {name}: your own copy of {old.name}, which takes its place"
            self.post_message(self.Forked(name))

        def change(lines: Lines) -> None:
            if lines.file.load().line(old.name) != old:
                raise ChangedError(f"{old.name} has changed in the meantime. Try again.")
            for component, table in (defines or {}).items():
                lines.set_component(component, table)
            if name == old.name:
                lines.redefine(name, new.definition())
            else:
                lines.fork(old.name, name, new.definition())

        self.store.edit(summary, change)

    def action_move(self, by: int) -> None:
        self._wanted = None
        super().action_move(by)

    def _cells(self, view: AppView, line: Line, spot: Spot) -> tuple[Content, ...]:
        side = text.cell(SIDES[spot.side] if spot == Spot(spot.side) else "", QUIET)
        if (item := rearrange.item_at(line, spot)) is None:
            return side, text.cell("  empty", f"italic {QUIET}"), *[text.NOTHING] * 3
        last = len(line.sides[spot.side][spot.section]) - 1
        bracket = "─" if not last else {0: "╭", last: "╰"}.get(spot.position, "│")
        named = Content.assemble((f"{bracket} ", "$primary"), text.cell(component_name(item)))
        component = view.config.component(item)
        if component is None:
            return side, named, text.marked("warning", "unknown"), text.NOTHING, text.NOTHING
        chosen = component.chosen.items()
        settings = " ".join(f"{key}={spell(value)}" for key, value in chosen)
        remarks = filter(None, (text.cell(settings, "$accent"), components.gaps(view, component)))
        return (
            side,
            named,
            components.value(self.store, component.name),
            Content("  ").join(remarks),
            text.cell(component.description, QUIET),
        )
