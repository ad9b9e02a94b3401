"""The original, carried in our own command: `slotline render claude || eval 'ORIGINAL'`.

`render` always exits 0, so the second half runs only where slotline cannot start. The original
thereby travels with the settings file, and outlives an uninstall.

What else `off` must know of the slot is in arguments that `render` ignores: `--was-padding=2`, or
`--was-padding=` for a key that was not there. They are written only where `implied` would be wrong.
"""

from __future__ import annotations

import os
import sys

from slotline.harnesses.base import Harness
from slotline.stash.our_command import FALLBACK, calls_ours
from slotline.system import quickjson, shell_words, shells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

SHELLS = ("sh", "bash")  # Those that have `eval`.
MOST_CHARACTERS = 16_000  # Once quoted. Windows takes twice that for a whole command line.
_WAS = "--was-"
_MOST_ARGUMENT_CHARACTERS = 4_000  # cmd.exe takes twice that for a whole command line.
ABSENT = object()  # The value of a key that was not there.
WHOLE_SLOT = "slot"  # The key for a slot that had none of a host's keys, such as `null`.
# The options that a host takes over from the original. It writes the others on its own account.
_INHERITED = ("refresh_interval", "hide_context_indicator")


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
    if calls_ours(original):  # It would nest, and be no use without slotline.
        return command
    if harness.runs_paths and os.path.isfile(os.path.expanduser(original)):
        original = shells.quote_program(original, "sh")  # The harness ran it without a shell.
    quoted = shells.single_quoted(original, hide_dollars=harness.expands_variables)
    return command + FALLBACK + quoted if len(quoted) <= MOST_CHARACTERS else command


def split(command: str) -> tuple[str, str | None]:
    """The command without its second half, and the original that is in that half, if any."""
    head, _, tail = command.partition(FALLBACK)
    found = shell_words.split(tail)  # `eval` joins its arguments, if a person has added some.
    if found is None:  # A quote is left open.
        return head, None
    return (head, " ".join(found)) if found else (command, None)


def with_earlier(command: str, earlier: Mapping[str, Any]) -> str:
    """Our `command`, with the `earlier` values of some keys in place of those that it has."""
    head, fallback, original = command.partition(FALLBACK)
    words = [word for word in head.split(" ") if not word.startswith(_WAS)]
    added = [f"{_WAS}{key}={_spell(value)}" for key, value in earlier.items()]
    fits = sum(map(len, added)) <= _MOST_ARGUMENT_CHARACTERS
    return " ".join(words + added if fits else words) + fallback + original


def earlier_in(command: str) -> dict[str, Any]:
    """The inverse of `with_earlier`."""
    words = command.partition(FALLBACK)[0].split()
    pairs = (word.removeprefix(_WAS).partition("=") for word in words if word.startswith(_WAS))
    return {key: _value_of(text) for key, _, text in pairs}


def _spell(value: Any) -> str:
    """Text as it is and all else as JSON, in characters that mean nothing to any shell."""
    import json

    if value is ABSENT:
        return ""
    for text in (value, json.dumps(value, default=str)):
        if isinstance(text, str) and text.isascii():
            word = "".join(c if c.isalnum() or c in "._-/" else f"%{ord(c):02X}" for c in text)
            if _value_of(word) == value:
                break
    return word


def _value_of(word: str) -> Any:
    text, *escapes = word.split("%")
    try:
        text += "".join(chr(int(one[:2], 16)) + one[2:] for one in escapes)
        return quickjson.first_value(text.encode()) if text else ABSENT
    except ValueError:
        return text


def implied(harness: Harness, scope: str, value: Mapping[str, Any]) -> dict[str, Any]:
    """The host's keys that the slot is taken to have had before it held our `value`."""
    kind, original = harness.slot, split(value["command"])[1]
    if original is None:
        return {}
    added = [key for name, key in kind.options.items() if name not in _INHERITED]
    if kind.padding(value) == 0 and not (kind.merges and scope != "user"):
        added = [key for key in added if key != kind.options.get("padding")]
    same = {key: value[key] for key in kind.host_keys if key in value and key not in added}
    return same | {"command": original}


def not_implied(
    harness: Harness, scope: str, value: Mapping[str, Any], before: Any
) -> dict[str, Any]:
    """What our command in `value` must add, for the slot `before` to be known from it."""
    keys, assumed = harness.slot.host_keys, implied(harness, scope, value)
    if not isinstance(before, dict):
        return {WHOLE_SLOT: before}
    if before.keys().isdisjoint(keys):
        return {WHOLE_SLOT: {}}
    keys = [key for key in keys if key != "command" or key not in assumed]
    had = {key: before.get(key, ABSENT) for key in keys}
    return {key: item for key, item in had.items() if item != assumed.get(key, ABSENT)}


def contradicts(harness: Harness, command: str, before: Any) -> bool:
    """Whether our `command` carries something other than the slot `before`."""
    table = before if isinstance(before, dict) else {}
    for key, item in earlier_in(command).items():
        # As text, since nan is not equal to itself, and a date is text once it has been stashed.
        if key in harness.slot.host_keys and str(item) != str(table.get(key, ABSENT)):
            return True
    found, original = split(command)[1], table.get("command")
    if found is None or found == original:
        return False
    return not (isinstance(original, str) and found == shells.quote_program(original, "sh"))
