"""The `lines`, `theme` and `icons` commands."""

from argparse import Namespace
from functools import partial

from slotline import harnesses
from slotline.backends.changes import config_changes
from slotline.cli import output
from slotline.cli.commands.config import open_config
from slotline.config import ORIGINAL, overrides
from slotline.config.edits import any_font
from slotline.config.edits.api import Lines
from slotline.config.model import SIDES
from slotline.config.overrides import Target
from slotline.looks.colours import is_light
from slotline.looks.icons import ICON_SETS
from slotline.system.errors import ConfigError


def lines_for(args: Namespace, key: str | None = "stack") -> Lines:
    """For the table that a flag names or else the one that gives this folder its `key`.

    With no `key` it is for reading, and sees every table that holds here.
    """
    file = open_config(args)
    named = [(kind, name) for kind in overrides.KEYS if (name := getattr(args, kind)) is not None]
    if len(named) + args.shared > 1:
        args.usage_error("give only one of --harness, --profile, --project and --shared")
    if named:
        return config_changes.open_lines(file, *named[0])
    if args.shared:
        return Lines(file)
    here = config_changes.in_this_shell(file.load())
    return Lines(file, here.owner(None, key) if key else Target(None, here.applying))


def report(lines: Lines, key: str, text: str) -> int:
    """Say what became of the config's `key`, and where that will not be followed."""
    config, target = lines.file.load(), lines.target
    whose = target.title if target.folders else target.harness
    output.say(text + (f" for {whose}" if whose else ""))
    noun = overrides.noun_of(key)
    own = [one.id for one in harnesses.every() if config.overrides(one.id, key)]
    if own and not whose:
        output.say(
            f"This is the shared {noun}. With one of their own (--harness): {', '.join(own)}"
        )
    winner = config_changes.in_this_shell(config).owner(None, key)
    if winner and not target.folders:
        output.say(f"It does not show here, where {winner.title} has its own {noun}.")
    for problem in config.problems:
        output.warn(problem)
    return 0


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


def theme(args: Namespace) -> int:
    lines = lines_for(args, "theme" if args.name else None)
    if args.name:
        return report(lines, "theme", f"The theme is {lines.theme(args.name)}")
    current, themes = lines.theme(), lines.file.load().themes
    output.table(
        ("THEME", "TERMINAL", ""),
        (
            (name, "light" if is_light(one) else "dark", "in use" if name == current else "")
            for name, one in themes.items()
        ),
    )
    return 0


def icons(args: Namespace) -> int:
    lines = lines_for(args, "icons" if args.name else None)
    if args.name:
        return report(lines, "icons", f"The icon set is {lines.icons(args.name)}")
    current = lines.icons()
    output.table(
        ("ICONS", "HAS", ""),
        ((name, about, "in use" if name == current else "") for name, about in ICON_SETS.items()),
    )
    return 0
