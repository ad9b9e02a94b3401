"""A transcript's token totals and compactions, of which only the new bytes are ever read.

Run as a module, it catches up on a transcript that is too far ahead for a render to read.
"""

from __future__ import annotations

import os
import sys

from slotline import cache, paths
from slotline.quickjson import dig
from slotline.session.transcript.reader import event_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK_BYTES = 1 << 22
# A reply is written as a row per content block, and other replies' rows may come between them.
_REPLIES_REMEMBERED = 64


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
                whole = lines[-1].endswith(b"\n") or event_in(lines[-1])
                for line in lines if whole else lines[:-1]:
                    self._add(event_in(line))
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
