"""List the icon sets, or choose one."""

from argparse import ArgumentParser, Namespace

from slotline.cli.arguments import add_whose_bar
from slotline.cli.bar_changes import allow_dry_run, list_or_choose
from slotline.looks.icons import ICON_SETS


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="ICONS")
    add_whose_bar(parser)
    allow_dry_run(parser)


def run(args: Namespace) -> int:
    return list_or_choose(args, "icons", ("ICONS", "HAS"), lambda config: ICON_SETS)
