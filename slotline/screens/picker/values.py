"""The values that a field offers, by its kind: text, a number, a colour, an icon or a divider."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping

from textual.content import Content

from slotline.looks import colour_names
from slotline.looks.colours import paint
from slotline.looks.icons import icon_choices
from slotline.looks.themes import THEMES, Theme
from slotline.screens import text
from slotline.screens.picker.fields import Value, Values, spell
from slotline.text import cells

DEFAULT = Value(None, "default", "leave it unset")
_DIVIDERS = {
    "\ue0b0": "arrow",
    "\ue0b4": "round",
    "\ue0b8": "slant down",
    "\ue0bc": "slant up",
    "\ue0c0": "flame",
    " \ue0b1 ": "thin arrow",
    " \ue0b5 ": "thin round",
    " │ ": "line",
    " | ": "pipe",
    " · ": "dot",
    " › ": "chevron",
    " / ": "slash",
    " ": "one space",
    "  ": "two spaces",
    "": "nothing",
}
_CAPS = {"\ue0b6": "round", "\ue0b2": "arrow", "\ue0ba": "slant", "": "nothing"}


def _as_typed(typed: str) -> Value:
    return Value(typed, spell(typed))


def texts(now: object) -> Values:
    return Values([DEFAULT, Value("", '""', "no text")], _as_typed, "Type it", str(now or ""))


def numbers(now: object, kind: type, least: float = 0, most: float | None = None) -> Values:
    def read(typed: str) -> Value | None:
        try:
            number = float(typed)
        except ValueError:
            return None
        whole = number.is_integer()
        if math.isfinite(number) and least <= number <= (most or 1e9) and (whole or kind is float):
            return Value(value := int(number) if whole else number, str(value))
        return None

    noun = "a whole number" if kind is int else "a number"
    hint = f"Type {noun}, from {least:g} {f'to {most:g}' if most else 'up'}"
    return Values([DEFAULT], read, hint, "" if now is None else str(now))


def one_of(described: Mapping[str, str]) -> Values:
    return Values([*(Value(name, name, about) for name, about in described.items()), DEFAULT])


def entries(table: Mapping[str, str]) -> Values:
    """For a table of texts: `name = text` sets an entry, and choosing one removes it."""

    def read(typed: str) -> Value | None:
        name, _, value = (part.strip().strip('"') for part in typed.partition("="))
        entry = f"{spell(name)} = {spell(value)}"
        return Value({**table, name: value}, entry) if name and value else None

    without = (
        Value({k: v for k, v in table.items() if k != key} or None, f"remove {spell(key)}", item)
        for key, item in table.items()
    )
    return Values(without, read, 'Type a name, "=" and its text')


def swatch(colour: object, theme: Theme) -> Content:
    if not (spelt := colour_names.spelling(colour)):
        return text.NOTHING
    ground = paint(theme, "truecolor", None, spelt)[1]
    return text.example_row(f"{ground['fill']}   ", theme) if ground else text.NOTHING


def colours(theme: Theme) -> Values:
    """For a component: the theme's colours, the terminal's, and those of the known schemes."""

    def value(name: str, detail: str) -> Value:
        return Value(name, name, detail, swatch(name, theme))

    def read(typed: str) -> Value | None:
        spelt = colour_names.spelling(typed)
        return value(spelt, "") if spelt and spelt not in colour_names.COLOUR_NAMES else None

    listed = [
        DEFAULT,
        *(
            value(name, "the theme's, so it follows a new one")
            for name in colour_names.THEME_COLOURS
        ),
        *(
            value(name, "your terminal's own")
            for name in (*colour_names.ANSI_COLOURS, colour_names.TERMINALS_OWN)
        ),
        *_of_schemes(theme, ()),
    ]
    return Values(listed, read, "Type to search, or #rrggbb, or a number up to 255")


def theme_colours(theme: Theme, role: str) -> Values:
    """For a theme, which takes only exact colours."""

    def read(typed: str) -> Value | None:
        colour = colour_names.hex_colour(typed.strip())
        return Value(colour, colour, "", swatch(colour, theme)) if colour else None

    roles = [role] if role in ("background", "foreground") else ()
    return Values([DEFAULT, *_of_schemes(theme, roles)], read, "Type a scheme's name, or #rrggbb")


def _of_schemes(theme: Theme, roles: Iterable[str]) -> Iterator[Value]:
    """Those roles of every built-in theme or, with none named, its colours that have a hue."""
    found: dict[str, str] = {}
    for name, one in sorted(
        THEMES.items(), key=lambda entry: entry[1].background != theme.background
    ):
        hues = (one.accent, *one.grounds, one.good, one.warning, one.critical)
        for colour in [getattr(one, role) for role in roles] or hues:
            found.setdefault(colour, name.removesuffix("-rainbow"))
    return (Value(colour, colour, name, swatch(colour, theme)) for colour, name in found.items())


def icons(icon_set: str) -> Values:
    """The glyphs of both sets, with the set in use first."""

    def read(typed: str) -> Value | None:
        # Letters are a search, so a glyph of one's own is whatever else is short.
        return _as_typed(typed) if cells.width(typed) <= 2 and not typed.isalpha() else None

    sets = {"unicode": "most fonts have it", "nerd": "needs a Nerd Font"}
    listed = [Value(None, "default", "the icon set's"), Value("", "none", "no icon")]
    for name in sorted(sets, key=lambda name: name != icon_set):
        listed += [
            Value(glyph, f"{word} ({name})", sets[name], text.cell(f"{glyph} ", "$primary"))
            for glyph, word in icon_choices(name).items()
        ]
    return Values(listed, read, "Type to search, or paste a glyph of your own")


def glyphs(key: str) -> Values:
    """For one key of a style."""
    listed = (
        Value(glyph, word, spell(glyph))
        for glyph, word in (_CAPS if key == "cap" else _DIVIDERS).items()
    )
    return Values(
        [DEFAULT, *listed],
        lambda typed: None if typed.replace(" ", "").isalpha() else _as_typed(typed),
        "Type to search, or type signs of your own",
    )
