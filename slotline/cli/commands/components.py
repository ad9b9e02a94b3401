"""List what a line can hold."""

from argparse import ArgumentParser, Namespace

from slotline.backends.changes import catalogue
from slotline.cli import output
from slotline.cli.arguments import add_json
from slotline.config.file import ConfigFile


def declare(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    config = ConfigFile().load()
    entries = catalogue.components(config)
    if args.json:
        output.as_json(entries)
    else:
        rows = ((one["name"], str(one["priority"]), one["description"]) for one in entries)
        output.table(("COMPONENT", "PRIORITY", "SHOWS"), rows)
    return output.problems(config.problems)
