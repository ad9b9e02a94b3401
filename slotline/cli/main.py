"""The command line's grammar. Exit 0 is done, 1 refused or problems found, 2 wrong usage."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from typing import Any

from slotline import __version__
from slotline.backends.slots.commands.owners import importable_tools
from slotline.cli import commands, output
from slotline.harnesses.base import SCOPES
from slotline.system import files
from slotline.system.errors import SlotlineError

Parser = argparse.ArgumentParser
# Returns a command's function. It is called late, so that only that command's module is imported.
Handler = Callable[[], Callable[[argparse.Namespace], int]]


def run_command(arguments: list[str]) -> int:
    output.use_utf8()
    parser = build_parser()
    if "_ARGCOMPLETE" in os.environ:  # A shell asks, through the script of `completions`.
        commands.completions.answer(parser)
    args = parser.parse_args(arguments or ["status"])
    args.words = arguments
    try:
        status: int = args.handler()(args)
        sys.stdout.flush()
    except SlotlineError as error:
        output.error(error)
        return 1
    except BrokenPipeError:  # `slotline components | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        output.error(files.as_error(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def build_parser() -> Parser:
    parser = Parser(
        prog="slotline",
        description="One status bar for every coding-agent CLI. With no command, it opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"slotline {__version__}")
    parsers = parser.add_subparsers(metavar="COMMAND", required=True)
    _json(
        _add(
            parsers,
            "status",
            lambda: commands.status.status,
            "list each slot, its owner and its stash",
        )
    )
    _add_switches(parsers)

    preview = _add(
        parsers,
        "preview",
        lambda: commands.preview.preview,
        "print the bar as a harness would draw it",
    )
    preview.add_argument("harness", nargs="?", metavar="HARNESS")
    preview.add_argument("--width", type=_positive, metavar="N", help="the terminal's columns")
    preview.add_argument("--run-project", action="store_true", help="run commands in this folder")
    preview.add_argument("--payload", metavar="FILE", help="a session as JSON; - for stdin")

    _add_lines(parsers.add_parser("lines", help="choose, order and define the bar's rows"))
    _add_preset(parsers)
    theme = _add(parsers, "theme", lambda: commands.lines.theme, "list the themes, or choose one")
    theme.add_argument("name", nargs="?", metavar="THEME")
    _whose(theme)
    icons = _add(
        parsers, "icons", lambda: commands.lines.icons, "list the icon sets, or choose one"
    )
    icons.add_argument("name", nargs="?", metavar="ICONS")
    _whose(icons)
    _json(
        _add(
            parsers,
            "components",
            lambda: commands.catalogues.components,
            "list what a line can hold",
        )
    )
    _json(
        _add(
            parsers,
            "harnesses",
            lambda: commands.catalogues.harnesses,
            "list the supported harnesses",
        )
    )

    doctor = _add(
        parsers, "doctor", lambda: commands.doctor.doctor, "say why a bar is blank, slow or wrong"
    )
    _json(doctor)
    doctor.add_argument(
        "--run-project", action="store_true", help="run commands from a project's files too"
    )
    _dry_run(
        _add(parsers, "heal", lambda: commands.slots.heal, "repair drift and a moved launcher")
    )

    stash = parsers.add_parser(
        "stash", help="list, restore or discard the lines that were displaced"
    )
    choices = stash.add_subparsers(metavar="ACTION", required=True)
    _json(_add(choices, "list", lambda: commands.stash.list_lines, "list them, present and past"))
    for name, text in (("restore", "put one back in its slot"), ("discard", "drop one")):
        choice = _add(choices, name, lambda: commands.slots.stash, text)
        which = choice.add_mutually_exclusive_group(required=True)
        which.add_argument("harness", nargs="?", metavar="HARNESS", help="its newest waiting line")
        which.add_argument("--id", help="any line of `stash list`")
        choice.set_defaults(deed=name)
        _where(choice)

    convert = _add(parsers, "import", lambda: commands.imports.run, "convert another tool's layout")
    convert.add_argument("tool", type=str.lower, choices=importable_tools())
    convert.add_argument("file", nargs="?", metavar="FILE", help="default: the one that it uses")
    _allow_commands(convert)
    _dry_run(convert)

    _add_tooling(parsers)

    # Here for their help alone: `slotline.main` runs them without building any of this.
    render = parsers.add_parser("render", help="the command in the slot: JSON in, the bar out")
    render.add_argument("harness", metavar="HARNESS")
    render.add_argument("--scope", choices=SCOPES, help="the scope of the slot that it is in")
    render.add_argument("--slot", metavar="ID", help="the slot's stash record")
    render.add_argument("--connector", metavar="NAME", help="draw this connector alone")
    serve = parsers.add_parser("serve", help="the server that a harness asks for the bar")
    serve.add_argument("harness", metavar="HARNESS")
    return parser


def _add_preset(parsers: Any) -> None:
    preset = _add(
        parsers, "preset", lambda: commands.presets.preset, "draw the ready-made bars, or apply one"
    )
    preset.add_argument("name", nargs="?", metavar="PRESET")
    ground = preset.add_mutually_exclusive_group()
    for word, light in (("light", True), ("dark", False)):
        text = f"for a {word} terminal; by default, as the theme in use is"
        ground.add_argument(f"--{word}", dest="light", action="store_const", const=light, help=text)
    _whose(preset)


def _add_switches(parsers: Any) -> None:
    on = _add(parsers, "on", lambda: commands.slots.on, "take slots, stashing what is in them")
    off = _add(parsers, "off", lambda: commands.slots.off, "give slots back")
    for parser, everything in ((on, "every detected harness"), (off, "every slot that we hold")):
        parser.add_argument("harnesses", nargs="*", metavar="HARNESS")
        parser.add_argument("--all", action="store_true", help=everything)
        _where(parser)
    off.add_argument("--host", metavar="NAME", help="take out this other host, and not slotline")
    on.add_argument("--connector", metavar="CONNECTOR", help="give this connector the slot alone")


def _add_tooling(parsers: Any) -> None:
    config = parsers.add_parser("config", help="find, edit, describe or restore the config file")
    actions = config.add_subparsers(metavar="ACTION", required=True)
    _add(actions, "path", lambda: commands.config.path, "print where it is")
    _add(actions, "edit", lambda: commands.config.edit, "open it in your editor, then check it")
    _add(actions, "schema", lambda: commands.config.schema, "print its JSON Schema")
    _json(_add(actions, "history", lambda: commands.config.history, "list its earlier texts"))
    restore = _add(actions, "restore", lambda: commands.config.restore, "put an earlier text back")
    restore.add_argument("id", nargs="?", metavar="ID", help="default: the newest")
    _dry_run(restore)
    _add(
        parsers, "completions", lambda: commands.completions.script, "print a shell's completions"
    ).add_argument("shell", type=str.lower, choices=("bash", "zsh", "fish"))


def _add_lines(lines: Parser) -> None:
    _whose(lines)
    lines.set_defaults(handler=lambda: commands.lines.list_lines, usage_error=lines.error)
    _json(lines)
    actions = lines.add_subparsers(metavar="ACTION", help="default: list")

    def add(name: str, handler: Handler, text: str, takes_name: bool = True) -> Parser:
        parser = _add(actions, name, handler, text)
        _whose(parser, inherited=True)
        if takes_name:
            parser.add_argument("name", metavar="LINE")
        return parser

    text = "list every line: the placed ones in order, then the rest"
    _json(add("list", lambda: commands.lines.list_lines, text, False), argparse.SUPPRESS)
    add("toggle", lambda: commands.lines.toggle, "flip a line")
    add("on", lambda: commands.lines.on, "show a line")
    add("off", lambda: commands.lines.off, "hide a line; it keeps its place")
    add("move", lambda: commands.lines.move, "move a line").add_argument(
        "to", type=_place, metavar="up|down|N", help="0 is first"
    )
    add("set", lambda: commands.lines.set_lines, "replace the stack", False).add_argument(
        "names", nargs="*", metavar="LINE"
    )

    add(
        "reset",
        lambda: commands.lines.reset,
        "drop a harness's, profile's or project's stack",
        False,
    )

    top = add("top", lambda: commands.lines.top, "read, set or clear the top line", False)
    which = top.add_mutually_exclusive_group()
    which.add_argument("name", nargs="?", metavar="LINE")
    which.add_argument("--clear", action="store_true")
    _style(top, "the style that it is drawn in")
    top.add_argument("--hidden", action="store_true")

    style = add(
        "style",
        lambda: commands.lines.style,
        "read or set the default style, or one placement's",
        False,
    )
    style.add_argument("style", nargs="?", metavar="STYLE")
    style.add_argument("--line", metavar="LINE", help="address this line's placement")
    style.add_argument("--clear", action="store_true", help="take the placement's own style away")

    create = add("create", lambda: commands.lines.create, "define a line, named owner:name", False)
    create.add_argument("name", metavar="NAME")
    create.add_argument("components", nargs="*", metavar="COMPONENT", help="the left side")
    for side in ("left", "middle", "right"):
        create.add_argument(
            f"--{side}", action="append", metavar="A,B", help="a section; repeat it for more"
        )
    _style(create, "its default style")
    add("delete", lambda: commands.lines.delete, "remove a line of your own")

    _add(
        actions, "export", lambda: commands.sharing.export, "print a line, with all that it needs"
    ).add_argument("name", metavar="LINE")
    take = _add(actions, "add", lambda: commands.sharing.add, "add exported lines, and place none")
    take.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: - for stdin")
    take.add_argument("--as", dest="owner", metavar="OWNER", help="name all of it OWNER:…")
    _allow_commands(take)


def _add(parsers: Any, name: str, handler: Handler, text: str) -> Parser:
    parser: Parser = parsers.add_parser(
        name, help=text, description=f"{text[0].upper()}{text[1:]}."
    )
    parser.set_defaults(handler=handler, usage_error=parser.error)
    return parser


def _json(parser: Parser, default: object = False) -> None:
    parser.add_argument("--json", action="store_true", default=default, help="print JSON")


def _dry_run(parser: Parser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing")


def _allow_commands(parser: Parser) -> None:
    text = "agree to the commands in someone else's file"
    parser.add_argument("--allow-commands", action="store_true", help=text)


def _style(parser: Parser, text: str) -> None:
    parser.add_argument("--style", metavar="STYLE", help=text)
    # Scripts may abbreviate it so, and `--shared` would make that ambiguous.
    parser.add_argument("--s", dest="style", help=argparse.SUPPRESS)


def _whose(parser: Parser, inherited: bool = False) -> None:
    """With `inherited`, a flag that is given before the action stands."""
    group = parser.add_argument_group("whose bar", "By default, the one that applies here.")
    unset = argparse.SUPPRESS if inherited else None
    for kind, metavar in (("harness", "HARNESS"), ("profile", "DIR"), ("project", "DIR")):
        group.add_argument(f"--{kind}", default=unset, metavar=metavar, help=f"this {kind}'s own")
    group.add_argument(
        "--shared", action="store_true", default=unset or False, help="the shared one"
    )


def _where(parser: Parser) -> None:
    parser.add_argument("--scope", type=str.lower, choices=SCOPES, help="default: user")
    parser.add_argument("--project", metavar="DIR", help="default: the current folder")
    _dry_run(parser)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _place(text: str) -> str | int:
    if text.lower() not in ("up", "down") and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected up, down or an index from 0, not {text!r}")
    return int(text) if text.isdecimal() else text.lower()
