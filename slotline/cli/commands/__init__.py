"""A file for each command. Its docstring is its help, and `declare` gives it its arguments."""

import importlib
import os
from argparse import ArgumentParser

from slotline import __version__
from slotline.cli.arguments import add_action


def build_parser(first_word: str = "") -> ArgumentParser:
    """If the `first_word` is a command, no other is imported, so that it starts sooner."""
    parser = ArgumentParser(
        prog="slotline",
        description="One status bar for every coding-agent CLI. With no command, it opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"slotline {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    files = (file for file in sorted(os.listdir(__path__[0])) if not file.startswith("_"))
    # A name that is a word of Python's, such as `import`, has a "_" after it.
    modules = {file[:-3].rstrip("_"): file[:-3] for file in files if file.endswith(".py")}
    for name in [first_word] if first_word in modules else modules:
        module = importlib.import_module(f"{__name__}.{modules[name]}")
        about = (module.__doc__ or name).partition("\n")[0].rstrip(".")
        help_text = about[0].lower() + about[1:]
        module.declare(add_action(commands, name, getattr(module, "run", None), help_text))
    return parser
