"""Every key of config.toml. The reader, the JSON Schema, the app's menus and the docs go by it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from slotline.components.base import BUILT_IN
from slotline.looks.icons import ICON_SETS
from slotline.looks.styles import DEFAULT_STYLE, STYLES
from slotline.looks.themes import DEFAULT_THEME, THEMES

VERSION = 1

Kind = Literal[
    "switch",
    "whole",
    "number",
    "text",
    "icon",
    "glyphs",  # Text, or a pair of texts for the left side and the right.
    "choice",
    "colour",  # In any spelling.
    "hex",  # A colour as #rgb or #rrggbb.
    "hues",  # An array of colours that do not depend on the theme.
    "style",  # The name of one, built in or one's own.
    "theme",
    "top",  # A placement, or false.
    "stack",
    "side",
    "texts",  # A table of texts.
    "table",
    # The entries of these have names of one's own.
    "tables",
    "lines",  # Each is a table, or a left side alone.
    "components",  # Each has the keys that `ConfiguredComponent.key` gives.
    "lists",  # Each is an array of texts.
]


class Key(NamedTuple):
    """What one key of the config, or one option of a component, may hold.

    Attributes:
        most: The largest number, or the most entries of an array.
        choices: Its only values, each with a word about it.
        noun: What one of its choices, or of its hues, is called.
        keys: Those of a table, or of each of its entries.
        unset: What holds until someone sets it, where no default can say so.
        taken_by: For a shared option: "levels" is the components that have a level, and "declared"
            is those that declare it themselves.
    """

    kind: Kind
    help: str = ""
    default: Any = None
    least: int = 0
    most: int | None = None
    choices: Mapping[str, str] = {}
    noun: str = "value"
    keys: Mapping[str, Key] = {}
    unset: str = ""
    taken_by: Literal["all", "levels", "declared"] = "all"


SHARED_OPTIONS = {
    "label": Key("text", "Goes before the value, while there is room", ""),
    "priority": Key("whole", "From 0 to 100: in a narrow pane the lowest goes first", 50),
    "icon": Key("icon", 'Goes first, in place of the icon set\'s; "" for none'),
    "prefix": Key("text", "Written against the start of the value", ""),
    "suffix": Key("text", "Written against the end of the value", ""),
    "color": Key("colour", "The colour of its text"),
    "label_color": Key("colour", "The colour of its icon, label, prefix and suffix"),
    "background": Key("colour", "The colour behind its text"),
    "bold": Key("switch", "Bold text", False),
    "dim": Key("switch", "Faint text", False),
    "max_width": Key("whole", "The most cells that the value may fill; 0 for any number", 0),
    "join": Key("switch", "No divider or gap before it", False),
    "pad_left": Key("whole", "Spaces before all of it, on its background", 0, most=20),
    "pad_right": Key("whole", "Spaces after all of it, on its background", 0, most=20),
    "tight": Key("switch", "No padding between it and the component after it", False),
    "only_with": Key("text", "Shown only while this other component of the line is", ""),
    "show_above": Key("number", "Shown only above this level", taken_by="levels"),
    "show_below": Key("number", "Shown only below this level", taken_by="levels"),
    "alarms": Key("switch", "Whether warn and critical apply", True, taken_by="levels"),
    "warn": Key("number", "The level for the warning colour", taken_by="declared"),
    "critical": Key("number", "The level for the critical colour", taken_by="declared"),
    "decimals": Key("whole", "Digits after the point", most=6, taken_by="declared"),
}
# What an item in a line takes, besides its component's options.
ITEM = {
    "use": Key("text", "The component that draws it"),
    "id": Key("text", "A name for this one item, for only_with"),
}
LINE = {
    "left": Key("side", "The components at the left, or an array of them for each section"),
    "middle": Key("side", "The components in the middle, or an array of them for each section"),
    "right": Key("side", "The components at the right, or an array of them for each section"),
    "style": Key("style", "Its style, unless its placement has one"),
    "description": Key("text", "What the lists of lines say of it"),
}
PLACEMENT = {
    "line": Key("text", "The name of a line"),
    "style": Key("style", "The line's style in this place"),
    "hidden": Key("switch", "Whether it keeps its place without being drawn"),
}
THEME = {
    "grounds": Key("hues", "A section's hue, from the edge", most=32, noun="ground"),
    "inks": Key("hues", "The text on a hue, readable or not", most=32, noun="ink"),
    "accent": Key("hex", "The strongest ground, and text that stands out"),
    "good": Key("hex", "What is well"),
    "warning": Key("hex", "A figure past its `warn`"),
    "critical": Key("hex", "A figure past its `critical`"),
    "foreground": Key("hex", "Your terminal's text, as the theme assumes it"),
    "background": Key("hex", "Your terminal's ground, as the theme assumes it"),
    "base": Key(
        "choice",
        "The built-in theme that gives whatever is not set here",
        choices=dict.fromkeys(THEMES, ""),
        noun="theme",
    ),
}
STYLE = {
    "filled": Key("switch", "Whether sections have grounds"),
    "divider": Key("glyphs", "Between sections"),
    "hairline": Key("glyphs", "Between the components of a section"),
    "cap": Key("glyphs", "At the outer edge of a filled side"),
    "end": Key("glyphs", "At the inner end of a filled side"),
    "padding": Key("whole", "The spaces at each end of a filled section", most=20),
    "one_way": Key("switch", "Whether every side runs from left to right, as the left one does"),
    "inverted": Key("switch", "One way: whether a divider has the colour of the section after it"),
    "continued": Key("switch", "One way: whether a row's hues go on from the row above"),
    "base": Key(
        "choice",
        "The built-in style that gives whatever is not set here",
        choices={name: style.description for name, style in STYLES.items()},
        noun="style",
    ),
    "description": Key("text", "What the lists of styles say of it"),
    "gap": Key(
        "text", "Sets filled sections apart, each with a cap and an end, in place of a divider"
    ),
}
SLOT_OPTIONS = {
    "padding": Key("whole", "Empty columns at the bar's sides", unset="0"),
    "refresh_interval": Key(
        "whole",
        "Seconds between redraws while idle",
        least=1,
        unset="as your old line had it, or else 2 while activity or a command is shown",
    ),
    "max_lines": Key(
        "whole", "The most rows that the bar may have", least=1, unset="all that the harness draws"
    ),
    "respect_user_colors": Key("switch", "Keep the harness from dimming the bar", unset="true"),
    "hide_context_indicator": Key(
        "switch", "Hide the harness's own context figure", unset="as your old line had it"
    ),
}
_DEPTHS = dict.fromkeys(("auto", "truecolor", "256", "16", "none"), "")
_WIDTHS = {"1": "as most terminals do", "2": "as East Asian terminals may"}
# What a harness, a profile or a project may have otherwise. Each is a field of `model.Arrangement`.
ARRANGEMENT = {
    "top": Key("top", "The line that is drawn first, or false for none"),
    "stack": Key("stack", "The rows, top to bottom", ()),
    "style": Key("style", "Arrows, pills or plain text", DEFAULT_STYLE),
    "theme": Key("theme", "The colours", DEFAULT_THEME),
    "colors": Key(
        "choice", "How many colours the terminal has", "auto", choices=_DEPTHS, noun="colour depth"
    ),
    "width": Key("whole", "Columns, where no harness tells", least=10),
    "options": Key("table", "Written to each slot that has them", {}, keys=SLOT_OPTIONS),
    "icons": Key(
        "choice", "An icon for each component", "none", choices=ICON_SETS, noun="icon set"
    ),
    "ambiguous_width": Key(
        "choice", "Cells for │ and ●, if rows overflow", 1, choices=_WIDTHS, noun="width"
    ),
}
# Options go in a slot, which serves every folder.
_OF_A_FOLDER = {name: key for name, key in ARRANGEMENT.items() if name != "options"}
ROOT = {
    "version": Key("whole", "The format of this file", VERSION, least=1, most=VERSION),
    **ARRANGEMENT,
    "lines": Key("lines", "Lines of your own, named owner:name", keys=LINE),
    "components": Key("components", "A built-in's options, or a component named owner:name"),
    "themes": Key("tables", "Themes of your own", keys=THEME),
    "styles": Key("tables", "Styles of your own", keys=STYLE),
    "harness": Key("tables", "What one harness does otherwise", keys=ARRANGEMENT),
    "profile": Key("tables", "For a harness whose settings are in this folder", keys=_OF_A_FOLDER),
    "project": Key("tables", "For this folder and all below it", keys=_OF_A_FOLDER),
    "imported": Key("lists", "Checksums, by which the next import spares your changes"),
}
KINDS: dict[type, Kind] = {
    str: "text",
    bool: "switch",
    int: "whole",
    float: "number",
    dict: "texts",
}


@cache
def own_option(component: str, option: str) -> Key:
    """One of a built-in's own options, as its decorator, arguments and docstrings declare it."""
    declared = BUILT_IN[component]
    docstrings = f"{declared.draw.__doc__}\n{declared.draw.__globals__.get('__doc__')}"
    found = re.search(rf"(?m)^ *{option}: (.+)", docstrings)  # A render has no docstrings.
    help, default = found[1] if found else "", declared.options[option]
    allowed = declared.allowed.get(option, type(default))
    if isinstance(allowed, tuple):
        return Key("choice", help, default, choices=dict.fromkeys(allowed, ""))
    return Key(KINDS[allowed], help, default)
