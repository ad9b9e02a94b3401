"""A row's layout: its items arranged in sides and sections, and drawn as spans in a style."""

from __future__ import annotations

from slotline.render.output import ansi
from slotline.render.row.items import colour_on, visible
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.looks.colours import Ground, Grounds
    from slotline.render.row.items import Item, Sections
    from slotline.text.colours import Colour
    from slotline.text.spans import Span

_LEFT, _RIGHT = 0, 1
# Indexes into a theme's grounds.
_SOFTEST, WARNING, CRITICAL, _FIRST_HUE = 3, 4, 5, 6


class Layout:
    """`style` has the fields of a `Style`. With no `grounds` there is no colour."""

    first_step = 0  # Where a one-way row's hues start, if they go on from another row's.

    def __init__(
        self, sides: list[Sections], style: dict[str, Any], grounds: Grounds, ambiguous: int = 1
    ) -> None:
        self.sides = sides
        self.style = style
        self.grounds = grounds
        self.ambiguous_width = ambiguous
        self.has_icons = True
        self._own = grounds[-1] if grounds else {}
        self._hues = grounds[_FIRST_HUE:-1]

    def items(self) -> list[Item]:
        return [item for side in self.sides for section in side for item in section]

    def draw(self, width: int | None, most_characters: int | None = None) -> list[Span] | None:
        """The row as its items now are, or None if it does not fit. With no width, any row does."""
        left, middle, right = visible(self.sides)
        if self.style["one_way"]:  # Every side runs from left to right, as in many other tools.
            parts, step = [], self.first_step
            for sections in (left, middle, right):
                parts.append(self._side(sections, _LEFT, step))
                step += len(sections)
        else:
            parts = [self._side(left, _LEFT), self._middle(middle), self._side(right, _RIGHT)]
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
        spans = [span for span in spans if span[0]]
        # A harness counts the escapes among the characters.
        too_long = most_characters and len(ansi.encode(spans)) > most_characters
        return None if too_long or (width is not None and used > width) else spans

    def _ground(self, items: list[Item], step: int, sections: int) -> Ground:
        """The ground of the section that is `step` from the edge."""
        # Readable text on a strong colour is nearly black or white, so there the ground must warn.
        if (self._hues or step == 0) and (alarms := [item.tone for item in items if item.alarm]):
            return self.grounds[CRITICAL if "critical" in alarms else WARNING]
        if self._hues:
            return self._hues[step % len(self._hues)]
        if step and step == sections - 1 and not self.style["gap"]:
            return self.grounds[-1]
        # Past the softest ground the last two alternate, so that every arrow still shows.
        return self.grounds[step if step <= _SOFTEST else _SOFTEST - (step - _SOFTEST) % 2]

    def _side(self, sections: Sections, side: int, first: int = 0) -> list[Span]:
        """A side, built from the edge inward and turned round if it is the right one."""
        style, own = self.style, self._own
        inward = -1 if side == _RIGHT else 1
        hairline, divider = style["hairline"][side], style["divider"][side]
        pieces: list[list[Span]] = []
        if style["filled"] and own:
            pieces = self._filled(sections[::inward], side, first)
        else:
            if style["filled"]:
                divider = f" {'┃' if style['gap'] else divider.strip() or '┃'} "
            for step, section in enumerate(sections[::inward], first):
                # With no grounds, the text takes the colour that the ground would have had.
                tones = own
                if self._hues:
                    tones = own | {"normal": self._hues[step % len(self._hues)]["as_text"]}
                elif own and step == 0 and len(sections) > 1:
                    tones = own | {"normal": own["accent"]}
                pieces.append([self._span(divider if step > first else "", "muted", own)])
                pieces.append(self._section(section, hairline, own, tones))
        return [span for piece in pieces[::inward] for span in piece]

    def _filled(self, sections: Sections, side: int, first: int) -> list[list[Span]]:
        style, own, inward = self.style, self._own, -1 if side == _RIGHT else 1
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
                pieces.append(self._section(block, hairline, ground, ground))
                if inner is not own or block is not section:
                    pieces.append([self._span(padding, "normal", inner)])
                previous, last = inner, block[::inward][-1]
        if previous and previous is not own:
            pieces.append([self._edge(style["end"][side], previous, own)])
        return pieces

    def _arrow(self, side: int, previous: Ground, ground: Ground, last: Item) -> Span:
        """What leads from one ground to the next. `last` is the item before it."""
        glyph, is_same = self.style["divider"][side], previous["fill"] == ground["fill"]
        if not self.style["one_way"]:
            if is_same or "edge" not in previous:  # An arrow would not show.
                return self._span(self.style["hairline"][side].strip(), "muted", ground)
        elif is_same:  # It can only show in the colour of the text.
            ink = last.colour if "edge" in ground else ""
            return self._in_colour(glyph, colour_on(ground, ink, ground["normal"]), ground)
        elif "edge" not in previous or "edge" not in ground:  # One is the terminal's own ground.
            return self._edge(glyph, previous if "edge" in previous else ground, self._own)
        elif self.style["inverted"]:  # A glyph that points left starts the next section.
            return self._edge(glyph, ground, previous)
        return self._edge(glyph, previous, ground)

    def _middle(self, sections: Sections) -> list[Span]:
        """The middle has no edge to step from, so all of it is on the terminal's own ground."""
        hairline, divider = " · ", " │ "
        if not self.style["filled"]:
            hairline, divider = self.style["hairline"][_LEFT], self.style["divider"][_LEFT]
        spans: list[Span] = []
        for section in sections:
            if spans:
                spans.append(self._span(divider, "muted", self._own))
            spans += self._section(section, hairline, self._own, self._own)
        return spans

    def _section(
        self, items: list[Item], hairline: str, ground: Ground, tones: Ground
    ) -> list[Span]:
        """`tones` has the colours of the items that have no colour or ground of their own."""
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
            under, usual = item.ground or ground, (item.ground or tones).get(item.tone)
            body, end = item.spans(under, usual, self.has_icons, self.ambiguous_width)
            spans, closing, previous = spans + body, end + closing, item
        return spans + closing

    def _span(self, text: str, tone: str, ground: Ground) -> Span:
        return self._in_colour(text, ground.get(tone), ground)

    def _edge(self, glyph: str, of: Ground, on: Ground) -> Span:
        return self._in_colour(glyph, of.get("edge"), on)

    def _in_colour(self, text: str, colour: Colour | None, ground: Ground) -> Span:
        style = (("ground", ground["fill"]), ("colour", colour)) if ground else ()
        return text, cells.width(text, self.ambiguous_width), style, None, None


def _blocks(section: list[Item]) -> Sections:
    """The section, parted wherever an item's own ground begins or ends."""
    blocks = [[section[0]]]
    for previous, item in zip(section, section[1:], strict=False):  # noqa: RUF007
        joined = (item.leader or item) is (previous.leader or previous)
        if not joined and item.ground != previous.ground:
            blocks.append([])
        blocks[-1].append(item)
    return blocks if len(blocks) > 1 else [section]
