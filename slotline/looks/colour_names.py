"""The ways in which the config can name a colour."""

import re

from slotline.text.colours import Colour, as_rgb

THEME_COLOURS = ("accent", "good", "warning", "critical", "muted", "foreground", "background")
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_COLOURS = (*_BASIC, *(f"bright-{name}" for name in _BASIC))
TERMINALS_OWN = "terminal"
COLOUR_NAMES = (*THEME_COLOURS, *ANSI_COLOURS, TERMINALS_OWN)

_BY_LETTERS = {name.replace("-", ""): name for name in COLOUR_NAMES}
_BY_LETTERS |= dict.fromkeys(("gray", "grey"), "bright-black")


def hex_colour(value: object) -> str | None:
    """`#rgb` or `#rrggbb` as the second, or None if it is neither."""
    if not (isinstance(value, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value)):
        return None
    return value if len(value) == 7 else "#" + "".join(digit * 2 for digit in value[1:])


def spelling(value: object) -> str | None:
    """The one spelling of a colour, or None if `value` is not a colour."""
    text = str(value).strip().lower()
    if re.fullmatch("[0-9]{1,3}", text):
        return str(int(text)) if int(text) < 256 else None
    return hex_colour(text) or _BY_LETTERS.get(re.sub("[-_ ]", "", text))


def as_hex(spelt: str) -> str:
    """The `#rrggbb` of any spelling that does not depend on the theme."""
    return "#" + bytes(as_rgb(literal(spelt))).hex()


def literal(spelt: str) -> Colour:
    """The colour of any spelling that does not depend on the theme."""
    if spelt in ANSI_COLOURS:
        return ANSI_COLOURS.index(spelt)
    return int(spelt) if spelt.isdecimal() else tuple(bytes.fromhex(spelt[1:]))
