"""Reading the config's looks: themes, styles, and the options of a component."""

from __future__ import annotations

from typing import Any

from slotline.components.options import SHARED_OPTIONS
from slotline.config.model import ConfiguredComponent
from slotline.config.reader import Key, Reader
from slotline.looks import colour_names
from slotline.looks.styles import DEFAULT_STYLE, STYLES, Style
from slotline.looks.themes import DEFAULT_THEME, THEMES, Theme
from slotline.text import cells
from slotline.text.suggest import unknown

# The keys of a style of one's own, each with its type. A tuple is text, or a pair of texts.
STYLE_KEYS: dict[str, tuple[type, str]] = {
    "base": (str, "The built-in style that gives whatever is not set here"),
    "description": (str, "What the lists of styles say of it"),
    "filled": (bool, "Whether sections have grounds"),
    "divider": (tuple, "Between sections"),
    "hairline": (tuple, "Between the components of a section"),
    "cap": (tuple, "At the outer edge of a filled side"),
    "end": (tuple, "At the inner end of a filled side"),
    "gap": (str, "Sets filled sections apart, each with a cap and an end, in place of a divider"),
    "padding": (int, "The spaces at each end of a filled section"),
    "one_way": (bool, "Whether every side runs from left to right, as the left one does"),
    "inverted": (bool, "One way: whether a divider has the colour of the section after it"),
    "continued": (bool, "One way: whether a row's hues go on from the row above"),
}
# The keys of a theme that are arrays of colours.
HUE_KEYS = ("grounds", "inks")
_MOST_HUES, _MOST_PADDING = 32, 20
_RIGHTWARD, _LEFTWARD = (
    "\ue0b0\ue0b1\ue0b4\ue0b5\ue0b8\ue0bc\ue0c0❯›»▶",
    "\ue0b2\ue0b3\ue0b6\ue0b7\ue0ba\ue0be\ue0c2❮‹«◀",
)
_MIRROR = str.maketrans(_RIGHTWARD + _LEFTWARD, _LEFTWARD + _RIGHTWARD)


def read_theme(read: Reader, name: str, value: Any) -> Theme:
    key = ("themes", name)
    table = read.table(key, value, (*Theme._fields, "base"))
    base = read.choice((*key, "base"), table.pop("base", None), "theme", THEMES)
    colours: dict[str, Any] = {}
    for role, given in table.items():
        if role not in HUE_KEYS:
            colours[role] = _hex(read, (*key, role), given)
        elif isinstance(given, list | tuple) and len(given) <= _MOST_HUES:
            colours[role] = tuple(filter(None, (_hue(read, (*key, role), hue) for hue in given)))
        else:
            read.note((*key, role), f"must be an array of at most {_MOST_HUES} colours.")
    valid = {role: colour for role, colour in colours.items() if colour is not None}
    return THEMES[base or DEFAULT_THEME]._replace(**valid)


def _hex(read: Reader, key: Key, value: Any) -> str | None:
    if not (colour := colour_names.hex_colour(value)):
        read.note(key, 'must be a colour such as "#7aa9f7".')
    return colour


def _hue(read: Reader, key: Key, value: Any) -> str | None:
    colour = _colour(read, key, value)
    if colour in (*colour_names.THEME_COLOURS, colour_names.TERMINALS_OWN):
        read.note(key, f'cannot hold "{colour}"; give an ANSI name, a number or "#rrggbb".')
        return None
    return colour


def read_style(read: Reader, name: str, value: Any) -> Style:
    key = ("styles", name)
    table = read.table(key, value, STYLE_KEYS)
    named = read.choice((*key, "base"), table.pop("base", None), "style", STYLES)
    base = STYLES[named or (name if name in STYLES else DEFAULT_STYLE)]
    fields: dict[str, Any] = vars(base) | {"description": "a style of your own"}
    if base.end == base.divider:
        del fields["end"]  # So that it follows a new divider.
    for field, given in table.items():
        kind = STYLE_KEYS[field][0]
        if kind is tuple:
            given = _pair(read, (*key, field), given)
        elif kind is int:
            given = _number(read, (*key, field), given, int, _MOST_PADDING)
        elif isinstance(given := read.typed((*key, field), given, kind), str):
            given = cells.clean(given)
        if given is not None:
            fields[field] = given
    return Style(**fields)


def _pair(read: Reader, key: Key, value: Any) -> tuple[str, ...] | None:
    """Glyphs for the left side and the right. Given once, arrows are turned round for the right."""
    pair = [value, value.translate(_MIRROR)] if isinstance(value, str) else value
    if isinstance(pair, list | tuple) and [type(one) for one in pair] == [str, str]:
        return tuple(map(cells.clean, pair))
    read.note(key, "must be text, or a pair of texts for the left side and the right.")
    return None


def read_options(
    read: Reader, key: Key, table: dict[str, Any], base: ConfiguredComponent
) -> ConfiguredComponent:
    """`base`, with the options in `table` over those that it has."""
    lacking = (table.keys() & SHARED_OPTIONS.keys()) - base.options.keys()
    for option in lacking:
        lacks = "figure to round" if option == "decimals" else "level to compare"
        read.note((*key, option), f"does not apply, since {base.use} has no {lacks}.")
    chosen = dict(base.chosen)
    for option, given in read.table(key, table, [*base.options, *lacking]).items():
        value = None if option in lacking else _read_option(read, (*key, option), given, base)
        if value is not None:
            chosen[option] = value
    component = base._replace(chosen=chosen)
    if table.keys() & {"warn", "critical"} and (cause := component.why_warn_is_unreached()):
        read.note((*key, "warn"), cause)
    return component


def _read_option(read: Reader, key: Key, value: Any, component: ConfiguredComponent) -> Any:
    """The value of the option that `key` ends in, or None if it is wrong."""
    shared, allowed = component.shared(key[-1]), component.allowed(key[-1])
    if shared and shared.kind == "colour":
        return _colour(read, key, value)
    if isinstance(allowed, tuple):
        return read.choice(key, value, "value", allowed)
    if allowed is dict:
        return read.texts(key, value)
    if allowed in (int, float):
        return _number(read, key, value, allowed, shared.most if shared else None)
    return read.typed(key, value, allowed)


def _number(read: Reader, key: Key, value: Any, kind: type, most: int | None) -> Any:
    value = read.typed(key, value, kind, 0)
    if value and most and value > most:
        read.note(key, f"must be at most {most}.")
        return None
    return value


def _colour(read: Reader, key: Key, value: Any) -> str | None:
    if colour := colour_names.spelling(value):
        return colour
    if isinstance(value, str) and value[:1].isalpha():
        read.note(key, unknown("colour", value, colour_names.COLOUR_NAMES))
    else:
        read.note(key, 'must be a colour: a name, a number from 0 to 255, "#rgb" or "#rrggbb".')
    return None
