"""A row's items: each is a component's text with its options applied, and may depend on others."""

from __future__ import annotations

from slotline.components.base import BASIC_DEFAULTS, Segment, apply_options
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.config.blueprint import ComponentBlueprint
    from slotline.looks.colours import Ground, Ink
    from slotline.text.colours import Colour
    from slotline.text.spans import Position, Span, SpanStyle

    Sections = list[list["Item"]]


class Item:
    """A component's text, ready to be placed. Narrowing changes `text`, or empties it."""

    name = icon = prefix = suffix = pad_left = pad_right = ""
    icon_cells = 0
    position: Position | None = None
    colour: Ink = ""
    label_colour: Ink = ""
    ground: Ground | None = None  # Its own, in place of its section's.
    emphasis: SpanStyle = ()
    printed: tuple[Span, ...] = ()  # A command's output, if it keeps its colours.
    leader: Item | None = None  # The first of the items that it is written against.
    follows = False  # It goes inside the suffix of the item before it.
    separates = False  # It stands between two items, in place of the hairline.
    only_with = ""  # The name of the component that it comes and goes with.
    is_tight = False  # There is no padding between it and the next item.
    pads_left = pads_right = True  # Whether its neighbours leave it its padding.

    def __init__(
        self, value: Segment, priority: float, alarm: bool = False, label: str = ""
    ) -> None:
        self.value = value
        self.label = label and f"{label} "
        self.tone: str = value.tone
        self.link = value.link
        self.priority = priority
        self.alarm = alarm  # Its tone comes from a threshold that it has passed.
        self.text = self.full

    @property
    def full(self) -> str:
        return self.label + self.prefix + self.value.text + self.suffix

    @property
    def short(self) -> str:
        return self.prefix + (self.value.short or self.value.text) + self.suffix

    def spans(
        self, ground: Ground, usual: Colour | None, has_icon: bool, ambiguous: int
    ) -> list[list[Span]]:
        """What it draws, and what it draws after the items that follow it.

        `usual` is the colour of its text unless it has one of its own.
        """
        value: SpanStyle = ()
        if ground:
            colour = colour_on(ground, self.colour, usual)
            value = (("ground", ground["fill"]), *self.emphasis, ("colour", colour))
        left, right = self.pad_left * self.pads_left, self.pad_right * self.pads_right
        icon = f"{self.icon} " if self.icon and has_icon else ""
        if not (self.printed or self.suffix or self.label_colour != ""):  # Most are one span.
            size = cells.width(left + self.text + right, ambiguous) + (
                self.icon_cells + 1 if icon else 0
            )
            return [[(left + icon + self.text + right, size, value, self.link, self.position)], []]
        around = value and (*value[:-1], ("colour", colour_on(ground, self.label_colour, colour)))
        # As a last resort the text is cut from its end, and then the suffix has gone.
        suffix = self.suffix if self.text.endswith(self.suffix) else ""
        text = self.text.removesuffix(suffix)
        lead = len(self.prefix) + len(self.label) * (self.text == self.full)
        body = [(left, 0, around), (icon, self.icon_cells + 1, around), (text[:lead], 0, around)]
        text = text[lead:]
        for piece, _, style, _, _ in self.printed:
            body.append((text[: len(piece)], 0, value + style))
            text = text[len(piece) :]
        body.append((text, 0, value))
        end = [(suffix, 0, around), (right, 0, around)]
        return [
            [
                (piece, size or cells.width(piece, ambiguous), style, self.link, self.position)
                for piece, size, style in part
                if piece
            ]
            for part in ((body, end) if suffix else (body + end, []))
        ]


def colour_on(ground: Ground, ink: Ink, usual: Colour | None) -> Colour | None:
    return ground.get(ink, usual) if isinstance(ink, str) else ink


def make_item(
    segment: Segment, component: ComponentBlueprint | None, depth: str | None, ambiguous_width: int
) -> Item | None:
    """A component's item or, with none, a connector's. None if it is blank or hidden."""
    options = component["options"] if component else BASIC_DEFAULTS
    separates = bool(component and component["use"] == "separator")
    if not (component and (component["chosen"] or segment.coloured or separates)):
        value = apply_options(segment, options, bool(component and component["low_is_bad"]))
        return Item(value, options["priority"], value.tone != segment.tone) if value else None
    from slotline.components.options import apply_chosen

    chosen, label = component["chosen"], cells.clean(options["label"]).strip()
    if separates:
        item = Item(Segment(cells.clean(segment.text), "muted"), options["priority"], label=label)
    else:
        no_alarms = {"warn": None, "critical": None} if "alarms" in chosen else {}
        value = apply_options(segment, options | {"label": ""} | no_alarms, component["low_is_bad"])
        if not (value and apply_chosen(value, chosen, ambiguous_width)):
            return None
        item = Item(value, options["priority"], value.tone != segment.tone, label)
    item.prefix, item.suffix = chosen.get("prefix", ""), chosen.get("suffix", "")
    item.text, item.separates = item.full, separates
    item.only_with, item.is_tight = chosen.get("only_with", ""), "tight" in chosen
    item.icon, item.icon_cells = chosen.get("icon", ""), component["icon_cells"]
    item.pad_left = " " * chosen.get("pad_left", 0)
    item.pad_right = " " * chosen.get("pad_right", 0)
    if depth:
        item.emphasis = tuple([(name, True) for name in ("bold", "dim") if name in chosen])
        (colour, item.ground), item.label_colour = component["paints"].get(depth, (("", None), ""))
        # A passed threshold must show, whatever the component's usual colours are.
        item.colour = "" if item.alarm else colour
        if segment.coloured and not item.alarm:
            from slotline.text import ansi

            item.printed = tuple(ansi.spans(segment.coloured, depth, trimmed=True))
    return item


def visible(sides: list[Sections]) -> list[Sections]:
    """The sides, less the items and sections that are empty or have lost their reason to show."""
    items = [item for side in sides for section in side for item in section if item.text]
    names = {item.name for item in items if not (item.separates or item.only_with)}
    # A companion may itself be shown only with another.
    while more := {item.name for item in items if item.only_with in names} - names:
        names |= more
    return [[kept for section in side if (kept := _visible(section, names))] for side in sides]


def _visible(section: list[Item], names: set[str]) -> list[Item]:
    """Of the separators between two items one is kept: the first that is more than space."""
    kept: list[Item] = []
    between: list[Item] = []
    for item in section:
        if not item.text or (item.only_with and item.only_with not in names):
            continue
        if item.separates:
            between.append(item)
            continue
        if kept and between:
            kept.append(next((one for one in between if one.text.strip()), between[-1]))
        item.pads_left = item.pads_right = True
        if kept and kept[-1].is_tight:
            kept[-1].pads_right = item.pads_left = False
        kept.append(item)
        between = []
    return kept
