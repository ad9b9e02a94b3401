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
        return _list(lines, light)
    said: Sequence[object]
    if _is_a_file(args.name):
        name, said = _apply_file(args, lines, light)
    else:
        chosen = presets.get(args.name)
        name, said = chosen.name, apply_preset(lines, chosen, light)
    report(lines, "stack", f"The preset is {name}")
    for one in said:
        output.say(one)
    if not recorded_slots()[0]:
        output.say("`slotline on --all` shows it in every harness.")
    return 0


def _is_a_file(name: str) -> bool:
    looks_so = name == "-" or os.path.dirname(name) or "." in name or os.path.isfile(name)
    return bool(looks_so) and not meant(name, presets.every())


def _apply_file(args: Namespace, lines: Lines, light: bool) -> tuple[str, list[str]]:
    data, source = read_shared(args, args.name, "preset export")
    bar = exporting.read(data, source, lines.file.path, light)
    for row in quoted("It links to:", bar.links):
        output.say(row)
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
    runs = quoted("It holds these commands, which need --allow-commands:", bar.commands)
    links = quoted("It holds these links:", bar.links)
    for note in filter(None, ("\n".join(runs), "\n".join(links), *bar.notes, *config.problems)):
        output.warn(note)
    return 0


def _list(lines: Lines, light: bool) -> int:
    session = session_to_draw(harness_to_draw(lines.harness), project_folder(None), time.time())
    now = presets.in_use(lines.config(), lines.harness)
    for name, one in presets.every().items():
        output.say(f"{name}{' (in use)' * (name == now)}: {one.description} {one.font}")
        bar = SlotPreview.in_this_terminal(None, one.config(lines.file.path, light), session).draw()
        print("".join(f"  {row.text}\n" for row in bar.shown))
    output.say("`slotline preset NAME` applies one.")
    return 0
