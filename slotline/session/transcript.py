"""Claude Code's transcript, of which only the new bytes are ever read.

Run as a module, it catches up on a transcript that is too far ahead for a render to read.
"""

from __future__ import annotations

import os
import sys

from slotline import cache, paths
from slotline.quickjson import dig, first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A compaction is followed by its summary, and by the files that are attached again.
_TAIL_BYTES = 1 << 20
_FIRST_BLOCK_BYTES = 1 << 14
_BLOCK_BYTES = 1 << 22
# A reply is written as a row per content block, and other replies' rows may come between them.
_REPLIES_REMEMBERED = 64
# Inside a string the closing quote would be escaped, so quoted text never matches.
_COMPACTION, _REPLY = b'"compact_boundary"', b'"assistant"'


def _event(line: bytes) -> dict[str, Any]:
    """The reply or compaction in a line, or nothing."""
    try:
        event = first_value(line) if _COMPACTION in line or _REPLY in line else None
    except ValueError:
        return {}
    # Claude Code writes its own notices as replies, though no model was called.
    if not isinstance(event, dict) or dig(event, ("message", "model")) == "<synthetic>":
        return {}
    known = event.get("type") == "assistant" or event.get("subtype") == "compact_boundary"
    return event if known else {}


def follow_compaction(path: str, offset: int = 0, compacted: bool = False) -> tuple[int, bool]:
    """Where to go on from next time, and whether a compaction is newer than the newest reply."""
    try:
        with open(path, "rb") as file:
            size = file.seek(0, os.SEEK_END)
            # A reply is nearly always within the last few lines.
            for length in (_FIRST_BLOCK_BYTES, _TAIL_BYTES):
                start = file.seek(max(offset, size - length))
                data = file.read(size - start)
                end = start + data.rfind(b"\n") + 1
                for line in reversed(data.split(b"\n")):
                    if (event := _event(line)) and not event.get("isSidechain"):
                        return end, event.get("type") != "assistant"
                if start == offset:
                    break
    except OSError:
        return offset, compacted
    return end, compacted


class Tally:
    """The sums of a transcript, up to `offset`."""

    def __init__(self, path: str, inode: int, size: int) -> None:
        self.path = path
        self._name = f"transcripts/{paths.digest(path)}"
        self._inode = inode
        stored = cache.load(self._name)
        if not stored or stored[0] != inode or stored[1] > size:  # Replaced, or cut short.
            stored = inode, 0, [0, 0, 0, 0], {}
        self.offset: int = stored[1]
        self.sums: list[int] = stored[2]  # Input, output, cached, compactions.
        self._replies: dict[str, list[int]] = stored[3]

    def catch_up(self) -> None:
        with open(self.path, "rb") as file:
            file.seek(self.offset)
            while lines := file.readlines(_BLOCK_BYTES):
                # A last line may still be being written. It counts once it parses.
                whole = lines[-1].endswith(b"\n") or _event(lines[-1])
                for line in lines if whole else lines[:-1]:
                    self._add(_event(line))
                    self.offset += len(line)
                cache.store(self._name, (self._inode, self.offset, self.sums, self._replies))
                if not whole:
                    break

    def _add(self, event: dict[str, Any]) -> None:
        if event.get("subtype") == "compact_boundary":
            self.sums[3] += not event.get("isSidechain")
        usage = dig(event, ("message", "usage"))
        if not isinstance(usage, dict):
            return
        fresh, written, read, output = (
            count if type(count := usage.get(f"{kind}_tokens")) is int else 0
            for kind in ("input", "cache_creation_input", "cache_read_input", "output")
        )
        counts = [fresh + written + read, output, read]
        # Each row of a reply repeats its usage so far, so the last one replaces the others.
        reply = str(event["message"].get("id") or self.offset)
        earlier = self._replies.pop(reply, [0, 0, 0])
        for index in range(3):
            self.sums[index] += counts[index] - earlier[index]
        self._replies[reply] = counts
        if len(self._replies) > _REPLIES_REMEMBERED:
            del self._replies[next(iter(self._replies))]


if __name__ == "__main__":
    status = os.stat(sys.argv[1])
    Tally(sys.argv[1], status.st_ino, status.st_size).catch_up()
