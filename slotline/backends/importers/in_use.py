"""Where another tool is in use: which slots run it, and with which settings file."""

import os
from typing import NamedTuple

from slotline.backends.importers.base import Importer
from slotline.backends.slots.commands import owners
from slotline.backends.slots.reading.status import survey
from slotline.backends.slots.slot import Slot, project_folder
from slotline.system import files
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


class InUse(NamedTuple):
    settings_file: str
    own_files: set[str]  # The person's own configs of it, as against a project's, by real path.
    drawn_in: list[str]  # The harnesses whose original is the tool,
    other_in: list[str]  # and those whose original is something else.
    not_taken: list[Slot]  # Its slots that slotline does not hold.
    beside: list[Slot]  # Those harnesses' other scopes, whose original is something else.


def find_use(importer: Importer) -> InUse:
    named, drawn, other, not_taken = [], [], [], []
    own = [usual := importer.settings_file("", None)]
    for status in survey(project_folder(None)).statuses:
        slot, state = status.slot, status.state
        if state is None:
            continue
        link = state.link()
        original = slot.kind.command_in(link.displaced["value"] if link else state.value)
        # Under another host's rows, it cannot be hidden without them.
        hosted = bool(state.chain) and state.chain[0] is not link
        if original and not hosted and _invocation(importer.tool, original):
            drawn.append(slot.harness.id)
            not_taken += [] if link else [slot]
        elif original:
            other.append(slot)
        for command in (None if link else state.command, dig(state.original, ("value", "command"))):
            if isinstance(command, str) and (text := _invocation(importer.tool, command)):
                named.append(importer.settings_file(text, slot.project))
                own += named[-1:] if slot.scope == "user" else []
    return InUse(
        named[0] if named else usual,
        {os.path.realpath(os.path.expanduser(file)) for file in own},
        [*dict.fromkeys(drawn)],
        [*dict.fromkeys(slot.harness.id for slot in other if slot.harness.id not in drawn)],
        not_taken,
        [slot for slot in other if slot.harness.id in drawn],
    )


def _invocation(tool: str, command: str) -> str | None:
    """The text that starts the tool: the command, or the script that the command runs."""
    if tool in command:
        return command
    script = owners.script_of(command)
    try:
        data = files.read(owners.expand(script)) if script else None
    except (SlotlineError, ValueError):
        return None
    lines = (data or b"").decode("utf-8", "replace").splitlines()
    code = (line for line in lines if not line.lstrip().startswith(("#", "//")))
    return next((line for line in code if owners.owner({"command": line}) == tool), None)
