"""List the themes, or choose one."""

from argparse import ArgumentParser, Namespace

from slotline.cli import output
from slotline.cli.arguments import add_whose_bar
from slotline.cli.bar_changes import lines_for, report
from slotline.looks.colours import is_light


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="THEME")
    add_whose_bar(parser)


def run(args: Namespace) -> int:
    lines = lines_for(args, "theme" if args.name else None)
    if args.name:
        return report(lines, "theme", f"The theme is {lines.theme(args.name)}")
    current, themes = lines.theme(), lines.file.load().themes
    output.table(
        ("THEME", "TERMINAL", ""),
        (
            (name, "light" if is_light(one) else "dark", "in use" if name == current else "")
            for name, one in themes.items()
        ),
    )
    return 0
