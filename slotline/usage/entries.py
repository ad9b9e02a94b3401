"""Reading all the entries in one of the record's files. `record` has their format."""

from __future__ import annotations

import os

from slotline.system import cache
from slotline.system.quickjson import first_value
from slotline.usage.record import VERSION, are_runs, file_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from slotline.usage.runs import Runs


class Day:
    """A day's entries, as five columns. One by one, they would take most of a report's time."""

    def __init__(self, entries: list[Any]) -> None:
        keys, usd, tokens = zip(*entries, strict=True) if entries else ((), (), ())
        # What came from format 1 has a fourth part.
        harness, project, model, *_ = zip(*keys, strict=False) if entries else ((), (), ())
        self.harness: Sequence[str] = harness
        self.project: Sequence[str | None] = project
        self.model: Sequence[str | None] = model
        self.usd: Sequence[float | None] = usd
        self.tokens: Sequence[float | None] = tokens


def read_lines(name: str) -> list[bytes]:
    return lines_in(cache.read_bytes(file_of(name)) or b"")


def lines_in(data: bytes) -> list[bytes]:
    """A file's entries, still as text. One of a later format has none."""
    if (version := version_of(data)) > VERSION:
        return []
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"\n")  # `splitlines` is slower.
    lines = [*filter(None, map(bytes.strip, data.split(b"\n")))]
    return lines[1:] if version == VERSION else lines


def day_in(lines: list[bytes]) -> Day:
    """Those of a day's lines that are not damaged."""
    entries = _parsed_each(lines)
    return _sound_day(entries) or Day([one for one in entries if _sound_day([one])])


def _sound_day(entries: list[Any]) -> Day | None:
    try:
        day = Day(entries)
        # The sum also finds a NaN, which fails every comparison.
        amounts = [0, *filter(None, [*day.usd, *day.tokens])]
        is_sound = (
            {type(key) for key, _, _ in entries} <= {list}
            and {*map(type, day.harness)} <= {str}
            and {*map(type, day.project), *map(type, day.model)} <= {str, type(None)}
            and sum(amounts) < 1e15
            and min(amounts) == 0
        )
    except (TypeError, ValueError, OverflowError):
        return None
    return day if is_sound else None


def sessions_in(lines: list[bytes]) -> list[tuple[str, Runs, Runs]]:
    """The session and the runs of its dollars and tokens, in each line that is not damaged."""
    found = []
    for entry in _parsed_each(lines):
        match entry:
            case [[str(session)], usd, tokens] if are_runs(usd) and are_runs(tokens):
                found.append((session, usd, tokens))
    return found


def _parsed_each(lines: list[bytes]) -> list[Any]:
    """The value of each line, or None if it has not exactly one. All at once is quicker."""
    values: list[Any] = parsed(b"[%b]" % b",".join(lines)) or []
    if len(values) == len(lines):
        return values
    return [None] if len(lines) == 1 else [one for line in lines for one in _parsed_each([line])]


def parsed(data: bytes | None) -> Any:
    try:
        return first_value(data) if data else None
    except ValueError:
        return None


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
