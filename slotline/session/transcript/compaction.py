"""Whether a transcript's newest event is a compaction."""

from __future__ import annotations

import os

from slotline.session.transcript.reader import event_in

# A compaction is followed by its summary, and by the files that are attached again.
_TAIL_BYTES = 1 << 20


_FIRST_BLOCK_BYTES = 1 << 14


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
                    if (event := event_in(line)) and not event.get("isSidechain"):
                        return end, event.get("type") != "assistant"
                if start == offset:
                    break
    except OSError:
        return offset, compacted
    return end, compacted
