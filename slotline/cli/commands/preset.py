"""Draw the ready-made bars, apply one or a file, or export yours."""

import os
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from slotline.backends.preview.bar import SlotPreview, session_to_draw
from slotline.backends.slots.reading.status import recorded_slots
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_allow_commands, add_whose_bar, harness_to_draw
from slotline.cli.bar_changes import allow_dry_run, lines_for, report
from slotline.cli.others_files import agree_to, quoted, read_shared
from slotline.config.edits import presets
from slotline.config.edits.api import Lines
from slotline.config.edits.presets import exporting
from slotline.config.edits.presets.applying import apply_preset
from slotline.config.edits.presets.receiving import apply_file
from slotline.config.file import Draft
from slotline.looks.colours import is_light
from slotline.system import terminal
from slotline.text.suggest import meant


def declare(parser: ArgumentParser) -> None:
    text = "a name, a file, - for stdin, or the word export"
    parser.add_argument("name", nargs="?", metavar="PRESET", help=text)
    add_allow_commands(parser)
    forms = parser.add_mutually_exclusive_group()
    for word, light in (("light", True), ("dark", False)):
        text = f"for a {word} terminal; by default, as the theme in use is"
        forms.add_argument(f"--{word}", dest="light", action="store_const", const=light, help=text)
    text = "a ready-made bar in its form for a font that is no Nerd Font"
    parser.add_argument("--any-font", action="store_true", help=text)
    add_whose_bar(parser)
    allow_dry_run(parser)


def run(args: Namespace) -> int:
    if args.name and args.name.lower() == "export":
        return _export(lines_for(args, None))
    lines = lines_for(args, "stack" if args.name else None)
    light = args.light
    if light is None:
        light = terminal.is_light() or is_light(lines.file.load().themes[lines.theme()])
    if args.name is None:
        return _list(lines, light, args.any_font)
    said: Sequence[object]
    if _is_a_file(args.name):
        name, said = _apply_file(args, lines, light)
    else:
        chosen = presets.get(args.name).for_font(not args.any_font)
        name, said = chosen.name, apply_preset(lines, chosen, light)
    report(lines, "stack", f"The preset is {name}")
    for one in said:
        output.say(one)
    if not recorded_slots()[0]:
        output.say("`slotline on --all` shows it in every harness.")
    return 0


def _is_a_file(name: str) -> bool:
    if meant(name, presets.every()):
        return False
    return name == "-" or "." in name or bool(os.path.dirname(name)) or os.path.isfile(name)


def _apply_file(args: Namespace, lines: Lines, light: bool) -> tuple[str, list[str]]:
    if args.any_font:
        args.usage_error(
            "--any-font is for a ready-made bar; after a file, use `lines style plain`"
        )
    data, source = read_shared(args, args.name, "preset export")
    bar = exporting.read(data, source, lines.file.path, light)
    if bar.links:
        output.say(quoted("It links to:", bar.links))
    agree_to(bar.commands, args.allow_commands or args.dry_run)
    name = "shared" if args.name == "-" else Path(args.name).stem
    said = bar.notes + apply_file(draft := Draft(lines.file), lines.target, bar.config, name)
    lines.file.write(draft.revision)
    if draft.revision.before not in (None, draft.revision.after) and not args.dry_run:
        said.append("`slotline config restore` puts your earlier bar back.")
    return f"that of {source}", said


def _export(lines: Lines) -> int:
    text, bar = exporting.export(config := lines.config(), lines.harness)
    print(text, end="")
    if bar.commands:
        output.warn(quoted("It holds these commands, which need --allow-commands:", bar.commands))
    if bar.links:
        output.warn(quoted("It holds these links:", bar.links))
    for note in (*bar.notes, *config.problems):
        output.warn(note)
    return 0


def _list(lines: Lines, light: bool, any_font: bool) -> int:
    session = session_to_draw(harness_to_draw(lines.harness), project_folder(None), time.time())
    now = presets.in_use(lines.config(), lines.harness)
    for name, preset in presets.every().items():
        one = preset.for_font(not any_font)
        output.say(f"{name}{' (in use)' * (name == now)}: {one.description} {one.font}")
        bar = SlotPreview.in_this_terminal(None, one.config(lines.file.path, light), session).draw()
        print("".join(f"  {row.text}\n" for row in bar.shown))
    output.say("`slotline preset NAME` applies one.")
    return 0
