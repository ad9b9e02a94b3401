"""The original, carried in our own command: `slotline render claude || eval 'ORIGINAL'`.

`render` always exits 0, so the second half runs only where slotline cannot start. The person's line
thereby travels with the settings file, and outlives an uninstall.
"""

from __future__ import annotations

import os
import sys

from slotline.harnesses.base import Harness
from slotline.system import shells

SHELLS = ("sh", "bash")  # Those that have `eval`.
_FALLBACK = " || eval "
MOST_CHARACTERS = 16_000  # Once quoted. Windows takes twice that for a whole command line.


def can_carry(harness: Harness, platform: str = sys.platform) -> bool:
    """Whether the harness runs its command in one of SHELLS."""
    shell = harness.shell(platform)
    return shell in SHELLS and (platform != "win32" or bool(shells.find_bash(platform)))


def attach(harness: Harness, command: str, original: str | None) -> str:
    """Our `command`, carrying `original` if that can be done."""
    if not (original and can_carry(harness)):
        return command
    if any(one == "\0" or "\ud800" <= one <= "\udfff" for one in original):
        return command  # No shell can be given a NUL, or half of a surrogate pair.
    if runs_slotline(original):  # It would nest, and be no use without slotline.
        return command
    if harness.runs_paths and os.path.isfile(os.path.expanduser(original)):
        original = shells.quote_program(original, "sh")  # The harness ran it without a shell.
    quoted = shells.single_quoted(original, hide_dollars=harness.expands_variables)
    return command + _FALLBACK + quoted if len(quoted) <= MOST_CHARACTERS else command


def split(command: str) -> tuple[str, str | None]:
    """The command without what it carries, and the original that it carries, if any."""
    head, _, tail = command.partition(_FALLBACK)
    pieces, quoted = [], tail.rstrip()
    while quoted:  # Not `shlex`, which a render cannot afford to import.
        if quoted.startswith("\\'"):
            piece, quoted = "'", quoted[2:]
        else:
            piece, closed, rest = quoted[1:].partition("'")
            if quoted[0] != "'" or not closed:
                return head, _as_evaluated(tail)
            quoted = rest
        pieces.append(piece)
    return (head, "".join(pieces)) if pieces else (command, None)


def _as_evaluated(arguments: str) -> str | None:
    """What `eval` runs of arguments that were edited by hand. None if a quote is left open."""
    import shlex

    try:
        return " ".join(shlex.split(arguments))
    except ValueError:
        return None


def contradicts(command: str, original: object) -> bool:
    """Whether our `command` carries something other than `original`."""
    found = split(command)[1]
    if found is None or found == original:
        return False
    return not (isinstance(original, str) and found == shells.quote_program(original, "sh"))


def runs_slotline(text: str) -> bool:
    """Whether a command or a script calls `slotline render`, in whatever way."""
    import re

    return bool(re.search(r"""slotline(\.exe|@\S+)?["']?\s+render\b""", text, re.IGNORECASE))
