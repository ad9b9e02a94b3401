"""The arguments that several commands have."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from slotline import harnesses
from slotline.harnesses.base import SCOPES, Harness


def add_action(
    actions: Any, name: str, run: Callable[[Namespace], int] | None, text: str
) -> ArgumentParser:
    """Add a command, or an action of one, to argparse's subparsers."""
    parser: ArgumentParser = actions.add_parser(
        name, help=text, description=f"{text[0].upper()}{text[1:]}."
    )
    parser.set_defaults(run=run, usage_error=parser.error)
    return parser


def add_json(parser: ArgumentParser, default: object = False) -> None:
    parser.add_argument("--json", action="store_true", default=default, help="print JSON")


def add_dry_run(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing")


def add_allow_commands(parser: ArgumentParser) -> None:
    text = "agree to the commands in someone else's file"
    parser.add_argument("--allow-commands", action="store_true", help=text)


def add_whose_bar(
    parser: ArgumentParser,
    inherited: bool = False,
    about: str = "By default, the one that applies here.",
) -> None:
    """With `inherited`, a flag that is given before the action stands."""
    group = parser.add_argument_group("whose bar", about)
    unset = argparse.SUPPRESS if inherited else None
    for kind, metavar in (("harness", "HARNESS"), ("profile", "DIR"), ("project", "DIR")):
        group.add_argument(f"--{kind}", default=unset, metavar=metavar, help=f"this {kind}'s own")
    group.add_argument(
        "--shared", action="store_true", default=unset or False, help="the shared one"
    )


def add_which_slot(parser: ArgumentParser) -> None:
    parser.add_argument("--scope", type=str.lower, choices=SCOPES, help="default: user")
    parser.add_argument("--project", metavar="DIR", help="default: the current folder")
    add_dry_run(parser)


def harness_to_draw(name: str | None) -> Harness:
    """The harness of that name or, with none given, the first that is detected."""
    if name:
        return harnesses.get(name)
    every = harnesses.every()
    return next((one for one in every if one.detected()), every[0])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)
