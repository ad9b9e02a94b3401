"""One row: items arranged in sides and sections, and painted in a style."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.components.base import Segment
    from slotline.looks.colours import Ground, Grounds

    Sections = list[list["Item"]]
    # Text, its cells, its colour, its ground, and its link.
    Span = tuple[str, int, str, str, "str | None"]

_LEFT, _RIGHT = 0, 1
# Indexes into a theme's grounds.
_SOFTEST, WARNING, CRITICAL, _FIRST_HUE = 3, 4, 5, 6


class Item:
    """A component's text, ready to be placed. Narrowing changes `text`, or empties it."""

    icon = suffix = ""
    ground: Ground | None = None  # Its own, in place of its section's.
    leader: Item | None = None  # The first of the items that it is written against.
    follows = False  # It goes inside the suffix of the item before it.
    separates = False  # It stands between two items, in place of the hairline.
    only_with = ""  # The name of the component that it comes and goes with.
    is_tied = False  # One of those two holds, so other items decide whether it is shown.
    name = ""  # Its component's.
    is_tight = False  # There is no padding between it and the next item.
    pads_left = pads_right = True  # Whether its neighbours leave it its padding.

    def __init__(self, segment: Segment, priority: float, alarm: bool = False) -> None:
        self.text = self.full = segment.text
        self.short = segment.short or segment.text
        self.tone: str = segment.tone
        self.link = segment.link
        self.priority = priority
        self.alarm = alarm  # Its tone comes from a threshold that it has passed.

    def values(self) -> tuple[str, str]:
        """Its full and short forms, less anything that stays around them when they are cut."""
        return self.full, self.short

    def shorten_to(self, value: str) -> None:
        self.text = value

    def ink(self, ground: Ground, usual: str) -> str:
        """The colour of its text, on a ground where that would be `usual`."""
        return usual

    def spans(self, row: Row, ground: Ground | None, ink: str) -> tuple[list[Span], list[Span]]:
        """What it draws, and what it draws after the items that follow it."""
        fill = ground["fill"] if ground else ""
        return [(self.text, row.measure(self.text), ink, fill, self.link)], []


