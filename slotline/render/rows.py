"""From a line's blueprint to its rows: each component is called, and its answer is laid out."""

from __future__ import annotations

import sys
import time

from slotline.components.base import BASIC_DEFAULTS, BUILT_IN, Segment, apply_options
from slotline.render.row.layout import Item, Row
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.config.blueprint import Blueprint, ComponentBlueprint, RowBlueprint
    from slotline.render.plugin_calls import PluginCalls
    from slotline.render.row.layout import Sections
    from slotline.render.viewport import Viewport
    from slotline.session.context import Context

_LINKABLE = ("https://", "http://", "mailto:")


class RowMaker:
    """Makes one bar's rows. What fails costs only itself, and is noted in `errors`."""

    def __init__(
        self, blueprint: Blueprint, ctx: Context, viewport: Viewport, deadline: float
    ) -> None:
        self.errors: dict[str, str] = {}
        self.seconds: dict[str, float] = {}  # What each component took.
        self.ambiguous_width = blueprint["ambiguous_width"]
        self._steps = 0  # The sections so far, in rows whose hues go on from one to the next.
        self._settle: Callable[[list[Sections]], list[Sections]] | None = None
        self._ctx = ctx
        self._viewport = viewport
        self._grounds = blueprint["grounds"].get(viewport.depth or "")
        self._plugins: PluginCalls | None = None
        if blueprint["plugins"]:
            from slotline.render import plugin_calls

            self._plugins = plugin_calls.PluginCalls(blueprint, ctx, deadline)

    def rows(self, blueprint: RowBlueprint) -> list[Row]:
        """A line's row, or a connector's rows. None that is empty."""
        if blueprint["plugin"]:
            answer = self._from_plugin(blueprint["line"], {})[: blueprint["most_rows"]]
            found = [[[[*filter(None, map(self._item, segments))]], [], []] for segments in answer]
        else:
            found = [
                [[self._section(components) for components in side] for side in blueprint["sides"]]
            ]
        rows = [self.row(sides, blueprint["style"]) for sides in found if any(map(any, sides))]
        return [row for row in rows if any(row.shown())] if self._settle else rows

    def row(self, sides: list[Sections], style: dict[str, Any] | None = None) -> Row:
        """A row in that style, or in the plain one."""
        if style is None:
            from slotline.looks.styles import STYLES

            style = vars(STYLES["plain"])
        if not style["one_way"]:
            row = Row(sides, style, self._grounds, self.ambiguous_width)
            row.settle = self._settle
            return row
        from slotline.render.row.one_way import OneWayRow

        row = OneWayRow(sides, style, self._grounds, self.ambiguous_width)
        row.settle = self._settle
        if style["continued"]:
            row.first_step = self._steps
            self._steps += sum(map(len, row.shown()))
        return row

    def item(self, component: ComponentBlueprint) -> Item | None:
        started = time.perf_counter()
        try:
            if component["plugin"]:
                rows = self._from_plugin(component["use"], component["arguments"])
                answer: Any = next((row[0] for row in rows if row), None)
            else:
                if component["use"] not in BUILT_IN:
                    __import__(component["module"])
                answer = BUILT_IN[component["use"]].draw(self._ctx, **component["arguments"])
            segment = Segment(answer) if isinstance(answer, str) else answer
            return self._item(segment, component) if segment else None
        except Exception:
            self.errors[component["name"]] = describe_exception()
            return None
        finally:
            self.seconds[component["name"]] = time.perf_counter() - started

    def _section(self, components: list[ComponentBlueprint]) -> list[Item]:
        items: list[Item] = []
        previous = leader = None
        for component in components:
            if "join" not in component["chosen"]:
                leader = None
            if item := self.item(component):
                if not component["plugin"] and BUILT_IN[component["use"]].follows == previous:
                    item.follows, leader = True, items[-1].leader or items[-1]
                    if items[-1].suffix:  # It is inside that item, so on the same background.
                        item.ground = item.ground or items[-1].ground
                item.leader, leader = leader, leader or item
                item.name = component["name"]
                items.append(item)
                previous = component["use"]
        return items

    def _item(self, segment: Segment, component: ComponentBlueprint | None = None) -> Item | None:
        """A component's item or, with no component, a connector's."""
        item = None
        if component and (
            component["chosen"] or segment.coloured or component["use"] == "separator"
        ):
            from slotline.render.row.items import dress

            depth = self._viewport.depth
            item = dress(segment, component, self._grounds, depth, self.ambiguous_width)
            if item and (item.is_tied or item.is_tight):
                from slotline.render.row.ties import settle

                self._settle = settle
        else:
            options = component["options"] if component else BASIC_DEFAULTS
            if shown := apply_options(
                segment, options, bool(component and component["low_is_bad"])
            ):
                item = Item(shown, options["priority"], alarm=shown.tone != segment.tone)
        if item and (link := item.link):
            usable = link.startswith(_LINKABLE) and link.isprintable() and len(link) < 500
            item.link = link if usable and self._viewport.links else None
        return item

    def _from_plugin(self, name: str, arguments: dict[str, Any]) -> list[list[Segment]]:
        assert self._plugins is not None
        rows, error = self._plugins.answer(name, arguments)
        if error:
            self.errors[name] = error
        return rows


def describe_exception() -> str:
    """The exception being handled, and where it was raised."""
    from slotline.text.environment import without_values

    kind, error, trace = sys.exc_info()
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = trace and f"{trace.tb_frame.f_globals.get('__name__')}, line {trace.tb_lineno}"
    said = without_values(str(error))[:200]
    return cells.clean(f"{kind.__name__ if kind else ''}: {said} ({place})")


class BarRow:
    """One row of the bar. `layout` is None for a row that another program drew."""

    def __init__(self, line: str, text: str, top: bool = False, layout: Row | None = None) -> None:
        self.line = line
        self.text = text
        self.top = top
        self.layout = layout
        self.left_out = False
        self.ambiguous_width = layout.ambiguous_width if layout else 1

    def fit(self, width: int | None, most_characters: int | None = None) -> None:
        """Make `text` no longer than that: ours is laid out again, and another's is cut."""
        if self.layout:
            self.layout.restore()
            if (text := self.layout.draw(width, most_characters)) is None:
                from slotline.render.row.narrowing import narrow

                text = narrow(self.layout, width, most_characters)
            self.text = text
        else:
            from slotline.text import ansi

            self.text = ansi.clip(self.text, width, most_characters, self.ambiguous_width)
