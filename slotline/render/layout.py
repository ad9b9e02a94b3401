"""One row: items arranged in sides and sections, painted in a style, and fitted to a width."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.components.base import Segment
    from slotline.lines.colours import Ground, Grounds
    from slotline.lines.styles import Style

    Sections = list[list["Item"]]
    # Text, its cells, its colour, its ground, and its link.
    Span = tuple[str, int, str, str, "str | None"]

_LEFT, _RIGHT = 0, 1
# Indexes into a theme's grounds.
_SOFTEST, _WARNING, _CRITICAL = 3, 4, 5


class Item:
    """A component's text, ready to be placed. Fitting changes `text`, and empties it to drop it."""

    def __init__(self, segment: Segment, priority: float, alarm: bool = False) -> None:
        self.text = self.full = segment.text
        self.short = segment.short or segment.text
        self.tone: str = segment.tone
        self.link = segment.link
        self.priority = priority
        self.alarm = alarm  # Its tone comes from a threshold that it has passed.
        self.joined = False  # Written against the item before it.


class Row:
    """`grounds` is None where there is no colour."""

    def __init__(self, sides: list[Sections], style: Style, grounds: Grounds | None) -> None:
        self.sides = sides
        self.style = style
        self.grounds = grounds

    def draw(self, width: int | None, most_characters: int | None = None) -> str:
        """The row in at most `width` cells. With no width, nothing is stretched or cut."""
        # Of two items that matter equally, the later one goes first.
        items = [item for side in self.sides for section in side for item in section][::-1]
        items.sort(key=lambda item: item.priority)
        for item in items:
            item.text = item.full

        def attempt() -> str | None:
            text, used = self._compose(width)
            too_wide = width is not None and used > width
            return None if too_wide or len(text) > (most_characters or len(text)) else text

        if (text := attempt()) is not None:
            return text
        for item in items:
            item.text = item.short
            if (text := attempt()) is not None:
                return text
        while len(items) > 1 and text is None:
            items.pop(0).text = ""
            text = attempt()
        if text is None:
            room = min(cells.width(items[0].short), width or 1 << 16, most_characters or 1 << 16)
            while text is None and room >= 0:
                items[0].text = cells.clip(items[0].short, room)
                text, room = attempt(), room - 1
            return text or ""
        # Dropping an item may have freed more room than was needed.
        for item in reversed(items):
            item.text = item.full
            if (longer := attempt()) is None:
                item.text = item.short
            else:
                text = longer
        return text

    def _compose(self, width: int | None) -> tuple[str, int]:
        left, middle, right = (
            [shown for section in side if (shown := [item for item in section if item.text])]
            for side in self.sides
        )
        parts = [self._edge_side(left, _LEFT), self._middle(middle), self._edge_side(right, _RIGHT)]
        sizes = [sum([span[1] for span in part]) for part in parts]
        gap = 2 if self.style.grounds else 3
        spans, used = parts[0], sizes[0]
        # Where each of the other two would like to start.
        starts = [0, 0]
        if width is not None:
            last_start = width - sizes[2] - (gap if right else 0) - sizes[1]
            starts = [min((width - sizes[1]) // 2, last_start), width - sizes[2]]
        for part, size, start in zip(parts[1:], sizes[1:], starts, strict=True):
            if part:
                space = max(start - used, gap if used else 0)
                spans += [self._span(" " * space, "normal", self._own()), *part]
                used += space + size
        return self._encode(spans), used

    def _own(self) -> Ground | None:
        return self.grounds[-1] if self.grounds else None

    def _ground(self, items: list[Item], step: int, sections: int) -> Ground | None:
        """The ground of the section that is `step` from the edge."""
        if not (self.grounds and self.style.grounds) or (step and step == sections - 1):
            return self._own()
        # Readable text on the accent is nearly black or white, so there the ground must warn.
        if step == 0 and (alarms := [item.tone for item in items if item.alarm]):
            return self.grounds[_CRITICAL if "critical" in alarms else _WARNING]
        # Past the softest ground the last two alternate, so that every arrow still shows.
        return self.grounds[step if step <= _SOFTEST else _SOFTEST - (step - _SOFTEST) % 2]

    def _edge_side(self, sections: Sections, side: int) -> list[Span]:
        """A side, built from the edge inward and turned round if it is the right one."""
        style, own = self.style, self._own()
        inward = -1 if side == _RIGHT else 1
        filled = style.grounds and own is not None
        pieces: list[list[Span]] = []
        previous = None
        for step, section in enumerate(sections[::inward]):
            ground = self._ground(section, step, len(sections))
            if filled and ground:
                glyph = style.arrows[side] if previous else style.caps[side]
                pieces.append([_edge(glyph, previous or ground, ground if previous else own)])
                pieces.append([self._span(" ", "normal", ground)])
            elif step:
                divider = f" {style.arrows[side] or '┃'} " if style.grounds else style.arrows[side]
                pieces.append([self._span(divider, "muted", ground)])
            # With no grounds the outermost section takes the accent in its text instead.
            accented = not style.grounds and step == 0 and len(sections) > 1
            pieces.append(self._section(section, style.hairlines[side], ground, accented))
            if filled and ground is not own:
                pieces.append([self._span(" ", "normal", ground)])
            previous = ground
        if filled and previous and previous is not own:
            pieces.append([_edge(style.arrows[side], previous, own)])
        return [span for piece in pieces[::inward] for span in piece]

    def _middle(self, sections: Sections) -> list[Span]:
        """The middle has no edge to step from, so all of it is on the terminal's own ground."""
        style, own = self.style, self._own()
        hairline, divider = (
            (" · ", " │ ") if style.grounds else (style.hairlines[0], style.arrows[0])
        )
        spans: list[Span] = []
        for section in sections:
            if spans:
                spans.append(self._span(divider, "muted", own))
            spans += self._section(section, hairline, own, accented=False)
        return spans

    def _section(
        self, items: list[Item], hairline: str, ground: Ground | None, accented: bool
    ) -> list[Span]:
        spans: list[Span] = []
        for item in items:
            if spans and not item.joined:
                spans.append(self._span(hairline, "muted", ground))
            tone = "accent" if accented and item.tone == "normal" else item.tone
            spans.append(self._span(item.text, tone, ground, item.link))
        return spans

    def _span(self, text: str, tone: str, ground: Ground | None, link: str | None = None) -> Span:
        colour, fill = (ground[tone], ground["fill"]) if ground else ("", "")
        return text, cells.width(text), colour, fill, link

    def _encode(self, spans: list[Span]) -> str:
        own = self._own()
        pieces, colour_now, fill_now = [], "", own["fill"] if own else ""
        for text, _, colour, fill, link in spans:
            if not text:
                continue
            if fill != fill_now:
                pieces.append(fill_now := fill)
            if colour != colour_now:
                pieces.append(colour_now := colour)
            pieces.append(f"\x1b]8;;{link}\x07{text}\x1b]8;;\x07" if link else text)
        row = "".join(pieces)
        if row.startswith(" "):
            # Harnesses trim rows, which would pull a right side to the left. This blank stays.
            return "\u2800" + row[1:]
        return row + cells.RESET if own and row else row


def _edge(glyph: str, of: Ground, on: Ground | None) -> Span:
    return glyph, len(glyph), of["edge"], on["fill"] if on else "", None
