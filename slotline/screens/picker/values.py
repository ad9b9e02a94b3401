"""The values that a list offers for a key of the config, by the key's kind."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.config.keys import Key
from slotline.looks import colour_names
from slotline.looks.colours import paint
from slotline.looks.icons import icon_choices
from slotline.looks.themes import THEMES, Theme
from slotline.screens import text
from slotline.text import cells


class Value(NamedTuple):
    """One thing that a field can be set to. None is its default."""

    value: object
    name: str
    detail: str = ""
    swatch: Content = text.NOTHING


class Values(NamedTuple):
    """What a field offers. `typed` reads a value from the typed text, and `hint` asks for one."""

    listed: Iterable[Value] = ()
    typed: Callable[[str], Value | None] = lambda typed: None
    hint: str = "Type to search"
    start: str = ""  # What has been typed when it opens.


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


def offered(view: AppView, name: str, key: Key, now: Any) -> Values:
    """For the key of that name, whose value is `now`. Whatever has no list of its own is typed."""
    match key.kind:
        case "whole" | "number":
            return _numbers(key, now)
        case "choice":
            return Values(
                [*(Value(one, one, about) for one, about in key.choices.items()), DEFAULT]
            )
        case "colour":
            return _colours(view.bar_theme)
        case "hex":
            return _theme_colours(view.bar_theme, name)
        case "icon":
            return _icons(view.config.arrangement(view.preview.harness.id).icons)
        case "glyphs":
            return _glyphs(name)
        case "texts":
            return _entries(now)
    return Values([DEFAULT, Value("", '""', "no text")], _as_typed, "Type it", str(now or ""))


def spell(value: object) -> str:
    """The value for a person to read: like TOML, but with every key quoted and nothing escaped."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        pairs = ", ".join(f"{spell(key)} = {spell(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value)


def _as_typed(typed: str) -> Value:
    return Value(typed, spell(typed))


def _numbers(key: Key, now: object) -> Values:
    least, most, any_number = key.least, key.most, key.kind == "number"

    def read(typed: str) -> Value | None:
        try:
            number = float(typed)
        except ValueError:
            return None
        whole = number.is_integer()
        if math.isfinite(number) and least <= number <= (most or 1e9) and (whole or any_number):
            return Value(value := int(number) if whole else number, str(value))
        return None

    noun = "a number" if any_number else "a whole number"
    hint = f"Type {noun}, from {least:g} {f'to {most:g}' if most else 'up'}"
    return Values([DEFAULT], read, hint, "" if now is None else str(now))


def _entries(table: Mapping[str, str]) -> Values:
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
    style = (("ground", ground["fill"]),) if ground else ()
    return text.example_row((("   ", 3, style, None, None),), theme) if style else text.NOTHING


def _colours(theme: Theme) -> Values:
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
        *(value(name, colour) for name, colour in colour_names.EVERYDAY_COLOURS.items()),
        *_of_schemes(theme, ()),
    ]
    return Values(listed, read, "Type to search, or #rrggbb, or a number up to 255")


def _theme_colours(theme: Theme, role: str) -> Values:
    """For a theme, which takes only exact colours."""

    def read(typed: str) -> Value | None:
        colour = colour_names.hex_colour(typed.strip())
        return Value(colour, colour, "", swatch(colour, theme)) if colour else None

    roles = [role] if role in ("background", "foreground") else ()
    return Values([DEFAULT, *_of_schemes(theme, roles)], read, "Type a colour, a scheme or #rrggbb")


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


def _icons(icon_set: str) -> Values:
    """The glyphs of both sets, with the set in use first."""

    def read(typed: str) -> Value | None:
        # Letters are a search, so a glyph of one's own is whatever else is short.
        return _as_typed(typed) if cells.width(typed) <= 2 and not typed.isalpha() else None

    sets = {"unicode": "most fonts have it", "nerd": "needs a Nerd Font"}
    listed = [Value(None, "default", "the icon set's"), Value("", "none", "no icon")]
    for name in sorted(sets, key=lambda name: name != icon_set):
        for glyph, (title, *others) in icon_choices(name).items():
            detail = "; also for ".join(filter(None, (sets[name], ", ".join(others))))
            shown = text.cell(f"{glyph} ", "$primary")
            listed.append(Value(glyph, f"{title.lower()} ({name})", detail, shown))
    return Values(listed, read, "Type to search, or paste a glyph of your own")


def _glyphs(key: str) -> Values:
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
