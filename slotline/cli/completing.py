"""Shell completion. The shell's script runs slotline at each Tab, so it offers one's own names."""

import os
from argparse import Action
from collections.abc import Callable, Iterable
from typing import Any

import argcomplete
from argcomplete.completers import DirectoriesCompleter, FilesCompleter

from slotline import harnesses
from slotline.cli import commands
from slotline.config.config import Config
from slotline.config.edits import presets
from slotline.config.file import load_or_last_good
from slotline.config.history import ConfigHistory
from slotline.looks.icons import ICON_SETS
from slotline.system import paths
from slotline.text import cells

# What an argument can be, by its metavar.
_NAMES: dict[str, Callable[[Config], Iterable[str]]] = {
    "HARNESS": lambda config: [harness.id for harness in harnesses.every()],
    "LINE": Config.lines,
    "COMPONENT": Config.components,
    "CONNECTOR": lambda config: config.plugins.connectors,
    "PRESET": lambda config: presets.every(),
    "THEME": lambda config: config.themes,
    "ICONS": lambda config: ICON_SETS,
    "STYLE": lambda config: config.styles,
    "ID": lambda config: [text.id for text in ConfigHistory(config.path).texts()],
    "up|down|N": lambda config: ["up", "down"],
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
    before = ""
    if kind == "A,B":  # A section: the component after the last comma is completed.
        kind, before = "COMPONENT", asked["prefix"][: asked["prefix"].rfind(",") + 1]
    names = _NAMES[kind](load_or_last_good(paths.config_file())[0]) if kind in _NAMES else ()
    return [before + name for name in names if name == cells.visible(name)]
