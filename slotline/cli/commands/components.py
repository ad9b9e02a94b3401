"""List what a line can hold, or describe one component."""

from argparse import ArgumentParser, Namespace

from slotline.backends.changes import catalogue
from slotline.cli import output
from slotline.cli.arguments import add_json
from slotline.config.file import ConfigFile
from slotline.config.model import ConfiguredComponent
from slotline.formats.toml.spelling import spell_value
from slotline.system.errors import ConfigError
from slotline.text.suggest import meant, unknown


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="COMPONENT")
    add_json(parser)


def run(args: Namespace) -> int:
    config = ConfigFile().load()
    entries = catalogue.components(config)
    if args.name is not None:
        named = {one["name"]: one for one in entries}
        if not (name := meant(args.name, named)):
            raise ConfigError(unknown("component", args.name, named))
        if args.json:
            output.as_json(named[name])
        else:
            _describe(config.components()[name], named[name]["harnesses"])
    elif args.json:
        output.as_json(entries)
    else:
        rows = ((one["name"], str(one["priority"]), one["description"]) for one in entries)
        output.table(("COMPONENT", "PRIORITY", "SHOWS"), rows)
    return output.problems(config.problems)


def _describe(component: ConfiguredComponent, harnesses: list[str]) -> None:
    output.say(f"{component.name}: {component.description}")
    output.say(f"Harnesses: {', '.join(harnesses)}\n")
    defaults, rows = component._replace(chosen={}).options, []
    for option, default in defaults.items():
        key = component.key(option)
        values = (default, component.chosen.get(option))
        spelt = ("" if one is None else spell_value(one) for one in values)
        choices = f" ({', '.join(key.choices)})" if key.choices else ""
        rows.append((option, key.kind, *spelt, key.help + choices))
    output.table(("OPTION", "TYPE", "DEFAULT", "YOURS", "MEANING"), rows)
    output.say(f"\n`slotline config set components.{component.name}.OPTION VALUE` sets one.")
