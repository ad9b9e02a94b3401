"""Where ccstatusline is in use: which slots run it, and with which settings file."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from slotline import files
from slotline.backends.slots import owners
from slotline.backends.slots.slot import Slot, project_folder
from slotline.backends.slots.status import survey
from slotline.errors import SlotlineError
from slotline.quickjson import dig

DEFAULT_FILE = "~/.config/ccstatusline/settings.json"  # Whatever XDG_CONFIG_HOME says.

_NAME = "ccstatusline"
# Not by words, since the command may be a pipeline.
_CONFIG = re.compile(
    rf"""{_NAME}[^|;&\n]*?\s--config(?:=|\s+)((?:"[^"]*"|'[^']*'|\\.|[^\s|;&)"'])+)"""
)


class Usage(NamedTuple):
    settings_file: str
    drawn_in: list[str]  # The harnesses whose original is ccstatusline,
    other_in: list[str]  # and those whose original is something else.
    not_taken: list[Slot]  # Its slots that slotline does not hold.
    beside: list[Slot]  # Those harnesses' other scopes, whose original is something else.


def look() -> Usage:
    named, drawn, other, not_taken = [], [], [], []
    for status in survey(project_folder(None)):
        slot, state = status.slot, status.state
        if state is None:
            continue
        link = state.link()
        original = slot.kind.command_in(link["displaced"]["value"] if link else state.value)
        # Under another host's rows, it cannot be hidden without them.
        hosted = bool(state.chain) and state.chain[0] is not link
        if original and not hosted and _invocation(original):
            drawn.append(slot.harness.id)
            not_taken += [] if link else [slot]
        elif original:
            other.append(slot)
        for command in (state.command, dig(state.original, ("value", "command"))):
            if isinstance(command, str) and (text := _invocation(command)):
                named.append(_settings_file(text, slot))
    return Usage(
        named[0] if named else DEFAULT_FILE,
        [*dict.fromkeys(drawn)],
        [*dict.fromkeys(slot.harness.id for slot in other if slot.harness.id not in drawn)],
        not_taken,
        [slot for slot in other if slot.harness.id in drawn],
    )


def _invocation(command: str) -> str | None:
    """The text that starts ccstatusline: the command, or the script that the command runs."""
    if _NAME in command:
        return command
    script = owners.script_of(command)
    try:
        data = files.read(_expand(script), SlotlineError) if script else None
    except (SlotlineError, ValueError):
        return None
    lines = (data or b"").decode("utf-8", "replace").splitlines()
    code = (line for line in lines if not line.lstrip().startswith(("#", "//")))
    return next((line for line in code if owners.owner({"command": line}) == _NAME), None)


def _settings_file(invocation: str, slot: Slot) -> str:
    match = _CONFIG.search(invocation)
    words = match and owners.words(match[1])
    return os.path.join(slot.project or "", _expand(words[0])) if words else DEFAULT_FILE


def _expand(word: str) -> str:
    return os.path.expanduser(os.path.expandvars(word))
