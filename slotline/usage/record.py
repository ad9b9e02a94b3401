"""The record of spending: where its files are, and the one entry of a file that a render needs.

A file's first line has the format. Each other is an entry: a JSON list of a key, dollars and
tokens. It is padded, and so can be written in place, since a rename would make ext4 flush the file.
An entry that has outgrown its line, or is damaged, goes on in a new line at the end.

In `days/DATE` the key is the harness, the project and the model, and the dollars and tokens are
amounts. In `sessions/NAME` it is the session, and they are the `runs` of its two totals.
"""

from __future__ import annotations

import os
import sys
import time

from slotline.system import cache, paths
from slotline.system.quickjson import encoded, first_value, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

VERSION = 2
HEADER = b'{"version": %d}\n' % VERSION
RECENT = "sessions/recent"
PADDING = b" " * 32
_LOCK_PATIENCE_S = 2


class Entry:
    """The last entry that has `key` in the file of that `name`. A writer must hold the lock.

    Attributes:
        exists: Whether it was there and undamaged. If not, `usd` and `tokens` are None.
    """

    def __init__(self, name: str, key: Sequence[str | None]) -> None:
        self._file, self._key = file_of(name), key
        data = self._data = cache.read_bytes(self._file) or b""
        self._size = len(data)
        self._start = data.rfind(b"\n[%b, " % encoded(key)) + 1
        self._room = 0
        self.exists = False
        self.usd: Any = None
        self.tokens: Any = None
        if self._start:
            line = data[self._start : data.find(b"\n", self._start) + 1 or None].rstrip(b"\n")
            try:
                [(_, usd, tokens)] = first_value(b"[%b]" % line)
            except ValueError:
                return
            is_sound = is_amount if name.startswith("days/") else are_runs
            if is_sound(usd) and is_sound(tokens):
                self.exists, self.usd, self.tokens, self._room = True, usd, tokens, len(line)

    def write(self, usd: Any, tokens: Any) -> None:
        """Raises OSError, and then leaves the file as it was."""
        line = encoded([self._key, usd, tokens])
        if not self._overwrite(line):
            self._append(line)

    def add(self, usd: float | None, tokens: float | None) -> None:
        """To a day's entry. Its readers add up all the lines that have one key."""
        usd_sum = self.usd if usd is None else usd + (self.usd or 0)
        tokens_sum = self.tokens if tokens is None else tokens + (self.tokens or 0)
        if not self._overwrite(encoded([self._key, usd_sum, tokens_sum])):
            self._append(encoded([self._key, usd, tokens]))

    def _overwrite(self, line: bytes) -> bool:
        """False if there is no room for it."""
        if fits := len(line) <= self._room:
            self._write_at(self._start, line.ljust(self._room))
        return fits

    def _append(self, line: bytes) -> None:
        before = b"" if self._data.endswith(b"\n") else b"\n" if self._data else HEADER
        self._write_at(self._size, before + line + PADDING + b"\n")
        self._start, self._room = self._size + len(before), len(line + PADDING)
        self._size = self._start + self._room + 1

    def _write_at(self, start: int, text: bytes) -> None:
        if version_of(self._data) > VERSION:
            raise OSError(f"{self._file} is of a later format")
        descriptor = cache.create(self._file, os.O_WRONLY)
        try:
            if os.lseek(descriptor, 0, os.SEEK_END) != self._size:
                raise OSError(f"{self._file} could not be read")
            os.lseek(descriptor, start, os.SEEK_SET)
            if os.write(descriptor, text) < len(text):
                os.ftruncate(descriptor, self._size)
                raise OSError(28, "No space left on device")
        finally:
            os.close(descriptor)


def version_of(data: bytes) -> int:
    """The format that a file names, or 0. One of a later format is neither counted nor written."""
    if data.startswith(HEADER):
        return VERSION
    try:
        return int(first_value(data)["version"]) if data else 0
    except (ValueError, TypeError, KeyError, OverflowError):
        return 0


def is_amount(value: Any) -> bool:
    return value is None or is_number(value)


def are_runs(value: Any) -> bool:
    try:
        for total, seconds, at in value:
            if not (is_number(total) and is_number(seconds) and is_number(at)):
                return False
    except (TypeError, ValueError):
        return False
    return type(value) is list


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


def file_of(name: str) -> str:
    return f"{folder()}/{name}.jsonl"


def format_1_folder() -> str:
    return f"{paths.folder('state')}/spending"


def day_of(instant: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(instant))
