"""The five looks that a line can have."""

from __future__ import annotations

DEFAULT_STYLE = "powerline"


class Style:
    """Each pair of glyphs is for the left side, then the right.

    Args:
        hairlines: Between the components of a section.
        arrows: Between sections.
        caps: At the outer edge of a side.
        grounds: Whether sections are filled with colour.
    """

    def __init__(
        self,
        description: str,
        hairlines: tuple[str, str],
        arrows: tuple[str, str],
        caps: tuple[str, str] = ("", ""),
        grounds: bool = True,
    ) -> None:
        self.description = description
        self.hairlines = hairlines
        self.arrows = arrows
        self.caps = caps
        self.grounds = grounds


STYLES = {
    "powerline": Style(
        "filled arrows; needs a font with U+E0B0 to U+E0B3",
        hairlines=(" \ue0b1 ", " \ue0b3 "),
        arrows=("\ue0b0", "\ue0b2"),
    ),
    "rounded": Style(
        "pills; needs a font with U+E0B4 to U+E0B7",
        hairlines=(" \ue0b5 ", " \ue0b7 "),
        arrows=("\ue0b4", "\ue0b6"),
        caps=("\ue0b6", "\ue0b4"),
    ),
    "block": Style("square grounds, in any font", hairlines=(" │ ", " │ "), arrows=("", "")),
    "plain": Style(
        "coloured text and dividers, in any font",
        hairlines=(" · ", " · "),
        arrows=(" | ", " | "),
        grounds=False,
    ),
    "minimal": Style(
        "text and space alone, in any font",
        hairlines=("  ", "  "),
        arrows=("    ", "    "),
        grounds=False,
    ),
}
