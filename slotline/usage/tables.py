"""Reading whole files of the record. `row` has their format."""

from __future__ import annotations

import os

from slotline.system.quickjson import first_value
from slotline.usage.row import HEADER, is_newer, is_sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def lines_in(data: bytes) -> list[bytes]:
    """A file's rows, still as text. One of a later format has none."""
    if not data.startswith(HEADER) and is_newer(data):
        return []
    lines = [*filter(None, map(bytes.rstrip, data.removeprefix(b"\xef\xbb\xbf").split(b"\n")))]
    return lines[lines[:1] == [HEADER[:-1]] :]


def rows_of(table: str, lines: list[bytes]) -> list[list[Any]]:
    """Those of the lines that are not damaged."""
    rows: list[list[Any]] = parsed(b"[%b]" % b",".join(lines)) or []
    if len(rows) == len(lines) and _are_sound(table, rows):
        return rows
    return [row for row in map(parsed, lines) if _are_sound(table, [row])]


def _are_sound(table: str, rows: list[Any]) -> bool:
    """A day's are judged by the column: row by row, that would be most of a report's time."""
    try:
        keys, first, second = zip(*rows, strict=True)
        harnesses, *others = zip(*keys, strict=False)
    except (TypeError, ValueError):
        return False
    if {*map(type, keys)} != {list} or {*map(type, harnesses)} != {str}:
        return False
    if not table.startswith("days/"):
        return all(is_sound(table, row[1:]) for row in rows)
    if len(others) < 2 or not {*map(type, others[0] + others[1])} <= {str, type(None)}:
        return False
    amounts = [0, *filter(None, first + second)]
    are_numbers = {*map(type, first + second)} <= {int, float, type(None)}
    return are_numbers and min(amounts) == 0 and max(amounts) < 1e15 and sum(amounts) >= 0  # NaN


def parsed(data: bytes) -> Any:
    try:
        return first_value(data) if data else None
    except ValueError:
        return None


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
