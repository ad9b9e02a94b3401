"""A row as tmux's status line takes it: styles in `#[…]`, and text that it cannot act on."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.text.colours import Colour
    from slotline.text.spans import Span, SpanStyle

# tmux's word for each part of a style, where it is not ours.
_NAMES = {
    "ground": "bg",
    "colour": "fg",
    "italic": "italics",
    "underline": "underscore",
    "strike": "strikethrough",
}


def encode(spans: list[Span]) -> str:
    # Every text is followed by a style, on which `_escaped` relies.
    pieces = [f"#[{_style(span[2])}]{_escaped(span[0])}" for span in spans if span[0]]
    return "".join(pieces) + "#[default]" if pieces else ""


def _style(style: SpanStyle) -> str:
    words = ["default"]
    for name, value in dict(style).items():
        if value is True:
            words.append(_NAMES.get(name, name))
        elif value is not None:
            words.append(f"{_NAMES[name]}={_colour(value)}")
    return ",".join(words)


def _colour(colour: Colour) -> str:
    # In lower case, since tmux 3.3 would expand the #F of #FF8000.
    return f"colour{colour}" if isinstance(colour, int) else f"#{bytes(colour).hex()}"


def _escaped(text: str) -> str:
    """tmux halves a run of `#` twice, but only once where a `[` follows it."""
    first, *rest = text.split("#")
    pieces, run = [first], 0
    for index, piece in enumerate(rest, 1):
        run += 1
        if piece or index == len(rest):
            pieces.append("#" * run * (2 if piece[:1] in ("[", "") else 4) + piece)
            run = 0
    return "".join(pieces)
