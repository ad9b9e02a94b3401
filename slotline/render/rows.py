"""From a line's blueprint to its rows: each component is called, and its answer is laid out."""

from __future__ import annotations

import sys
import time

from slotline.components.base import BUILT_IN, Segment
from slotline.render.output.ansi import encode
from slotline.render.row.items import make_item, visible
from slotline.render.row.layout import CRITICAL, WARNING, Layout
from slotline.render.segments import segment_of
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.config.blueprint import Blueprint, ComponentBlueprint, LineBlueprint
    from slotline.render.row.items import Item, Sections
    from slotline.render.segments import Segments
    from slotline.render.viewport import Viewport
    from slotline.session.context import Context
    from slotline.text.spans import Span

_LINKABLE = ("https://", "http://", "mailto:")


class Row:
    """One row of the bar. Ours has a `layout`, and another program's has what that `printed`."""

    left_out = False

    def __init__(
        self, line: str, top: bool, layout: Layout | None, printed: str = "", ambiguous: int = 1
    ) -> None:
        self.line = line
        self.top = top
        self.layout = layout
        self.printed = printed
        self._ambiguous = layout.ambiguous_width if layout else ambiguous
        self._spans: list[Span] | None = None

    @property
    def spans(self) -> list[Span]:
        if self._spans is None:
            from slotline.text import ansi

            self._spans = ansi.spans(self.printed, ambiguous=self._ambiguous)
        return self._spans

    @property
    def text(self) -> str:
        """The row with escapes. Another program's are passed on as it wrote them."""
        return encode(self.spans) if self.layout else self.printed

    def width(self) -> int:
        return cells.width("".join([span[0] for span in self.spans]), self._ambiguous)

    def fit(self, width: int | None, most_characters: int | None = None) -> None:
        """Make it no longer than that: ours is laid out afresh, and another's is cut."""
        if self.layout:
            self.layout.has_icons = True
            for item in self.layout.items():
                item.text = item.full
            self._spans = self.layout.draw(width, most_characters)
            if self._spans is None:
                from slotline.render.row.narrowing import narrow

                self._spans = narrow(self.layout, width, most_characters)
            return
        from slotline.text import ansi

        cut = ansi.clip(self.printed, width, most_characters, self._ambiguous)
        if cut != self.printed:
            self.printed, self._spans = cut, None

    def append(self, other: Row) -> None:
        """Take in another row, two cells further on. After that it can only be cut."""
        gap: list[Span] = [("  ", 2, (), None, None)] if self.spans and other.spans else []
        self.printed = "  ".join(filter(None, (self.text, other.text)))
        self.layout, self._spans = None, self.spans + gap + other.spans


class LineDrawer:
    """Makes the rows of one bar's lines. What fails costs only itself, and is noted in `errors`."""

    def __init__(
        self, blueprint: Blueprint, ctx: Context, viewport: Viewport, deadline: float
    ) -> None:
        self.segments: Segments = {}  # Those of the components that have been called already.
        self.errors: dict[str, str] = {}
        self.seconds: dict[str, float] = {}  # What each component took.
        self.ambiguous_width = blueprint["ambiguous_width"]
        self._steps = 0  # The sections so far, in rows whose hues go on from one to the next.
        self._ctx = ctx
        self._viewport = viewport
        self._grounds = blueprint["grounds"].get(viewport.depth or "", [])
        if blueprint["plugins"]:
            from slotline.render import plugin_calls

            self._plugins = plugin_calls.PluginCalls(blueprint, ctx, deadline)

    def rows(self, line: LineBlueprint) -> list[Row]:
        """A line's row, or a connector's rows. None that is empty."""
        found = [[[self._section(section) for section in side] for side in line["sides"]]]
        if line["plugin"]:
            answer = self._from_plugin(line["line"], {})[: line["most_rows"]]
            found = [[[[*filter(None, map(self._item, segments))]], [], []] for segments in answer]
        rows = []
        for sides in found:
            layout = Layout(sides, line["style"], self._grounds, self.ambiguous_width)
            if any(item.text and not (item.separates or item.only_with) for item in layout.items()):
                if line["style"]["one_way"] and line["style"]["continued"]:
                    layout.first_step = self._steps
                    self._steps += sum(map(len, visible(sides)))
                rows.append(Row(line["line"], line["top"], layout))
        return rows

    def plain_row(self, name: str) -> Row:
        """An empty row in the plain style, for a notice that has no other row to go in."""
        from slotline.looks.styles import STYLES

        sides: list[Sections] = [[], [], []]
        style = vars(STYLES["plain"])
        return Row(name, False, Layout(sides, style, self._grounds, self.ambiguous_width))

    def item(self, component: ComponentBlueprint) -> Item | None:
        started = time.perf_counter()
        try:
            if component["plugin"]:
                rows = self._from_plugin(component["use"], component["arguments"])
                segment = next((row[0] for row in rows if row), None)
            elif id(component) in self.segments:
                segment = self.segments[id(component)]
            else:
                segment = segment_of(component, self._ctx)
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
                item.name, item.position = component["name"], component["position"]
                items.append(item)
                previous = component["use"]
        return items

    def _item(self, segment: Segment, component: ComponentBlueprint | None = None) -> Item | None:
        item = make_item(segment, component, self._viewport.depth, self.ambiguous_width)
        if item and item.alarm and item.ground:  # Its usual ground must not hide the alarm.
            item.ground = self._grounds[CRITICAL if item.tone == "critical" else WARNING]
        if item and (link := item.link):
            usable = link.startswith(_LINKABLE) and link.isprintable() and len(link) < 500
            item.link = link if usable and self._viewport.links else None
        return item

    def _from_plugin(self, name: str, arguments: dict[str, Any]) -> list[list[Segment]]:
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
    place = None
    if trace:
        code, module = trace.tb_frame.f_code, trace.tb_frame.f_globals.get("__name__")
        # The bundle's code has no line numbers.
        place = (
            f"{module}, line {trace.tb_lineno}" if code.co_linetable else f"{module}.{code.co_name}"
        )
    said = without_values(str(error))[:200]
    return cells.clean(f"{kind.__name__ if kind else ''}: {said} ({place})")
