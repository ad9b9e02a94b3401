"""An item that has looks: an icon, a prefix or suffix, or colours of its own."""

from __future__ import annotations

from slotline.components.base import Segment, apply_options
from slotline.components.options import apply_looks
from slotline.render.layout import CRITICAL, WARNING, Item
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.lines.blueprint import ComponentBlueprint
    from slotline.lines.colours import Ground, Grounds
    from slotline.render.layout import Row, Span


def dress(
    segment: Segment,
    component: ComponentBlueprint,
    grounds: Grounds | None,
    depth: str | None,
    ambiguous_width: int,
) -> Item | None:
    """The component's item, or None if it is blank or its looks hide it."""
    options, looks = component["options"], component["looks"]
    value = apply_options(segment, options | {"label": ""}, component["low_is_bad"])
    if not (value and apply_looks(value, looks, ambiguous_width)):
        return None
    item = DressedItem(value, component, alarm=value.tone != segment.tone)
    if grounds and depth:
        item.emphasis = "\x1b[1m" * ("bold" in looks) + "\x1b[2m" * ("dim" in looks)
        paint = component["paints"].get(depth)
        # A passed threshold must show, whatever the component's usual colours are.
        if paint and not item.alarm:
            item.colour, item.ground = paint
        elif paint and paint[1]:
            item.ground = grounds[CRITICAL if item.tone == "critical" else WARNING]
        if segment.coloured and not item.alarm:
            from slotline.text.coloured import runs

            item.runs = runs(segment.coloured, depth)
    return item


class DressedItem(Item):
    def __init__(self, value: Segment, component: ComponentBlueprint, alarm: bool) -> None:
        looks = component["looks"]
        self._value = value
        self._prefix: str = looks.get("prefix", "")
        self._suffix: str = looks.get("suffix", "")
        label = cells.clean(component["options"]["label"]).strip()
        self._lead = f"{label} {self._prefix}" if label else self._prefix
        whole = Segment(
            self._lead + value.text + self._suffix,
            value.tone,
            short=f"{self._prefix}{value.short}{self._suffix}",
            link=value.link,
        )
        super().__init__(whole, component["options"]["priority"], alarm)
        self.icon = looks.get("icon", "")
        self._icon_cells = component["icon_cells"]
        self.emphasis = ""
        self.colour = ""  # An escape, or the name of a tone.
        self.runs: list[tuple[str, str]] = []  # A command's own colours.

    def values(self) -> tuple[str, str]:
        return self._value.text, self._value.short or ""

    def shorten_to(self, value: str) -> None:
        self.text = self._prefix + value + self._suffix

    def spans(self, row: Row, ground: Ground | None, ink: str) -> tuple[list[Span], list[Span]]:
        fill = ""
        if ground:
            if self.ground:
                ground, ink = self.ground, self.ground[self.tone]
            ink, fill = (
                self.emphasis + (ground.get(self.colour, self.colour) or ink),
                ground["fill"],
            )

        def span(text: str, escapes: str = "") -> Span:
            return text, row.measure(text), ink + escapes, fill, self.link

        # As a last resort the text is cut from its end, and then the suffix has gone.
        suffix = self._suffix if self.text.endswith(self._suffix) else ""
        body = [span(*run) for run in self._in_runs(self.text.removesuffix(suffix))]
        if self.icon and row.has_icons:
            body.insert(0, (f"{self.icon} ", self._icon_cells + 1, ink, fill, self.link))
        return body, [span(suffix)]

    def _in_runs(self, text: str) -> list[tuple[str, str]]:
        """`text` in the colours that the command gave it. Ours are before and after its own."""
        if not self.runs:
            return [(text, "")]
        start = len(self._lead if self.text == self.full else self._prefix)
        found, rest = [(text[:start], "")], text[start:]
        printed = "".join(piece for piece, _ in self.runs)
        skipped = len(printed) - len(printed.lstrip())
        for piece, escapes in self.runs:
            size, skipped = max(len(piece) - skipped, 0), max(skipped - len(piece), 0)
            found.append((rest[:size], escapes))
            rest = rest[size:]
        return [*found, (rest, "")]
