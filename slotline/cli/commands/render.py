"""The command in the slot: JSON in, the bar out.

Only its help is here: `slotline.main` runs it without building any parser.
"""

from argparse import ArgumentParser

from slotline.harnesses.base import SCOPES


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("harness", metavar="HARNESS")
    parser.add_argument("--scope", choices=SCOPES, help="the scope of the slot that it is in")
    parser.add_argument("--slot", metavar="ID", help="the slot's stash record")
    parser.add_argument("--connector", metavar="NAME", help="draw this connector alone")
