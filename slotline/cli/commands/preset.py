"""Draw the ready-made bars, or apply one."""

import time
from argparse import SUPPRESS, ArgumentParser, Namespace

from slotline.backends.preview.bar import SlotPreview, session_to_draw
from slotline.backends.slots.reading.status import recorded_slots
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_whose_bar, harness_to_draw
from slotline.cli.bar_changes import allow_dry_run, lines_for, report
from slotline.config.edits import presets
from slotline.config.edits.api import Lines
from slotline.config.edits.presets.applying import apply_preset
from slotline.looks.colours import is_light
from slotline.system import terminal


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="PRESET")
    forms = parser.add_mutually_exclusive_group()
    for word, light in (("light", True), ("dark", False)):
        text = f"for a {word} terminal; by default, as the theme in use is"
        forms.add_argument(f"--{word}", dest="light", action="store_const", const=light, help=text)
    # Short for --dark, which --dry-run must not make ambiguous.
    forms.add_argument("--d", dest="light", action="store_const", const=False, help=SUPPRESS)
    add_whose_bar(parser)
    allow_dry_run(parser)


def run(args: Namespace) -> int:
    lines = lines_for(args, "stack" if args.name else None)
    light = args.light
    if light is None:
        light = terminal.is_light() or is_light(lines.file.load().themes[lines.theme()])
    if args.name is None:
        return _list(lines, light)
    chosen = presets.get(args.name)
    kept = apply_preset(lines, chosen, light)
    report(lines, "stack", f"The preset is {chosen.name}")
    for one in kept:
        output.say(one)
    if not recorded_slots()[0]:
        output.say("`slotline on --all` shows it in every harness.")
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
