"""One of our rows as text with escapes, which is what most harnesses take."""

from __future__ import annotations

from slotline.text.cells import RESET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.text.colours import Colour
    from slotline.text.spans import Span, SpanStyle

_ATTRIBUTES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "reverse": 7, "strike": 9}
_OWN_GROUND: SpanStyle = (("ground", None),)


def encode(spans: list[Span]) -> str:
    """Only what changes is written. Each style is empty, or has its ground first and a colour."""
    pieces, ground_now = [], _OWN_GROUND
    ink_now: SpanStyle = ()
    for text, _, style, link, _ in spans:
        if style != ground_now + ink_now:
            ground, ink = style[:1], style[1:]
            # There is more than a colour to undo, and another colour would not do that.
            if len(ink_now) > 1:
                pieces.append(RESET)
                ground_now, ink_now = _OWN_GROUND, ()
            for name, value in ground * (ground != ground_now) + ink * (ink != ink_now):
                pieces.append(f"\x1b[{_ATTRIBUTES.get(name) or _code(value, name == 'ground')}m")
            ground_now, ink_now = ground, ink
        pieces.append(f"\x1b]8;;{link}\x07{text}\x1b]8;;\x07" if link else text)
    row = "".join(pieces) + (RESET if ink_now else "")
    # Harnesses trim rows, which would pull a right side to the left. This blank stays.
    return "\u2800" + row[1:] if row.startswith(" ") else row


def _code(colour: Colour | None, is_ground: bool) -> int | str:
    base = 40 if is_ground else 30
    if colour is None:
        return base + 9
    if isinstance(colour, tuple):
        return f"{base + 8};2;{colour[0]};{colour[1]};{colour[2]}"
    return base + colour % 8 + 60 * (colour // 8) if colour < 16 else f"{base + 8};5;{colour}"