class Row:
    """`style` has the fields of a `Style`. `grounds` is None where there is no colour."""

    # `ties.settle`, where some of its items may be tied or tight.
    settle: Callable[[list[Sections]], list[Sections]] | None = None

    def __init__(
        self,
        sides: list[Sections],
        style: dict[str, Any],
        grounds: Grounds | None,
        ambiguous_width: int = 1,
    ) -> None:
        self.sides = sides
        self.style = style
        self.grounds = grounds
        self.ambiguous_width = ambiguous_width
        self.has_icons = True
        self._own = grounds[-1] if grounds else None
        self._hues = grounds[_FIRST_HUE:-1] if grounds else []

    def measure(self, text: str) -> int:
        return cells.width(text, self.ambiguous_width)

    def items(self) -> list[Item]:
        return [item for side in self.sides for section in side for item in section]

    def restore(self) -> None:
        """Undo all narrowing."""
        self.has_icons = True
        for item in self.items():
            item.text = item.full

    def draw(self, width: int | None, most_characters: int | None = None) -> str | None:
        """The row as its items now are, or None if it does not fit. With no width, any row does."""
        text, used = self._compose(width)
        too_wide = width is not None and used > width
        return None if too_wide or len(text) > (most_characters or len(text)) else text

    def shown(self) -> list[Sections]:
        """Its sides, less the items and sections that have nothing to show."""
        return [
            [shown for section in side if (shown := [item for item in section if item.text])]
            for side in (self.settle(self.sides) if self.settle else self.sides)
        ]

    def _compose(self, width: int | None) -> tuple[str, int]:
        parts = self._parts(self.shown())
        sizes = [sum([span[1] for span in part]) for part in parts]
        gap = 2 if self.style["filled"] else 3
        spans, used = parts[0], sizes[0]
        # Where each of the other two would like to start.
        starts = [0, 0]
        if width is not None:
            last_start = width - sizes[2] - (gap if parts[2] else 0) - sizes[1]
            starts = [min((width - sizes[1]) // 2, last_start), width - sizes[2]]
        for part, size, start in zip(parts[1:], sizes[1:], starts, strict=True):
            if part:
                space = max(start - used, gap if used else 0)
                spans += [self._span(" " * space, "normal", self._own), *part]
                used += space + size
        return self._encode(spans), used

    def _parts(self, sides: list[Sections]) -> list[list[Span]]:
        left, middle, right = sides
        return [self._edge_side(left, _LEFT), self._middle(middle), self._edge_side(right, _RIGHT)]

    def _ground(self, items: list[Item], step: int, sections: int) -> Ground:
        """The ground of the section that is `step` from the edge."""
        assert self.grounds
        # Readable text on a strong colour is nearly black or white, so there the ground must warn.
        if (self._hues or step == 0) and (alarms := [item.tone for item in items if item.alarm]):
            return self.grounds[CRITICAL if "critical" in alarms else WARNING]
        if self._hues:
            return self._hues[step % len(self._hues)]
        if step and step == sections - 1 and not self.style["gap"]:
            return self.grounds[-1]
        # Past the softest ground the last two alternate, so that every arrow still shows.
        return self.grounds[step if step <= _SOFTEST else _SOFTEST - (step - _SOFTEST) % 2]

    def _edge_side(self, sections: Sections, side: int, first: int = 0) -> list[Span]:
        """A side, built from the edge inward and turned round if it is the right one."""
        style, own = self.style, self._own
        inward = -1 if side == _RIGHT else 1
        hairline, divider = style["hairline"][side], style["divider"][side]
        pieces: list[list[Span]] = []
        if style["filled"] and own:
            pieces = self._filled(sections[::inward], side, own, first)
        else:
            divider = (
                f" {'┃' if style['gap'] else divider.strip() or '┃'} "
                if style["filled"]
                else divider
            )
            for step, section in enumerate(sections[::inward], first):
                # With no grounds, the text takes the colour that the ground would have had.
                ink = own["accent"] if own and step == 0 and len(sections) > 1 else ""
                ink = self._hues[step % len(self._hues)]["as_text"] if self._hues else ink
                pieces.append([self._span(divider if step > first else "", "muted", own)])
                pieces.append(self._section(section, hairline, own, ink))
        return [span for piece in pieces[::inward] for span in piece]

    def _filled(self, sections: Sections, side: int, own: Ground, first: int) -> list[list[Span]]:
        style, inward = self.style, -1 if side == _RIGHT else 1
        hairline, padding = style["hairline"][side], " " * style["padding"]
        pieces: list[list[Span]] = []
        previous = last = None
        for step, section in enumerate(sections, first):
            ground = self._ground(section, step, first + len(sections))
            for block in _blocks(section)[::inward]:
                outer, inner = (block[0].ground or ground, block[-1].ground or ground)[::inward]
                if previous and style["gap"]:
                    pieces.append([self._edge(style["end"][side], previous, own)])
                    pieces.append([self._span(style["gap"], "muted", own)])
                if previous is None or last is None or style["gap"]:
                    edge = self._edge(style["cap"][side], outer, own)
                else:
                    edge = self._arrow(side, previous, outer, last)
                pieces += [[edge], [self._span(padding, "normal", outer)]]
                pieces.append(self._section(block, hairline, ground))
                if inner is not own or block is not section:
                    pieces.append([self._span(padding, "normal", inner)])
                previous, last = inner, block[::inward][-1]
        if previous and previous is not own:
            pieces.append([self._edge(style["end"][side], previous, own)])
        return pieces

    def _arrow(self, side: int, previous: Ground, ground: Ground, last: Item) -> Span:
        """What leads from one ground to the next. `last` is the item before it."""
        if previous["fill"] == ground["fill"] or not previous["edge"]:  # An arrow would not show.
            return self._span(self.style["hairline"][side].strip(), "muted", ground)
        return self._edge(self.style["divider"][side], previous, ground)

    def _middle(self, sections: Sections) -> list[Span]:
        """The middle has no edge to step from, so all of it is on the terminal's own ground."""
        style = self.style
        hairline, divider = (
            (" · ", " │ ") if style["filled"] else (style["hairline"][0], style["divider"][0])
        )
        spans: list[Span] = []
        for section in sections:
            if spans:
                spans.append(self._span(divider, "muted", self._own))
            spans += self._section(section, hairline, self._own)
        return spans

    def _section(
        self, items: list[Item], hairline: str, ground: Ground | None, usual_ink: str = ""
    ) -> list[Span]:
        spans: list[Span] = []
        closing: list[Span] = []
        previous = None
        for item in items:
            apart = previous and (item.leader or item) is not (previous.leader or previous)
            if apart or not item.follows:
                spans, closing = spans + closing, []
            if previous and apart and not (item.separates or previous.separates):
                shared = previous.ground == item.ground and item.ground
                spans.append(self._span(hairline, "muted", shared or ground))
            under = item.ground or ground
            is_usual = item.tone == "normal" and not item.ground
            ink = (is_usual and usual_ink) or (under[item.tone] if under else "")
            body, end = item.spans(self, under, ink)
            spans, closing, previous = spans + body, end + closing, item
        return spans + closing

    def _span(self, text: str, tone: str, ground: Ground | None) -> Span:
        colour, fill = (ground[tone], ground["fill"]) if ground else ("", "")
        return text, self.measure(text), colour, fill, None

    def _edge(self, glyph: str, of: Ground, on: Ground) -> Span:
        return glyph, self.measure(glyph), of["edge"] or of["normal"], on["fill"], None

    def _encode(self, spans: list[Span]) -> str:
        own_fill = self._own["fill"] if self._own else ""
        pieces, colour_now, fill_now = [], "", own_fill
        for text, _, colour, fill, link in spans:
            if not text:
                continue
            # More than one escape is more than a colour, and another colour would not undo it.
            if colour_now.count("\x1b") > 1 and (colour, fill) != (colour_now, fill_now):
                pieces.append(cells.RESET)
                colour_now, fill_now = "", own_fill
            if fill != fill_now:
                pieces.append(fill_now := fill)
            if colour != colour_now:
                pieces.append(colour_now := colour)
            pieces.append(f"\x1b]8;;{link}\x07{text}\x1b]8;;\x07" if link else text)
        row = "".join(pieces)
        if row.startswith(" "):
            # Harnesses trim rows, which would pull a right side to the left. This blank stays.
            row = "\u2800" + row[1:]
        return row + cells.RESET if self._own and row else row


def _blocks(section: list[Item]) -> Sections:
    """The section, parted wherever an item's own ground begins or ends."""
    blocks = [[section[0]]]
    for previous, item in zip(section, section[1:], strict=False):  # noqa: RUF007
        joined = (item.leader or item) is (previous.leader or previous)
        if not joined and item.ground != previous.ground:
            blocks.append([])
        blocks[-1].append(item)
    return blocks if len(blocks) > 1 else [section]
