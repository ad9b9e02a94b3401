"""The actions of `lines` that change what a line holds, and not where it is placed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from slotline.cli import output
from slotline.cli.arguments import add_allow_commands, add_whose_bar
from slotline.cli.bar_changes import (
    FOR_ONE_BAR,
    lines_for,
    lines_for_an_item,
    open_config,
    report_line,
)
from slotline.cli.others_files import agree_to, read_shared
from slotline.config.config import Config
from slotline.config.edits import items, rearrange, sharing
from slotline.config.edits.api import Lines
from slotline.config.edits.items import Place
from slotline.config.file import ConfigFile, Draft
from slotline.config.model import SIDES, Item, Line, component_name
from slotline.formats.toml.parsing import read_value
from slotline.formats.toml.spelling import spell_value
from slotline.system.errors import ConfigError
from slotline.text.suggest import unknown

_ITEM = "a component of the line; NAME@2 is the second of several"


def declare(add: Callable[..., ArgumentParser]) -> None:
    """`add` is that of `lines`."""
    action = add("create", create, "define a line, named owner:name", takes_name=False)
    action.add_argument("name", metavar="NAME")
    action.add_argument("components", nargs="*", metavar="COMPONENT", help="the left side")
    for side in SIDES:
        action.add_argument(
            f"--{side}", action="append", metavar="A,B", help="a section; repeat it for more"
        )
    action.add_argument("--style", metavar="STYLE", help="its default style")
    add("delete", delete, "remove a line of your own")
    action = add("rename", rename, "rename a line, wherever it is placed", whose=False)
    action.add_argument("to", metavar="NAME")

    text = "add a component to a line, or move one that it has"
    action = add("insert", insert, text, whose=False)
    text = "a name, or a table such as '{ text = \"prod\", bold = true }'"
    action.add_argument("component", metavar="COMPONENT", help=text)
    where = action.add_mutually_exclusive_group()
    where.add_argument("--after", metavar="ITEM", help=_ITEM)
    where.add_argument("--before", metavar="ITEM")
    where.add_argument("--first", action="store_true", help="at the side's start, not its end")
    action.add_argument("--side", type=str.lower, choices=SIDES, help="default: left")
    add_whose_bar(action, inherited=True, about=FOR_ONE_BAR)
    action = add("remove", remove, "take a component out of a line", whose=False)
    action.add_argument("item", metavar="ITEM", help=_ITEM)
    add_whose_bar(action, inherited=True, about=FOR_ONE_BAR)

    add("export", export, "print a line, with all that it needs", changes=False, whose=False)
    text = "add exported lines, and place none"
    action = add("add", add_exported, text, takes_name=False, whose=False)
    action.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: - for stdin")
    action.add_argument("--as", dest="owner", metavar="OWNER", help="name all of it OWNER:…")
    add_allow_commands(action)


def create(args: Namespace) -> int:
    definition = {
        side: [section.replace(",", " ").split() for section in getattr(args, side) or []]
        for side in SIDES
    }
    definition["left"][:0] = [args.components] if args.components else []
    if not any(definition.values()):
        args.usage_error("name at least one component; `slotline components` lists them")
    lines_for(args).create(args.name, {**definition, "style": args.style})
    output.say(f"{args.name} is created. `slotline lines on {args.name}` shows it.")
    return 0


def delete(args: Namespace) -> int:
    name = (lines := lines_for(args)).config().name_meant(args.name)
    lines.delete(args.name)
    output.say(f"{name} is deleted")
    return 0


def rename(args: Namespace) -> int:
    if args.harness or args.profile or args.project:
        args.usage_error("a line has the same name in every bar, so name no one's bar")
    lines = Lines(open_config(args))
    old, new = items.line_to_edit(lines.config(), args.name).name, rearrange.owned(args.to)
    lines.fork(old, new)
    output.say(f"{old} is now {new}")
    return 0


def insert(args: Namespace) -> int:
    config = (lines := lines_for_an_item(args)).config()
    line, item = items.line_to_edit(config, args.name), _item(config, args.component)
    place = Place(args.after or args.before, not (args.before or args.first), args.side)
    name = component_name(item)
    # A line may hold a component twice, but only a separator is likely to be meant so.
    is_new = isinstance(item, dict) or name == "separator"
    if is_new or ("@" not in name and not items.spots_of(config, line, name)):
        return _save(lines, line, items.insert(config, line, item, place)[0], f"{name} is added")
    if place == Place():
        output.say(
            f"{line.name} has {name} already. --after, --before, --first or --side moves it."
        )
        return 0
    new, spot = items.move(config, line, items.find(config, line, name), place)
    done = f"{name} is moved"
    # Its options may have been chosen for where it stood, as a prefix of " on " is.
    if isinstance(moved := rearrange.item_at(new, spot), dict):
        done += f", as {spell_value(moved)}. `config unset KEY --line LINE` removes an option."
    return _save(lines, line, new, done)


def _item(config: Config, typed: str) -> Item:
    if typed.lstrip().startswith("{"):
        return dict(read_value(typed))
    if component := config.component(typed):
        return component.name
    if "@" in typed:
        return typed
    raise ConfigError(unknown("component", typed, config.components()))


def remove(args: Namespace) -> int:
    config = (lines := lines_for_an_item(args)).config()
    line = items.line_to_edit(config, args.name)
    new = rearrange.remove(line, items.find(config, line, args.item))[0]
    return _save(lines, line, new, f"{args.item} is removed")


def _save(lines: Lines, old: Line, new: Line, done: str) -> int:
    name = lines.rewrite(old, new, alone=True)
    output.say(f"{name}: {done}")
    return report_line(lines, old, name)


def export(args: Namespace) -> int:
    config = ConfigFile().load()
    text, notes = sharing.export(config, args.name)
    print(text, end="")
    for note in (*notes, *config.problems):
        output.warn(note)
    return 0


def add_exported(args: Namespace) -> int:
    file = open_config(args)
    exported = sharing.unpack(*read_shared(args, args.file, "lines export"), file.path, args.owner)
    names = sharing.add(draft := Draft(file), exported)
    commands = dict.fromkeys(draft.load().commands(names) + exported.contents().commands())
    agree_to([*commands], args.allow_commands or args.dry_run)
    file.write(draft.revision)
    for name in names:
        output.say(f"{name} is added. `slotline lines on {name}` shows it.")
    for note in exported.notes:
        output.warn(note)
    return 0
