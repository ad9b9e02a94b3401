"""Reading whole files of the record. `row` has their format."""

from __future__ import annotations

import os

from slotline.system.quickjson import first_value
from slotline.usage.row import HEADER, is_newer, is_sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAMES = {str, type(None)}


def lines_in(data: bytes) -> list[bytes]:
    """A file's rows, still as text. One of a later format has none."""
    lines = [] if is_newer(data) else data.removeprefix(b"\xef\xbb\xbf").splitlines()
    return [line for line in map(bytes.rstrip, lines) if line and line != HEADER[:-1]]


def rows_of(table: str, lines: list[bytes]) -> list[list[Any]]:
    """Those of the lines that are not damaged."""
    found = parsed(b"[%b]" % b",".join(lines))
    if found is None or len(found) != len(lines):
        found = map(parsed, lines)
    parts = 3 if table.startswith("days/") else 1
    return [
        row
        for row in found
        if type(row) is list and is_sound(table, row[1:]) and type(key := row[0]) is list
        if len(key) >= parts and type(key[0]) is str and _NAMES.issuperset(map(type, key))
    ]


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
