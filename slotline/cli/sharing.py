"""The actions `export` and `add` of the `lines` command."""

import sys
from argparse import Namespace

from slotline.cli import output
from slotline.cli.bar_changes import agree_to, open_config
from slotline.config.edits import sharing
from slotline.config.file import ConfigFile, Draft
from slotline.system import files, paths
from slotline.system.errors import SlotlineError


def export(args: Namespace) -> int:
    config = ConfigFile().load()
    text, notes = sharing.export(config, args.name)
    print(text, end="")
    for note in (*notes, *config.problems):
        output.warn(note)
    return 0


def add(args: Namespace) -> int:
    if args.file == "-" and sys.stdin.isatty():
        args.usage_error("name a FILE, or pipe an export in")
    file = open_config(args)
    parcel = sharing.unpack(*_read(args.file), file.path, args.owner)
    sharing.add(draft := Draft(file), parcel)
    names = [line.name for line in parcel.lines]
    agree_to(draft.load().commands(names), args.allow_commands)
    file.write(draft.revision)
    for line in parcel.lines:
        output.say(f"{line.name} is added. `slotline lines on {line.name}` shows it.")
    for note in parcel.notes:
        output.warn(note)
    return 0


def _read(path: str) -> tuple[bytes, str]:
    """The bytes, and what to call their source."""
    most = paths.MOST_CONFIG_BYTES
    if path != "-":
        return files.read_named(path, "Name a file that `lines export` wrote.", most), path
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise SlotlineError(f"stdin is larger than {most >> 20} MiB, the most that is read.")
    return data, "stdin"
