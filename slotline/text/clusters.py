"""Splitting text into what draws as one glyph. Only text beyond ASCII loads this."""

from unicodedata import category, east_asian_width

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


def clusters(text: str, ambiguous: int = 1) -> list[tuple[str, int]]:
    """Each run of characters that draws as one glyph, with its cells.

    Where terminals disagree it counts the larger figure: a short row is harmless, a long one wraps.
    """
    found: list[tuple[str, int]] = []
    for character in text:
        kind = category(character)
        wide = (
            east_asian_width(character) in "WF"
            or any(span[0] <= character <= span[1] for span in _ALSO_WIDE)
            or kind == "Cn"  # Newer than this Python, and so most likely an emoji or an ideograph.
        )
        cells = 2 if wide else ambiguous if east_asian_width(character) == "A" else 1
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
