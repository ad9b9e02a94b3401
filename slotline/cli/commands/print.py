"""Draw lines outside a harness, as for tmux's status line.

In its usual form `slotline.main` runs it without building any parser.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from slotline.cli.arguments import positive
from slotline.render import printing


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("lines", nargs="*", metavar="LINE", help="default: those of the bar")
    parser.add_argument(
        "--format", type=str.lower, choices=printing.FORMATS, default="ansi", help="default: ansi"
    )
    text = "draw this tmux pane's session, and not the newest"
    parser.add_argument("--pane", type=_pane, metavar="ID", help=text)
    parser.add_argument("--width", type=positive, metavar="N", help="the columns to fill")


def run(args: Namespace) -> int:
    sys.stdout.write(printing.printed(tuple(args.lines), args.format, args.pane, args.width))
    return 0


def _pane(text: str) -> str:
    if not printing.is_pane_id(text):
        raise ArgumentTypeError(f"expected a tmux pane's id, such as %5, not {text!r}")
    return text
