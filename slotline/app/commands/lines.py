"""The `lines` and `theme` commands."""

from argparse import Namespace

from slotline import harnesses
from slotline.app import output
from slotline.backends import config_changes
from slotline.errors import ConfigError
from slotline.lines import ORIGINAL
from slotline.lines.api import Lines
from slotline.lines.colours import is_light
from slotline.lines.model import SIDES
from slotline.text.suggest import unknown


def _lines(args: Namespace) -> Lines:
    return config_changes.open_lines(args.harness, output.warn)


def _done(lines: Lines, key: str, text: str) -> int:
    """Say what became of the config's `key`, and which harnesses will not follow it."""
    config = lines.file.load()
    output.say(text + (f" for {lines.harness}" if lines.harness else ""))
    own = [one.id for one in harnesses.every() if config.overrides(one.id, key)]
    if own and not lines.harness:
        output.say(f"This is the shared {key}. With one of their own (--harness): {', '.join(own)}")
    for problem in config.problems:
        output.warn(problem)
    return 0


def list_lines(args: Namespace) -> int:
    lines = _lines(args)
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
    return output.problems(lines.file.load().problems)


def toggle(args: Namespace) -> int:
    lines = _lines(args)
    return _done(lines, "stack", f"{args.name} is {'on' if lines.toggle(args.name) else 'off'}")


def on(args: Namespace) -> int:
    (lines := _lines(args)).show(args.name)
    return _done(lines, "stack", f"{args.name} is on")


def off(args: Namespace) -> int:
    (lines := _lines(args)).hide(args.name)
    return _done(lines, "stack", f"{args.name} is off")


def move(args: Namespace) -> int:
    (lines := _lines(args)).move(args.name, args.to)
    return _say_order(lines)


def set_lines(args: Namespace) -> int:
    (lines := _lines(args)).set(args.names)
    return _say_order(lines)


def _say_order(lines: Lines) -> int:
    order = ", ".join(state.name for state in lines.list() if state.showing)
    return _done(lines, "stack", f"The bar is: {order or 'empty'}")


def top(args: Namespace) -> int:
    lines = _lines(args)
    if args.name is None and (args.style or args.hidden):
        args.usage_error("--style and --hidden need a LINE")
    if args.name is None and not args.clear:
        placement = lines.top()
        output.say(placement.line if placement else "none")
        return 0
    lines.top(args.name, style=args.style, hidden=args.hidden)
    return _done(lines, "top", f"The top line is {args.name or 'cleared'}")


def style(args: Namespace) -> int:
    lines = _lines(args)
    if args.clear and (args.style or not args.line):
        args.usage_error("--clear goes with --line, and without a STYLE")
    if args.line == ORIGINAL and args.style:
        raise ConfigError("The original draws its own rows, so it takes no style.")
    if args.line and (args.style or args.clear):
        lines.restyle(args.line, args.style)
        return _done(lines, "stack", f"{args.line} is drawn in {args.style or 'its default style'}")
    if args.style:
        lines.style(args.style)
        return _done(lines, "style", f"The style is {args.style}")
    styles = {state.name: state.style for state in lines.list()}
    if args.line and args.line not in styles:
        raise ConfigError(unknown("line", args.line, styles))
    output.say(styles[args.line] if args.line else lines.style())
    return 0


def create(args: Namespace) -> int:
    definition = {
        side: [section.replace(",", " ").split() for section in getattr(args, side) or []]
        for side in SIDES
    }
    definition["left"][:0] = [args.components] if args.components else []
    if not any(definition.values()):
        args.usage_error("name at least one component; `slotline components` lists them")
    _lines(args).create(args.name, {**definition, "style": args.style})
    output.say(f"{args.name} is created. `slotline lines on {args.name}` shows it.")
    return 0


def delete(args: Namespace) -> int:
    _lines(args).delete(args.name)
    output.say(f"{args.name} is deleted")
    return 0


def theme(args: Namespace) -> int:
    lines = _lines(args)
    if args.name:
        lines.theme(args.name)
        return _done(lines, "theme", f"The theme is {args.name}")
    current, themes = lines.theme(), lines.file.load().themes
    output.table(
        ("THEME", "TERMINAL", ""),
        (
            (name, "light" if is_light(one) else "dark", "in use" if name == current else "")
            for name, one in themes.items()
        ),
    )
    return 0
