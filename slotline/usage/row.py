"""One row of the record of spending, which is all that a render parses and writes of a file.

A file's first line has the format. Each other is a row: a JSON list of a key and two values. It is
padded, and so can be written in place, since a rename would make ext4 flush the file. A row that
has outgrown its line, or is damaged, goes on in a new line at the end.

In `days/DATE` the key is the harness, the project and the model, and the values are dollars and
tokens. In `sessions/NAME` it is the session, and they are the runs of those two totals.
"""

from __future__ import annotations

import os
import sys
import time

from slotline.system import cache, paths
from slotline.system.quickjson import first_value, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

VERSION = 2
HEADER = b'{"version": %d}\n' % VERSION
RECENT = "sessions/recent"
PADDING = b" " * 32
_LOCK_PATIENCE_S = 2


class Row:
    """The last row of a table that has `key`. Whoever writes it must hold the record's lock.

    Attributes:
        values: None if there is no such row, or it is damaged.
        data: The whole file, as it was read.
    """

    def __init__(self, table: str, key: Sequence[str | None]) -> None:
        from _json import encode_basestring_ascii as quoted  # `json` itself would import `re`.

        self._file = file_of(table)
        data = self.data = cache.read_bytes(self._file) or b""
        self._size = len(data)
        self._key = f"[[{', '.join([quoted(one) if one else 'null' for one in key])}], ".encode()
        self._start = data.rfind(b"\n" + self._key) + 1
        self._room = 0
        self.values: list[Any] | None = None
        if self._start:
            line = data[self._start : data.find(b"\n", self._start) + 1 or None].rstrip(b"\n")
            try:
                values = first_value(line)[1:]
            except ValueError:
                return
            if is_sound(table, values):
                self.values, self._room = values, len(line)

    def write(self, values: list[Any], in_new_line: list[Any] | None = None) -> None:
        """Raises OSError, and then leaves the file as it was."""
        start, size, data = self._start, self._size, self.data
        text = self._line(values).ljust(self._room)
        if not data.startswith(HEADER) and is_newer(data):
            raise OSError(f"{self._file} is of a later format")
        if len(text) > self._room:
            before = b"" if data.endswith(b"\n") else b"\n" if data else HEADER
            line = self._line(in_new_line or values) + PADDING
            start, text = size, before + line + b"\n"
            self._start, self._room, self._size = size + len(before), len(line), size + len(text)
        descriptor = cache.create(self._file, os.O_WRONLY)
        try:
            if os.lseek(descriptor, 0, os.SEEK_END) != size:
                raise OSError(f"{self._file} could not be read")
            os.lseek(descriptor, start, os.SEEK_SET)
            if os.write(descriptor, text) < len(text):
                os.ftruncate(descriptor, size)
                raise OSError(28, "No space left on device")
        finally:
            os.close(descriptor)

    def add(self, usd: float | None, tokens: float | None) -> None:
        """To a day's row. Its readers add up all the lines that have one key."""
        old_usd, old_tokens = self.values or (None, None)
        usd_sum = old_usd if usd is None else usd + (old_usd or 0)
        tokens_sum = old_tokens if tokens is None else tokens + (old_tokens or 0)
        self.write([usd_sum, tokens_sum], in_new_line=[usd, tokens])

    def _line(self, values: list[Any]) -> bytes:
        # Python writes finite numbers, and lists of them, as JSON does.
        return self._key + repr(values)[1:].replace("None", "null").encode()


def is_newer(data: bytes) -> bool:
    """Whether a later release wrote the file. It is then neither counted nor written."""
    try:
        return bool(data and first_value(data)["version"] > VERSION)
    except (ValueError, TypeError, KeyError):
        return False


def is_sound(table: str, values: list[Any]) -> bool:
    try:
        first, second = values
        if table.startswith("days/"):
            return (first is None or is_number(first)) and (second is None or is_number(second))
        for total, seconds, when in first + second:
            if not (is_number(total) and is_number(seconds) and is_number(when)):
                return False
    except (TypeError, ValueError):
        return False
    return type(first) is list


def take_lock() -> int:
    """An open file, until whose closing no other process writes the record."""
    lock = cache.create(f"{folder()}/lock", os.O_RDWR)
    if sys.platform != "win32":
        try:
            os.lockf(lock, os.F_TLOCK, 0)  # It is nearly always free.
            return lock
        except OSError:
            pass
    from slotline.system import disk

    if not disk.lock_within(lock, _LOCK_PATIENCE_S):
        os.close(lock)
        raise TimeoutError("another slotline is writing it")
    return lock


def folder() -> str:
    return f"{paths.folder('state')}/spending-{VERSION}"


def file_of(table: str) -> str:
    return f"{folder()}/{table}.jsonl"


def format_1_folder() -> str:
    return f"{paths.folder('state')}/spending"


def day_of(instant: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(instant))
