"""The history: what has left the stash, so that no original is forgotten. See docs/stash.md.

It is one JSON object to a line, oldest first. A line that is not understood is kept as it is.
"""

from __future__ import annotations

import os

from slotline.stash.location import OUR_HOST
from slotline.system import cache, paths, quickjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable
    from typing import TypedDict

    from slotline.stash.record import Displaced

    class Entry(TypedDict):
        version: int
        harness: str
        scope: str
        path: str  # This and `project` start with `~` if they are in the home folder.
        project: str | None
        host: str  # One that was over it, slotline unless it says,
        command: str  # and that host's command.
        displaced: Displaced
        time: int


VERSION = 1
MOST_ENTRIES = 200
MOST_BYTES = 2 << 20


def file() -> str:
    return f"{paths.folder('state')}/history.jsonl"


def entry_id(path: str, displaced: Displaced) -> str:
    """The name of one value of one settings file, whether it is in the stash or the history."""
    return paths.digest(f"{displaced['text']} {paths.tilde(path)}")[-8:]


def entries() -> list[Entry]:
    """Newest first, with their paths in full."""
    lines = (cache.read_bytes(file()) or b"").splitlines()
    found = [entry for line in reversed(lines) if (entry := _parse(line))]
    for entry in found:
        entry["path"] = os.path.expanduser(entry["path"])
        entry["project"] = entry["project"] and os.path.expanduser(entry["project"])
    return found


def updated(data: bytes | None, added: Iterable[Entry], dropped: Container[str] = ()) -> bytes:
    """The history `data`, with the entries `added` and without those whose ids are `dropped`."""
    import json

    new = {(entry_id(one["path"], one["displaced"]), one["host"]): one for one in added}
    lines = []
    for line in (data or b"").splitlines():
        key = (old := _parse(line)) and (entry_id(old["path"], old["displaced"]), old["host"])
        if not key or (key not in new and key[0] not in dropped):
            lines.append(line + b"\n")
    lines += [json.dumps(entry, default=str).encode() + b"\n" for entry in new.values()]
    while len(lines) > MOST_ENTRIES or (len(lines) > 1 and sum(map(len, lines)) > MOST_BYTES):
        del lines[0]
    return b"".join(lines)


def _parse(line: bytes) -> Entry | None:
    try:
        entry: Entry = quickjson.first_value(line)
        entry.setdefault("host", OUR_HOST)
        displaced = entry["displaced"]
        texts = [entry["harness"], entry["scope"], entry["path"], entry["project"] or ""]
        texts += [entry["host"], entry["command"], displaced["text"] or ""]
        texts += displaced["keys"].values()
        whole = "value" in displaced and 0 <= entry["time"] < 1e11
        whole = whole and all(isinstance(text, str) for text in texts)
        return entry if whole and entry["version"] == VERSION else None
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
