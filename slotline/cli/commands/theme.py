"""List the themes, or choose one."""

from argparse import ArgumentParser, Namespace

from slotline.cli.arguments import add_whose_bar
from slotline.cli.bar_changes import allow_dry_run, list_or_choose
from slotline.config.config import Config
from slotline.looks.colours import is_light


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="THEME")
    add_whose_bar(parser)
    allow_dry_run(parser)


def run(args: Namespace) -> int:
    return list_or_choose(args, "theme", ("THEME", "TERMINAL"), _terminals)


def _terminals(config: Config) -> dict[str, str]:
    return {name: "light" if is_light(one) else "dark" for name, one in config.themes.items()}
