"""Choose, order and define the bar's rows."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial

from slotline.cli import output
from slotline.cli.arguments import add_action, add_allow_commands, add_json, add_whose_bar
from slotline.cli.bar_changes import agree_to, lines_for, open_config, report
from slotline.config import ORIGINAL
from slotline.config.edits import any_font, sharing
from slotline.config.edits.api import Lines
from slotline.config.file import ConfigFile, Draft
from slotline.config.model import SIDES
from slotline.config.overrides import Target
from slotline.system import files, paths
from slotline.system.errors import ConfigError, SlotlineError


def declare(parser: ArgumentParser) -> None:
    add_whose_bar(parser)
    parser.set_defaults(run=list_lines)
    add_json(parser)
    actions = parser.add_subparsers(metavar="ACTION", help="default: list")

    def add(
        name: str, run: Callable[[Namespace], int], text: str, takes_name: bool = True
    ) -> ArgumentParser:
        action = add_action(actions, name, run, text)
        add_whose_bar(action, inherited=True)
        if takes_name:
            action.add_argument("name", metavar="LINE")
        return action

    text = "list every line: the placed ones in order, then the rest"
    add_json(add("list", list_lines, text, False), SUPPRESS)
    add("toggle", toggle, "flip a line")
    add("on", on, "show a line")
    add("off", off, "hide a line; it keeps its place")
    add("move", move, "move a line").add_argument(
        "to", type=_position, metavar="up|down|N", help="0 is first"
    )
    add("set", set_lines, "replace the stack", False).add_argument(
        "names", nargs="*", metavar="LINE"
    )

    add("reset", reset, "drop a harness's, profile's or project's stack", False)

    action = add("top", top, "read, set or clear the top line", False)
    which = action.add_mutually_exclusive_group()
    which.add_argument("name", nargs="?", metavar="LINE")
    which.add_argument("--clear", action="store_true")
    action.add_argument("--style", metavar="STYLE", help="the style that it is drawn in")
    action.add_argument("--hidden", action="store_true")

    action = add("style", style, "read or set the default style, or one placement's", False)
    action.add_argument("style", nargs="?", metavar="STYLE")
    action.add_argument("--line", metavar="LINE", help="address this line's placement")
    action.add_argument("--clear", action="store_true", help="take the placement's own style away")

    action = add("create", create, "define a line, named owner:name", False)
    action.add_argument("name", metavar="NAME")
    action.add_argument("components", nargs="*", metavar="COMPONENT", help="the left side")
    for side in ("left", "middle", "right"):
        action.add_argument(
            f"--{side}", action="append", metavar="A,B", help="a section; repeat it for more"
        )
    action.add_argument("--style", metavar="STYLE", help="its default style")
    add("delete", delete, "remove a line of your own")

    action = add_action(actions, "export", export, "print a line, with all that it needs")
    action.add_argument("name", metavar="LINE")
    take = add_action(actions, "add", add_exported, "add exported lines, and place none")
    take.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: - for stdin")
    take.add_argument("--as", dest="owner", metavar="OWNER", help="name all of it OWNER:…")
    add_allow_commands(take)


def list_lines(args: Namespace) -> int:
    lines = lines_for(args, None)
    states = lines.list()
    if args.json:
        output.as_json([state._asdict() for state in states])
    else:
        output.table(
            ("LINE", "STATE", "STYLE", "DESCRIPTION"),
            (
                (
                    state.name,
                    ("on" if state.showing else "hidden" if state.placed else "off")
                    + (", top" if state.top else ""),
                    "-" if state.name == ORIGINAL else state.style,
                    state.description,
                )
                for state in states
            ),
        )
        if (own := lines.config().owner(lines.harness, "stack")) and own.folders:
            output.say(f"\nThis is the stack of {own.title}.")
    return output.problems(lines.file.load().problems)


def toggle(args: Namespace) -> int:
    lines = lines_for(args)
    return _say_switched(lines, args.name, lines.toggle(args.name))


def on(args: Namespace) -> int:
    (lines := lines_for(args)).show(args.name)
    return _say_switched(lines, args.name, True)


def off(args: Namespace) -> int:
    (lines := lines_for(args)).hide(args.name)
    return _say_switched(lines, args.name, False)


def _say_switched(lines: Lines, typed: str, showing: bool) -> int:
    return report(lines, "stack", f"{_name(lines, typed)} is {'on' if showing else 'off'}")


def _name(lines: Lines, typed: str) -> str:
    """The line's whole name, unless it no longer exists."""
    try:
        return lines.file.load().line_meant(typed).name
    except ConfigError:
        return typed


