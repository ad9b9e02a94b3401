"""Shell completion. The shell's script runs slotline at each Tab, so it offers one's own names."""

import os
from argparse import Action
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import argcomplete
from argcomplete.completers import DirectoriesCompleter, FilesCompleter

from slotline import harnesses
from slotline.cli import commands
from slotline.config.config import Config
from slotline.config.edits import items, presets, settings
from slotline.config.file import load_or_last_good
from slotline.config.history import ConfigHistory
from slotline.config.keys import Key
from slotline.config.model import component_name
from slotline.looks.colour_names import COLOUR_NAMES
from slotline.looks.icons import ICON_SETS
from slotline.system import paths
from slotline.system.errors import SlotlineError
from slotline.text import cells

# What an argument can be, by its metavar.
_NAMES: dict[str, Callable[[Config], Iterable[str]]] = {
    "HARNESS": lambda config: [harness.id for harness in harnesses.every()],
    "LINE": Config.lines,
    "COMPONENT": Config.components,
    "CONNECTOR": lambda config: config.plugins.connectors,
    "PRESET": lambda config: [*presets.every(), "export"],
    "THEME": lambda config: config.themes,
    "ICONS": lambda config: ICON_SETS,
    "STYLE": lambda config: config.styles,
    "ID": lambda config: [text.id for text in ConfigHistory(config.path).texts()],
    "up|down|N": lambda config: ["up", "down"],
}
# The names of a table's entries, by the metavar that has them too.
_TABLES = {
    "lines": "LINE",
    "components": "COMPONENT",
    "themes": "THEME",
    "styles": "STYLE",
    "harness": "HARNESS",
}
# What a key can be set to, by its kind.
_VALUES: dict[str, Callable[[Config], Iterable[str]]] = {
    "switch": lambda config: ["true", "false"],
    "colour": lambda config: COLOUR_NAMES,
    "theme": _NAMES["THEME"],
    "style": _NAMES["STYLE"],
    "top": _NAMES["LINE"],
}
_PATHS = {"FILE": FilesCompleter, "DIR": DirectoriesCompleter}


def answer() -> None:
    """Tell the shell what can come next on its command line, and exit."""
    words = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", 0))].split(" ")
    parser = commands.build_parser(words[1] if words[2:] else "")
    completer: Any = _complete
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=completer)


def _complete(*, action: Action, **asked: Any) -> list[str]:
    kind = str(action.metavar)
    if kind in _PATHS:
        return [*_PATHS[kind]()(**asked)]
    config, before = load_or_last_good(paths.config_file())[0], ""
    names: Iterable[str] = ()
    if kind == "A,B":  # A section: the component after the last comma is completed.
        kind, before = "COMPONENT", asked["prefix"][: asked["prefix"].rfind(",") + 1]
    with suppress(SlotlineError):  # What has been typed may be no key or line.
        if kind == "KEY":
            names = _keys(config, asked["prefix"])
        elif kind == "VALUE":
            names = _values(config, settings.find(config, asked["parsed_args"].key).key)
        elif kind == "ITEM":
            line = items.line_to_edit(config, asked["parsed_args"].name)
            names = dict.fromkeys(map(component_name, line.items()))
        elif kind in _NAMES:
            names = _NAMES[kind](config)
    if kind == "PRESET":
        names = [*names, *FilesCompleter(["toml"])(**asked)]
    return [before + name for name in names if name == cells.visible(name)]


def _keys(config: Config, typed: str) -> list[str]:
    """A key is completed part by part."""
    table, dot, _ = typed.rpartition(".")
    key = settings.find(config, table).key if dot else settings.ROOT
    if key.kind == "table":
        parts = [name + "." * (bool(one.keys) or name in _TABLES) for name, one in key.keys.items()]
    else:
        parts = [f"{name}." for name in _NAMES[_TABLES[table]](config)] if table in _TABLES else []
    found = [word for part in parts if (word := table + dot + part).startswith(typed)]
    # The shell would put a space after a lone answer, so one that goes on is followed further.
    goes_on = len(found) == 1 and found[0].endswith(".")
    return (goes_on and _keys(config, found[0])) or found


def _values(config: Config, key: Key) -> Iterable[str]:
    return _VALUES[key.kind](config) if key.kind in _VALUES else key.choices
