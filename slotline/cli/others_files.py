"""Taking someone else's file: reading it, and asking for consent to its commands."""

import json
import sys
from argparse import Namespace

from slotline.cli import output
from slotline.system import files, paths
from slotline.system.errors import SlotlineError


def agree_to(commands: list[str], allowed: bool) -> None:
    """Show the commands of someone else's file, and refuse them unless they are `allowed`."""
    if not commands:
        return
    output.say(quoted("Once it is on, it runs these commands as you, in every project:", commands))
    if not allowed:
        raise SlotlineError("Nothing was added.", "If you trust them, add --allow-commands.")


def quoted(heading: str, texts: list[str]) -> str:
    """Each in quotes and on one row, so that no part of it can pass for something else."""
    return "\n  ".join([heading, *(json.dumps(one, ensure_ascii=False) for one in texts)])


def read_shared(args: Namespace, path: str, written_by: str) -> tuple[bytes, str]:
    """The bytes of someone's export, and what to call their source. A `path` of - is stdin."""
    most = paths.MOST_CONFIG_BYTES
    if path != "-":
        return files.read_named(path, f"Name a file that `{written_by}` wrote.", most), path
    if sys.stdin.isatty():
        args.usage_error("name a FILE, or pipe an export in")
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise SlotlineError(f"stdin is larger than {most >> 20} MiB, the most that is read.")
    return data, "stdin"
