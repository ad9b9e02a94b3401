"""The running totals of sessions that are no longer recent.

Most renders read only the file of recent sessions. The others are spread over 256 archives, so
that a first frame reads one small file more, however many sessions there have been.
"""

from __future__ import annotations

from slotline.system import cache, paths
from slotline.usage.record import HEADER, PADDING, RECENT, Entry, file_of

_MOST_RECENT_BYTES = 24_000  # About 200 sessions.


def archived(session: str) -> Entry:
    return Entry(f"sessions/{paths.digest(session)[-2:]}", [session])


def make_room() -> None:
    """Once the file of recent sessions is full, move its older half to the archives."""
    _, size, _ = cache.stamp(file := file_of(RECENT)) or (0, 0, 0)
    if size <= _MOST_RECENT_BYTES:
        return
    from slotline.usage.entries import read_lines, sessions_in

    if not (lines := read_lines(RECENT)):
        return  # It could not be read, and must not be written over.
    half = len(lines) // 2
    try:
        for session, usd, tokens in sessions_in(lines[:half]):
            archived(session).write(usd, tokens)
    except OSError:
        return  # The next new session tries again.
    cache.write_bytes(file, HEADER + b"".join([line + PADDING + b"\n" for line in lines[half:]]))
