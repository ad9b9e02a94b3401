"""Reads a transcript's new rows into its summary, and caches that with how far it has read."""

from __future__ import annotations

from slotline.system import cache, paths
from slotline.system.quickjson import first_value
from slotline.transcript.summary import Summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from slotline.transcript.dialects import Dialect
    from slotline.transcript.seen import Seen

_BLOCK_BYTES = 1 << 22
# The bytes before the cursor, by which a file that was written anew in place is told.
_LANDMARK_BYTES = 256
# What a row of a known kind raises when it is not of the known shape.
_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)


class Reader:
    """`parent` reads the session of which this file is a subagent's, and may repeat the rows."""

    def __init__(self, path: str, dialect: Dialect, parent: Reader | None = None) -> None:
        self._path = path
        self._dialect = dialect
        self._parent = parent
        self._name = f"transcripts/{paths.digest(path)}.summary"
        self._seen: Seen | None = None
        stamp = cache.stamp(path)
        self.stamp = stamp if stamp and stamp[1] else None  # A FIFO has no size, and would wait.
        self._read_at: tuple[int, int, int] | None  # The file's stamp at the last reading.
        self._offset: int
        self._start_over()
        stored = self.stamp and cache.load(self._name)
        if stored and self.stamp and stored[0][2] == self.stamp[2] and stored[1] <= self.stamp[1]:
            self._read_at, self._offset, self._landmark, self._seen_bytes, fields = stored
            vars(self._summary).update(fields)
            if self._read_at != self.stamp and not self._can_go_on():
                self._start_over()

    @property
    def unread(self) -> int:
        return self.stamp[1] - self._offset if self.stamp and self.stamp != self._read_at else 0

    def seen(self) -> Seen:
        if self._seen is None:
            from slotline.transcript.seen import Seen

            inherited = self._parent.seen() if self._parent else None
            self._seen = Seen(cache.path(f"{self._name}.seen"), self._seen_bytes, inherited)
        return self._seen

    def catch_up(self) -> Summary | None:
        """The summary of all that has been written, or None if the file cannot be read."""
        if self._read_at == self.stamp:
            return self._summary
        try:
            with open(self._path, "rb") as file:
                while self._read_block(file):
                    self._store(file, whole=False)  # So that a long read is never lost.
                self._dialect.finish(self._summary, self._path)
                self._store(file, whole=True)
        except OSError:
            return None
        return self._summary

    def _start_over(self) -> None:
        self._read_at = None
        self._offset = self._seen_bytes = 0
        self._landmark = ""
        self._summary = Summary()
        self._seen = None

    def _can_go_on(self) -> bool:
        try:
            with open(self._path, "rb") as file:
                return self._landmark_in(file) == self._landmark and self.seen().is_whole
        except OSError:
            return False

    def _landmark_in(self, file: BinaryIO) -> str:
        start = file.seek(max(self._offset - _LANDMARK_BYTES, 0))
        return paths.digest(file.read(self._offset - start))

    def _read_block(self, file: BinaryIO) -> bool:
        """The result is whether there may be another."""
        start = file.seek(self._offset)
        self._summary.seen = self.seen()
        for line in file.readlines(_BLOCK_BYTES):
            row = None if line.startswith(self._dialect.noise) else _parsed(line)
            if row is None and not line.endswith(b"\n"):  # It is still being written.
                return False
            self._offset += len(line)
            if isinstance(row, dict):
                try:
                    self._summary.move_to(self._dialect.time_of(row))
                    self._dialect.read(row, self._summary, self.seen())
                except _MISSHAPEN:
                    continue
        return self._offset - start >= _BLOCK_BYTES

    def _store(self, file: BinaryIO, whole: bool) -> None:
        assert self.stamp
        self._read_at = self.stamp if whole else (0, 0, self.stamp[2])
        self._seen_bytes = self.seen().save()
        self._landmark = self._landmark_in(file)
        self.keep()

    def keep(self) -> None:
        """Cache the summary as it stands."""
        cursor = self._read_at, self._offset, self._landmark, self._seen_bytes
        cache.store(self._name, (*cursor, vars(self._summary)))


def _parsed(line: bytes) -> Any:
    try:
        return first_value(line)
    except ValueError:
        return None
