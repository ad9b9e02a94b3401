"""An item that has more than text: an icon, a prefix or suffix, or colours of its own."""

from __future__ import annotations

from slotline.components.base import Segment, apply_options
from slotline.components.options import apply_chosen
from slotline.render.row.layout import CRITICAL, WARNING, Item
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.config.blueprint import ComponentBlueprint
    from slotline.looks.colours import Ground, Grounds
    from slotline.render.row.layout import Row, Span


def dress(
    segment: Segment,
    component: ComponentBlueprint,
    grounds: Grounds | None,
    depth: str | None,
    ambiguous_width: int,
) -> Item | None:
    """The component's item, or None if it is blank or its options hide it."""
    options, chosen = component["options"] | {"label": ""}, component["chosen"]
    if component["use"] == "separator":
        item = DressedItem(Segment(cells.clean(segment.text), "muted"), component, False)
    else:
        if "alarms" in chosen:
            options["warn"] = options["critical"] = None
        value = apply_options(segment, options, component["low_is_bad"])
        if not (value and apply_chosen(value, chosen, ambiguous_width)):
            return None
        item = DressedItem(value, component, alarm=value.tone != segment.tone)
    if grounds and depth:
        item.emphasis = "\x1b[1m" * ("bold" in chosen) + "\x1b[2m" * ("dim" in chosen)
        (colour, ground), item.label_colour = component["paints"].get(depth, (("", None), ""))
        # A passed threshold must show, whatever the component's usual colours are.
        if not item.alarm:
            item.colour, item.ground = colour, ground
        elif ground:
            item.ground = grounds[CRITICAL if item.tone == "critical" else WARNING]
        if segment.coloured and not item.alarm:
            from slotline.text.coloured import runs

            item.runs = runs(segment.coloured, depth)
    return item


class DressedItem(Item):
    def __init__(self, value: Segment, component: ComponentBlueprint, alarm: bool) -> None:
        chosen = component["chosen"]
        self._value = value
        self._prefix: str = chosen.get("prefix", "")
        self.suffix = chosen.get("suffix", "")
        label = cells.clean(component["options"]["label"]).strip()
        self._lead = f"{label} {self._prefix}" if label else self._prefix
        whole = Segment(
            self._lead + value.text + self.suffix,
            value.tone,
            short=f"{self._prefix}{value.short}{self.suffix}",
            link=value.link,
        )
        super().__init__(whole, component["options"]["priority"], alarm)
        self.separates = component["use"] == "separator"
        self.only_with = chosen.get("only_with", "")
        self.is_tied = self.separates or bool(self.only_with)
        self.is_tight = "tight" in chosen
        self.icon = chosen.get("icon", "")
        self._icon_cells = component["icon_cells"]
        self._pads = " " * chosen.get("pad_left", 0), " " * chosen.get("pad_right", 0)
        self.emphasis = ""
        self.colour = self.label_colour = ""  # Each an escape, or the name of a tone.
        self.runs: list[tuple[str, str]] = []  # A command's own colours.

    def values(self) -> tuple[str, str]:
        return self._value.text, self._value.short or ""

    def shorten_to(self, value: str) -> None:
        self.text = self._prefix + value + self.suffix

    def ink(self, ground: Ground, usual: str) -> str:
        return ground.get(self.colour, self.colour) or usual

    def spans(self, row: Row, ground: Ground | None, ink: str) -> tuple[list[Span], list[Span]]:
        fill = around = ""
        if ground:
            ink, fill = self.ink(ground, ink), ground["fill"]
            around = ground.get(self.label_colour, self.label_colour) or ink

        def span(text: str, colour: str, size: int | None = None) -> Span:
            return text, size or row.measure(text), self.emphasis + colour, fill, self.link

        # As a last resort the text is cut from its end, and then the suffix has gone.
        suffix = self.suffix if self.text.endswith(self.suffix) else ""
        text = self.text.removesuffix(suffix)
        start = len(self._lead if self.text == self.full else self._prefix)
        body = [span(self._pads[0] * self.pads_left, around)]
        if self.icon and row.has_icons:
            body.append(span(f"{self.icon} ", around, self._icon_cells + 1))
        body.append(span(text[:start], around))
        body += [span(piece, ink + escapes) for piece, escapes in self._in_runs(text[start:])]
        end = [span(suffix, around), span(self._pads[1] * self.pads_right, around)]
        return (body, end) if suffix else (body + end, [])

    def _in_runs(self, value: str) -> list[tuple[str, str]]:
        """`value` in the colours that a command gave it, if it keeps them."""
        printed = "".join([piece for piece, _ in self.runs])
        found, skipped = [], len(printed) - len(printed.lstrip())
        for piece, escapes in self.runs:
            size, skipped = max(len(piece) - skipped, 0), max(skipped - len(piece), 0)
            found.append((value[:size], escapes))
            value = value[size:]
        return [*found, (value, "")]
