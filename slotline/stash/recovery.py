"""What a host's command displaced, when it is in a settings file that has no record of it.

That file is a copy, or came from another machine, or was written back by a settings switcher.
"""

from __future__ import annotations

from slotline.harnesses.base import Harness
from slotline.stash import carried, history, location
from slotline.stash.our_command import our_argument
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.stash.record import Displaced


def recover(harness: Harness, scope: str, path: str, value: dict[str, Any]) -> Displaced | None:
    """`value` is the slot in the file at `path`, and holds our command."""
    command = value["command"]
    original, slot_id = carried.split(command)[1], our_argument(command, "--slot") or ""
    # A file that others can write must not draw a private command out of our records. One that
    # carries the original knows it already.
    may_be_copy = slot_id.isalnum() and (original is not None or scope != "project")
    record = location.peek(harness.id, slot_id) if may_be_copy else None
    if record and record.get("scope") == scope and record["chain"]:
        link = record["chain"][0]
        if dig(link, ("command",)) == command and dig(link, ("displaced", "keys")) is not None:
            return _for_a_copy(link["displaced"])
    for entry in history.entries():
        if (entry["harness"], entry["scope"], entry["command"]) == (harness.id, scope, command):
            if entry["path"] == path:
                return entry["displaced"]
            if may_be_copy:
                return _for_a_copy(entry["displaced"])
    return _from_carried(harness, scope, value)


def recover_for_host(host: str, path: str, command: object) -> Displaced | None:
    """The original that another host's `command` was last over, in the file at `path`."""
    for entry in history.entries():
        if (entry["host"], entry["path"], entry["command"]) == (host, path, command):
            return entry["displaced"]
    return None


def _for_a_copy(displaced: Displaced) -> Displaced:
    return {**displaced, "created_folders": []}


def _from_carried(harness: Harness, scope: str, value: dict[str, Any]) -> Displaced | None:
    """The slot as our command in `value` tells it. None if that tells nothing."""
    keys, earlier = harness.slot.host_keys, carried.earlier_in(value["command"])
    hosts = carried.implied(harness, scope, value) | {k: earlier[k] for k in keys if k in earlier}
    if not hosts and carried.WHOLE_SLOT not in earlier:
        return None
    before = earlier.get(carried.WHOLE_SLOT, {})
    if isinstance(before, dict):
        persons = {key: item for key, item in value.items() if key not in keys}
        before = {key: item for key, item in hosts.items() if item is not carried.ABSENT} | persons
    elif before is carried.ABSENT:
        return None
    text = str(dig(before, ("command",)) or before)
    return {"text": text, "value": before, "keys": {}, "carried": True}
