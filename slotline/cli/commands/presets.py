"""The `preset` command."""

import time
from argparse import Namespace

from slotline import harnesses
from slotline.backends.preview.bar import SlotPreview, session_to_draw
from slotline.backends.slots.reading.status import recorded_slots
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.commands.lines import lines_for, report
from slotline.config.edits import presets
from slotline.config.edits.api import Lines
from slotline.config.edits.presets.applying import apply_preset
from slotline.looks.colours import is_light


def preset(args: Namespace) -> int:
    lines = lines_for(args, "stack" if args.name else None)
    light = args.light
    if light is None:
        light = output.terminal_is_light() or is_light(lines.file.load().themes[lines.theme()])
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
    every = harnesses.every()
    usual = next((one for one in every if one.detected()), every[0])
    harness = harnesses.get(lines.harness) if lines.harness else usual
    session = session_to_draw(harness, project_folder(None), time.time())
    now = presets.in_use(lines.config(), lines.harness)
    for name, one in presets.every().items():
        output.say(f"{name}{' (in use)' * (name == now)}: {one.description} {one.font}")
        bar = SlotPreview.in_this_terminal(None, one.config(lines.file.path, light), session).draw()
        print("".join(f"  {row.text}\n" for row in bar.rows if not row.left_out))
    output.say("`slotline preset NAME` applies one.")
    return 0
