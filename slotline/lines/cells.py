"""Text as a terminal shows it: measured in cells, cut between clusters, and free of escapes."""

from __future__ import annotations

ELLIPSIS = "…"
# Our own glyphs, so that the usual bar is measured without loading `unicodedata`.
_NARROW = frozenset("\ue0b0\ue0b1\ue0b2\ue0b3\ue0b4\ue0b5\ue0b6\ue0b7…·│┃↑↓█░✓↻\u00a0\u2800")
_JOINER, _EMOJI_STYLE = "\u200d", "\ufe0f"
# The letters of flags, then what is wide only since Unicode 16: the trigram ☰ and its kin.
_ALSO_WIDE = (
    "\U0001f1e6\U0001f1ff",
    "\u2630\u2637",
    "\u268a\u268f",
    "\u4dc0\u4dff",
    "\U0001d300\U0001d376",
)
# Format characters that take a cell: the soft hyphen, and signs that stand before a number.
_DRAWN_FORMATS = (
    "\xad\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2\U000110bd\U000110cd"
)
# Line and paragraph separators, and the controls that reverse the text after them.
_DISRUPTIVE = "\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def clean(text: str) -> str:
    """`text` with nothing left that a terminal would act on."""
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


def _is_narrow(text: str) -> bool:
    return text.isascii() or all(map(str.isascii, set(text) - _NARROW))


def clusters(text: str) -> list[tuple[str, int]]:
    """Each run of characters that draws as one glyph, with its cells.

    Where terminals disagree it counts the larger figure: a short row is harmless, a long one wraps.
    """
    if _is_narrow(text):
        return [(character, 1) for character in text]
    from unicodedata import category, east_asian_width

    found: list[tuple[str, int]] = []
    for character in text:
        kind = category(character)
        wide = (
            east_asian_width(character) in "WF"
            or any(span[0] <= character <= span[1] for span in _ALSO_WIDE)
            or (kind == "Cn" and "\U0001f000" <= character <= "\U0001faff")  # A newer emoji.
        )
        cells = 2 if wide else 1
        if kind in ("Mn", "Me", "Cf") and character not in _DRAWN_FORMATS:
            cells = 0
        last, last_cells = found[-1] if found else ("", 0)
        if not last:
            found.append((character, cells))
        elif character == _EMOJI_STYLE or _continues_emoji(last, character, kind):
            found[-1] = (last + character, max(last_cells, 2))
        elif cells == 0 or kind == "Mc" or "\u1160" <= character <= "\u11ff":
            found[-1] = (last + character, last_cells + (kind == "Mc"))
        else:
            found.append((character, cells))
    return found


def _continues_emoji(last: str, character: str, kind: str) -> bool:
    if "\U0001f1e6" <= character <= "\U0001f1ff":  # Two of these letters make a flag.
        return len(last) == 1 and "\U0001f1e6" <= last <= "\U0001f1ff"
    if last[0] < "\u2600" or "\u27bf" < last[0] < "\U0001f300":
        return False
    skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return skin_tone or (last[-1] == _JOINER and kind == "So")


def width(text: str) -> int:
    return len(text) if _is_narrow(text) else sum(cells for _, cells in clusters(text))


def head(text: str, room: int) -> str:
    """As many whole clusters from the start of `text` as fit."""
    kept = []
    for cluster, cells in clusters(text):
        if (room := room - cells) < 0:
            break
        kept.append(cluster)
    return "".join(kept)


def clip(text: str, room: int) -> str:
    """`text` in at most `room` cells, with an ellipsis where it was cut."""
    if width(text) <= room:
        return text
    return head(text, room - 1).rstrip() + ELLIPSIS if room > 0 else ""
