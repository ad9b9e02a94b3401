"""Styled text as plain data. A row is a list of spans until one of `render/output` encodes it."""

from slotline.text.colours import Colour

# Settings in the order in which they apply, so that `dict(style)` is what shows. "ground" and
# "colour" have a colour, or None for the terminal's own. "bold", "dim", "italic", "underline",
# "reverse" and "strike" have True. With no colours at all, a style is empty.
SpanStyle = tuple[tuple[str, Colour | None], ...]
# Where an item stands in the config: its line, its side, its section, and its index in that.
Position = tuple[str, str, int, int]
# Its text, its cells, its style, its link, and the position of the item that it is part of.
# A divider, a gap or another program's text has no position. A render cannot afford a NamedTuple.
Span = tuple[str, int, SpanStyle, str | None, Position | None]
