"""List the supported harnesses."""

from argparse import ArgumentParser, Namespace

from slotline.backends.changes import catalogue
from slotline.cli import output
from slotline.cli.arguments import add_json
from slotline.harnesses.unsupported import NO_SLOT


def declare(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    entries = catalogue.harnesses()
    if args.json:
        output.as_json(entries)
        return 0
    output.table(
        ("ID", "HARNESS", "DETECTED", "SCOPES", "CHECKED"),
        (
            (
                one["id"],
                one["title"],
                "yes" if one["detected"] else "no",
                ", ".join(one["scopes"]),
                catalogue.checked(one),
            )
            for one in entries
        ),
    )
    output.say("\nThese have no slot:")
    for other in NO_SLOT:
        output.say(f"  {other.title}: {other.reason}")
    return 0
