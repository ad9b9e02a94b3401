"""The ways in which the config can name a colour."""

import re

from slotline.text.colours import Colour, as_rgb

THEME_COLOURS = ("accent", "good", "warning", "critical", "muted", "foreground", "background")
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_COLOURS = (*_BASIC, *(f"bright-{name}" for name in _BASIC))
TERMINALS_OWN = "terminal"
# Each is one of the 256 colours, so it looks the same without true colour.
EVERYDAY_COLOURS = {
    "orange": "#ff8700",
    "gold": "#ffd700",
    "lime": "#87d700",
    "olive": "#878700",
    "teal": "#00afaf",
    "turquoise": "#5fd7d7",
    "navy": "#000087",
    "indigo": "#5f5fd7",
    "purple": "#af5fd7",
    "violet": "#d787ff",
    "pink": "#ff87af",
    "coral": "#ff875f",
    "maroon": "#870000",
    "brown": "#af5f00",
    "silver": "#c6c6c6",
}
COLOUR_NAMES = (*THEME_COLOURS, *ANSI_COLOURS, *EVERYDAY_COLOURS, TERMINALS_OWN)

_BY_LETTERS = {name.replace("-", ""): name for name in COLOUR_NAMES}
_BY_LETTERS |= dict.fromkeys(("gray", "grey"), "bright-black")


def hex_colour(value: object) -> str | None:
    """The `#rrggbb` of that, of `#rgb` or of an everyday name. None for anything else."""
    value = EVERYDAY_COLOURS.get(str(value).lower(), value)
    if not (isinstance(value, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value)):
        return None
    return value if len(value) == 7 else "#" + "".join(digit * 2 for digit in value[1:])


def spelling(value: object) -> str | None:
    """The one spelling of a colour, or None if `value` is not a colour."""
    text = str(value).strip().lower()
    if re.fullmatch("[0-9]{1,3}", text):
        return str(int(text)) if int(text) < 256 else None
    return _BY_LETTERS.get(re.sub("[-_ ]", "", text)) or hex_colour(text)


def as_hex(spelt: str) -> str:
    """The `#rrggbb` of any spelling that does not depend on the theme."""
    return "#" + bytes(as_rgb(literal(spelt))).hex()


def literal(spelt: str) -> Colour:
    """The colour of any spelling that does not depend on the theme."""
    if spelt in ANSI_COLOURS:
        return ANSI_COLOURS.index(spelt)
    spelt = EVERYDAY_COLOURS.get(spelt, spelt)
    return int(spelt) if spelt.isdecimal() else tuple(bytes.fromhex(spelt[1:]))
