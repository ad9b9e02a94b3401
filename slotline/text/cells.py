"""Text as a terminal shows it: measured in cells, cut between clusters, and free of escapes."""

ELLIPSIS = "…"
RESET = "\x1b[0m"
# Our own glyphs, so that the usual bar is measured without loading `unicodedata`.
_NARROW = frozenset("\ue0b0\ue0b1\ue0b2\ue0b3\ue0b4\ue0b5\ue0b6\ue0b7…·│┃↑↓█░✓✗×↻\u00a0\u2800")
# Line and paragraph separators, and the controls that reverse the text after them.
_DISRUPTIVE = "\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def clean(text: str) -> str:
    """`text` with nothing left that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join([source for kind, source in tokens(text) if kind == "text"])


def tokens(text: str) -> list[tuple[str, str]]:
    """`text` as ("text" | "colour" | "link", source). Other escapes and controls are dropped."""
    first, *escapes = text.replace("\x9b", "\x1b[").replace("\x1b\\", "\x07").split("\x1b")
    found = [("text", _without_controls(first))]
    for piece in escapes:
        if piece[:1] == "[":
            rest = piece[1:].lstrip("0123456789:;<=>? !\"#$%&'()*+,-./")
            parameters = piece[1 : len(piece) - len(rest)]
            if rest[:1] == "m" and not parameters.strip("0123456789:;"):
                found.append(("colour", f"\x1b[{parameters}m"))
            rest = rest[1:]
        elif piece[:1] in ("]", "P", "X", "^", "_"):  # These carry a string, such as a title.
            string, ended, rest = piece.partition("\x07")
            if ended and string.startswith("]8;") and string.count(";") > 1:
                found.append(("link", f"\x1b{_without_controls(string)}\x07"))
        else:
            rest = piece.lstrip(" !\"#$%&'()*+,-./")[1:]
        found.append(("text", _without_controls(rest)))
    return found


def _without_controls(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        " " if character in "\t\n" else character
        for character in text
        if character in "\t\n" or not _is_control(character)
    )


def visible(text: str) -> str:
    """`text` with its controls spelled out, for showing a command or a path as it is."""
    return "".join(
        ascii(character)[1:-1] if _is_control(character) and character not in "\t\n" else character
        for character in text.replace("\r\n", "\n")
    )


def _is_control(character: str) -> bool:
    return (
        character < " "
        or "\x7f" <= character <= "\x9f"
        or "\ud800" <= character <= "\udfff"
        or character in _DISRUPTIVE
    )


def _is_narrow(text: str, ambiguous: int) -> bool:
    return ambiguous == 1 and (text in _NARROW or all(map(str.isascii, set(text) - _NARROW)))


def _clusters(text: str, ambiguous: int) -> list[tuple[str, int]]:
    if text.isascii() or _is_narrow(text, ambiguous):
        return [(character, 1) for character in text]
    from slotline.text.clusters import clusters

    return clusters(text, ambiguous)


def width(text: str, ambiguous: int = 1) -> int:
    """`ambiguous` is the cells of a glyph, such as `│`, whose width depends on the terminal."""
    if text.isascii() or _is_narrow(text, ambiguous):
        return len(text)
    return sum(cells for _, cells in _clusters(text, ambiguous))


def head(text: str, room: int, ambiguous: int = 1) -> str:
    """As many whole clusters from the start of `text` as fit."""
    kept = []
    for cluster, cells in _clusters(text, ambiguous):
        if (room := room - cells) < 0:
            break
        kept.append(cluster)
    return "".join(kept)


def clip(text: str, room: int, ambiguous: int = 1) -> str:
    """`text` in at most `room` cells, with an ellipsis where it was cut."""
    text = clean(text)  # An escape takes no cells, and must not be cut in two.
    if width(text, ambiguous) <= room:
        return text
    left = room - ambiguous  # The ellipsis is such a glyph.
    return head(text, left, ambiguous).rstrip() + ELLIPSIS if left >= 0 else ""
