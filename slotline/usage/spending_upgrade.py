"""What the first release counted. It kept that in its cache of sessions."""

from __future__ import annotations

import marshal

from slotline.system import cache

_HEADER = 20  # The body's length, and a checksum that depends on the Python that wrote it.


def cached_spending() -> list[tuple[str, str, float, list[float]]]:
    """For each session: its last day, its name, what it spent that day, and its last run."""
    found = []
    for changed, name in cache.newest_first("sessions"):
        data = cache.read_bytes(cache.path(name)) or b""
        if b"spent" not in data:
            continue
        try:
            memory = marshal.loads(data[_HEADER:])
            (year, month, day), spent = memory["spent"]
            run = [float(memory["cost"]), memory["facts"].get("duration_ms", 0) / 1000, changed]
            found.append((f"{year}-{month:02}-{day:02}", name.partition("/")[2], float(spent), run))
        except (EOFError, ValueError, TypeError, KeyError, AttributeError):
            continue
    return found
