"""The built-in styles: what divides a line's components, and whether its sections are filled."""

DEFAULT_STYLE = "powerline"


class Style:
    """A render is given its `vars`, which `config.keys.STYLE` describes.

    Each pair of glyphs is for the left side, then the right. `end` is the divider unless given.
    """

    def __init__(
        self,
        description: str,
        hairline: tuple[str, str],
        divider: tuple[str, str],
        cap: tuple[str, str] = ("", ""),
        end: tuple[str, str] | None = None,
        gap: str = "",
        filled: bool = True,
        padding: int = 1,
        one_way: bool = False,
        inverted: bool = False,
        continued: bool = False,
    ) -> None:
        self.description = description
        self.hairline = hairline
        self.divider = divider
        self.cap = cap
        self.end = end or divider
        self.gap = gap
        self.filled = filled
        self.padding = padding
        self.one_way = one_way
        self.inverted = inverted
        self.continued = continued

    @property
    def needs_font(self) -> bool:
        return needs_font("".join((*self.hairline, *self.divider, *self.cap, *self.end)))


def needs_font(text: str) -> bool:
    """Whether `text` has a glyph for private use, which only a patched font can draw."""
    return any("\ue000" <= glyph <= "\uf8ff" or glyph >= "\U000f0000" for glyph in text)


STYLES = {
    "powerline": Style(
        "filled arrows; needs a font with U+E0B0 to U+E0B3",
        hairline=(" \ue0b1 ", " \ue0b3 "),
        divider=("\ue0b0", "\ue0b2"),
    ),
    "rounded": Style(
        "round ends; needs a font with U+E0B4 to U+E0B7",
        hairline=(" \ue0b5 ", " \ue0b7 "),
        divider=("\ue0b4", "\ue0b6"),
        cap=("\ue0b6", "\ue0b4"),
    ),
    "capsules": Style(
        "a pill for each section; needs a font with U+E0B4 and U+E0B6",
        hairline=(" · ", " · "),
        divider=("\ue0b4", "\ue0b6"),
        cap=("\ue0b6", "\ue0b4"),
        gap=" ",
    ),
    "block": Style("square grounds, in any font", hairline=(" │ ", " │ "), divider=("", "")),
    "plain": Style(
        "coloured text and dividers, in any font",
        hairline=(" · ", " · "),
        divider=(" | ", " | "),
        filled=False,
    ),
    "minimal": Style(
        "text and space alone, in any font",
        hairline=("  ", "  "),
        divider=("    ", "    "),
        filled=False,
    ),
}
