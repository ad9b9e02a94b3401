"""List the icon sets, or choose one."""

from argparse import ArgumentParser, Namespace

from slotline.cli import output
from slotline.cli.arguments import add_whose_bar
from slotline.cli.bar_changes import lines_for, report
from slotline.looks.icons import ICON_SETS


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="ICONS")
    add_whose_bar(parser)


def run(args: Namespace) -> int:
    lines = lines_for(args, "icons" if args.name else None)
    if args.name:
        return report(lines, "icons", f"The icon set is {lines.icons(args.name)}")
    current = lines.icons()
    output.table(
        ("ICONS", "HAS", ""),
        ((name, about, "in use" if name == current else "") for name, about in ICON_SETS.items()),
    )
    return 0
