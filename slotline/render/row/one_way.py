"""A filled row whose three sides all run from left to right, as many other tools draw theirs."""

from __future__ import annotations

from slotline.render.row.layout import Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.looks.colours import Ground
    from slotline.render.row.layout import Item, Sections, Span


class OneWayRow(Row):
    first_step = 0  # Where its hues start, if they go on from another row's.

    def _parts(self, sides: list[Sections]) -> list[list[Span]]:
        parts, step = [], self.first_step
        for sections in sides:
            parts.append(self._edge_side(sections, 0, step))
            step += len(sections)
        return parts

    def _arrow(self, side: int, previous: Ground, ground: Ground, last: Item) -> Span:
        glyph = self.style["divider"][side]
        if previous["fill"] == ground["fill"]:  # It can only show in the colour of the text.
            ink = last.ink(ground, ground["normal"]) if ground["edge"] else ground["normal"]
            return glyph, self.measure(glyph), ink, ground["fill"], None
        assert self._own
        if not (previous["edge"] and ground["edge"]):  # One is the terminal's own ground.
            return self._edge(glyph, previous if previous["edge"] else ground, self._own)
        # A glyph that points left is the start of the next section, not the end of this one.
        if self.style["inverted"]:
            return self._edge(glyph, ground, previous)
        return self._edge(glyph, previous, ground)
