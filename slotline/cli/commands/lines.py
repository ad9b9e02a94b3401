"""Choose, order and define the bar's rows."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial

from slotline.cli import line_definitions, output
from slotline.cli.arguments import add_action, add_json, add_whose_bar
from slotline.cli.bar_changes import allow_dry_run, lines_for, report
from slotline.config import ORIGINAL
from slotline.config.edits import any_font
from slotline.config.edits.api import Lines
from slotline.config.overrides import Target
from slotline.system.errors import ConfigError


def declare(parser: ArgumentParser) -> None:
    add_whose_bar(parser)
    parser.set_defaults(run=list_lines)
    add_json(parser)
    actions = parser.add_subparsers(metavar="ACTION", help="default: list")

    def add(
        name: str,
        run: Callable[[Namespace], int],
        text: str,
        takes_name: bool = True,
        changes: bool = True,
        whose: bool = True,
    ) -> ArgumentParser:
        action = add_action(actions, name, run, text)
        if whose:
            add_whose_bar(action, inherited=True)
        if changes:
            allow_dry_run(action)
        if takes_name:
            action.add_argument("name", metavar="LINE")
        return action

    text = "list every line: the placed ones in order, then the rest"
    add_json(add("list", list_lines, text, takes_name=False, changes=False), SUPPRESS)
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

    line_definitions.declare(add)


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
    name = lines.config().name_meant(typed)
    return report(lines, "stack", f"{name} is {'on' if showing else 'off'}")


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
    if style == any_font.PLAIN and (left := any_font.glyphs_left(here.config(), here.harness)):
        output.say(left)
    return 0


def _position(text: str) -> str | int:
    if text.lower() not in ("up", "down") and not text.isdecimal():
        raise ArgumentTypeError(f"expected up, down or an index from 0, not {text!r}")
    return int(text) if text.isdecimal() else text.lower()
