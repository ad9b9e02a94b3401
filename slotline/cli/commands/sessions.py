"""List the live sessions, those that wait for you first."""

import time
from argparse import ArgumentParser, Namespace

from slotline.backends import sessions
from slotline.cli import output
from slotline.cli.arguments import add_json


def declare(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    found = sessions.survey(time.time())
    if args.json:
        output.as_json([one.as_json() for one in found])
    elif found:
        output.table([*map(str.upper, sessions.COLUMNS)], (one.cells() for one in found))
    else:
        output.say(sessions.NONE)
    return 0
