"""The server that a harness asks for the bar.

Only its help is here: `slotline.main` runs it without building any parser.
"""

from argparse import ArgumentParser


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("harness", metavar="HARNESS")
