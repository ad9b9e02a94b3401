"""The running totals of sessions that are no longer recent.

Most renders read only the table of recent sessions. The others are spread over 256 archives, so
that a first frame reads one small file more, however many sessions there have been.
"""

from __future__ import annotations

from slotline.system import cache, paths
from slotline.usage.row import HEADER, PADDING, RECENT, Row, file_of

_MOST_RECENT_BYTES = 24_000  # About 200 sessions.


def archived(session: str) -> Row:
    return Row(f"sessions/{paths.digest(session)[-2:]}", [session])


def make_room() -> None:
    """Once the table of recent sessions is full, move its older half to the archives."""
    if (stamp := cache.stamp(file := file_of(RECENT))) and stamp[1] > _MOST_RECENT_BYTES:
        from slotline.usage.tables import lines_in, rows_of

        lines = lines_in(cache.read_bytes(file) or b"")
        half = len(lines) // 2
        try:
            for key, *runs in rows_of(RECENT, lines[:half]):
                archived(key[0]).write(runs)
        except OSError:
            return  # The next new session tries again.
        kept = [line + PADDING + b"\n" for line in lines[half:]]
        cache.write_bytes(file, b"".join([HEADER, *kept]))
