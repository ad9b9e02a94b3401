"""The `components` and `harnesses` commands."""

from argparse import Namespace

from slotline.backends.changes import catalogue
from slotline.cli import output
from slotline.config.file import ConfigFile
from slotline.harnesses.unsupported import NO_SLOT


def components(args: Namespace) -> int:
    config = ConfigFile().load()
    entries = catalogue.components(config)
    if args.json:
        output.as_json(entries)
    else:
        rows = ((one["name"], str(one["priority"]), one["description"]) for one in entries)
        output.table(("COMPONENT", "PRIORITY", "SHOWS"), rows)
    return output.problems(config.problems)


def harnesses(args: Namespace) -> int:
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