def reset(args: Namespace) -> int:
    lines = lines_for(args)
    if lines.target == Target():
        args.usage_error("the shared stack applies here; name --harness, --profile or --project")
    lines.set_own_stack(False)
    output.say(f"There is now no stack for {lines.target.title} alone.")
    return 0


def move(args: Namespace) -> int:
    (lines := lines_for(args)).move(args.name, args.to)
    return _say_order(lines)


def set_lines(args: Namespace) -> int:
    (lines := lines_for(args)).set(args.names)
    return _say_order(lines)


def _say_order(lines: Lines) -> int:
    order = ", ".join(state.name for state in lines.list() if state.showing)
    return report(lines, "stack", f"The bar is: {order or 'empty'}")


def top(args: Namespace) -> int:
    lines = lines_for(args)
    if args.name is None and (args.style or args.hidden):
        args.usage_error("--style and --hidden need a LINE")
    if args.name is None and not args.clear:
        placement = lines.top()
        output.say(placement.line if placement else "none")
        return 0
    placement = lines.top(args.name, style=args.style, hidden=args.hidden)
    return report(lines, "top", f"The top line is {placement.line if placement else 'cleared'}")


def style(args: Namespace) -> int:
    if args.clear and (args.style or not args.line):
        args.usage_error("--clear goes with --line, and without a STYLE")
    changes = args.style or args.clear
    lines = lines_for(args, None if not changes else "stack" if args.line else "style")
    if not args.line:
        if not args.style:
            output.say(lines.style())
            return 0
        return _set_default_style(args, lines)
    name = lines.file.load().line_meant(args.line).name
    if name == ORIGINAL and args.style:
        raise ConfigError("The original draws its own rows, so it takes no style.")
    if changes:
        lines.restyle(name, args.style)
        return report(lines, "stack", f"{name} is drawn in {args.style or 'its default style'}")
    output.say(next(state.style for state in lines.list() if state.name == name))
    return 0


def _set_default_style(args: Namespace, lines: Lines) -> int:
    style, before = lines.style(args.style), lines_for(args, None).icons()
    if style == any_font.PLAIN:  # It is the remedy for boxes, so it must leave none.
        any_font.make_plain(partial(lines_for, args))
    report(lines, "style", f"The style is {style}")
    here = lines_for(args, None)
    if here.icons() != before:
        output.say(f"The icons are off. `slotline icons {before}` brings them back.")
    shown = (one for one in here.list() if one.showing and one.name != ORIGINAL)
    if here.style() == style and (own := [one.name for one in shown if one.style != style]):
        output.say(f"With a style of their own (--line): {', '.join(own)}")
    if style == any_font.PLAIN and (left := any_font.glyphs_left(here.config(), here.harness)):
        output.say(left)
    return 0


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
    name = _name(lines := lines_for(args), args.name)
    lines.delete(args.name)
    output.say(f"{name} is deleted")
    return 0


def export(args: Namespace) -> int:
    config = ConfigFile().load()
    text, notes = sharing.export(config, args.name)
    print(text, end="")
    for note in (*notes, *config.problems):
        output.warn(note)
    return 0


def add_exported(args: Namespace) -> int:
    if args.file == "-" and sys.stdin.isatty():
        args.usage_error("name a FILE, or pipe an export in")
    file = open_config(args)
    exported = sharing.unpack(*_read_export(args.file), file.path, args.owner)
    sharing.add(draft := Draft(file), exported)
    names = [line.name for line in exported.lines]
    agree_to(draft.load().commands(names), args.allow_commands)
    file.write(draft.revision)
    for line in exported.lines:
        output.say(f"{line.name} is added. `slotline lines on {line.name}` shows it.")
    for note in exported.notes:
        output.warn(note)
    return 0


def _read_export(path: str) -> tuple[bytes, str]:
    """The bytes, and what to call their source."""
    most = paths.MOST_CONFIG_BYTES
    if path != "-":
        return files.read_named(path, "Name a file that `lines export` wrote.", most), path
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise SlotlineError(f"stdin is larger than {most >> 20} MiB, the most that is read.")
    return data, "stdin"


def _position(text: str) -> str | int:
    if text.lower() not in ("up", "down") and not text.isdecimal():
        raise ArgumentTypeError(f"expected up, down or an index from 0, not {text!r}")
    return int(text) if text.isdecimal() else text.lower()
