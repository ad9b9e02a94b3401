"""Print the bar as a harness would draw it."""

import sys
import time
from argparse import ArgumentParser, Namespace

from slotline.backends.preview.bar import SlotPreview, session_from_payload, session_to_draw
from slotline.backends.slots.reading.state import SlotState, read_state
from slotline.backends.slots.slot import locate, project_folder
from slotline.cli import output
from slotline.cli.arguments import harness_to_draw, positive
from slotline.config.file import load_or_last_good
from slotline.config.folders import folder_of
from slotline.render.original import printed
from slotline.session import payload
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.text import ansi


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("harness", nargs="?", metavar="HARNESS")
    parser.add_argument("--width", type=positive, metavar="N", help="the terminal's columns")
    parser.add_argument("--run-project", action="store_true", help="run commands in this folder")
    parser.add_argument("--payload", metavar="FILE", help="a session as JSON; - for stdin")


def run(args: Namespace) -> int:
    harness = harness_to_draw(args.harness)
    config, error = load_or_last_good(paths.config_file())
    problems: list[object] = [error] if error else [*config.problems]
    state = read_state(locate(harness))
    if isinstance(state, SlotlineError):
        problems.append(state)

    now = time.time()
    if args.payload:
        session = session_from_payload(harness, _read_payload(args.payload), now)
    else:
        session = session_to_draw(harness, project_folder(None), now)
    shown = SlotPreview.in_this_terminal(
        state if isinstance(state, SlotState) else None,
        config,
        session,
        args.width,
        args.run_project,
        folder_of(session.facts) if args.payload else None,
    )
    runs = shown.may_run_original or (args.run_project and shown.shows_original)
    bar = shown.draw(printed(shown.run_original(asked=args.run_project)) if runs else b"")
    print(bar.text)

    remarks = [
        f"left out by the row cap: {ansi.plain(row.text)}" for row in bar.rows if row.left_out
    ]
    remarks += [
        f"`{command}` failed: {' '.join(cause.split())[-200:]}"
        for command, cause in shown.sources.failures.items()
    ]
    if not (bar.text or shown.shows_original):
        remarks.append("no line that is on has anything to show: see `slotline lines list`")
    if session.seen is None:
        remarks.append(f"a sample session: {harness.title} has not drawn a real one yet")
    if shown.shows_original and not runs:
        why = (
            "it needs this folder's files" if shown.held else "it is run only while the slot is on"
        )
        remarks.append(f"the original's rows are not shown: {why}; --run-project runs it")
    for remark in remarks:
        output.aside(remark)
    return output.problems(
        problems + [f"{name} failed: {cause}" for name, cause in bar.errors.items()]
    )


def _read_payload(path: str) -> bytes:
    remedy = "Name a file that holds a session as JSON."
    data = sys.stdin.buffer.read() if path == "-" else files.read_named(path, remedy)
    if not isinstance(payload.parse(data), dict):
        output.warn(f"{path} is not a JSON object of at most 8 MiB, so little can be shown.")
    return data
