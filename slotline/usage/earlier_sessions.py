"""What a session's first frame needs: its own past, or that of the session that it continues.

Most renders read only the table of recent sessions. The others are spread over 256 archives, so
that a first frame reads one small file more, however many sessions there have been.
"""

from __future__ import annotations

from slotline.system import cache, paths
from slotline.usage.row import HEADER, PADDING, RECENT, Row, day_of, file_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.usage.frame import Frame

_MOST_RECENT_BYTES = 24_000  # About 160 sessions.
_MOST_PANES = 12  # A session that has just been cleared is among so many of the newest.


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


def inherited_by(frame: Frame, index: int, new_usd: float | None, recent: bytes) -> float:
    """How much of one of a session's totals is not new, when the record first sees that total."""
    total, seconds, inherited, before = frame.totals[index]
    assert total is not None
    if (known := before if inherited is None else inherited) is not None:
        return min(known, total)
    if index and new_usd is not None:  # The tokens go with the dollars.
        return 0 if new_usd and new_usd == frame.totals[0][0] else total
    now, age = frame.now, frame.age
    if not total or age is None or day_of(max(now - age, 0)) != day_of(now):
        return total  # Only what we see it spend from now on is today's.
    from slotline.usage.runs import began_together
    from slotline.usage.tables import rows_of

    own = f'[["{frame.harness_id}-'.encode()
    lines = [line for line in recent.split(b"\n") if line.startswith(own)]
    if f"[{total!r},".encode() in b"".join(lines):  # A fork takes over its parent's total.
        return total
    # So does a cleared session in some versions, whose clock then runs on.
    rows = rows_of(RECENT, lines[-_MOST_PANES:])
    runs = [run for row in rows for run in row[1 + index] if run[0] < total and run[1] < seconds]
    return max([run[0] for run in runs if began_together(run, [total, seconds, now])], default=0)
