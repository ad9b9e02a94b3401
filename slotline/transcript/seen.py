"""The replies and calls that a transcript has had, since it may repeat them much later."""

from __future__ import annotations

import os

from slotline.system import cache, paths


class Seen:
    """A set of ids, kept as a file of their digests, in the order in which they first came.

    It is apart from the summary and only ever added to, so a long session's is not written again
    at each render. Two renders that read the same rows write the same bytes to the same place.

    Args:
        length: How much of the file the summary accounts for.
        inherited: Ids that count as seen here too.
    """

    def __init__(self, file: str, length: int, inherited: Seen | None = None) -> None:
        self._file = file
        self._inherited = inherited
        self._old = (cache.read_bytes(file) or b"")[:length] if length else b""
        self._new: dict[bytes, None] = {}
        self.is_whole = len(self._old) == length

    def is_new(self, name: str) -> bool:
        """Whether this is the first time that `name` comes."""
        digest = bytes.fromhex(paths.digest(name))
        if self._has(digest):
            return False
        self._new[digest] = None
        return True

    def _has(self, digest: bytes) -> bool:
        if digest in self._new or digest in self._old:
            return True
        return self._inherited is not None and self._inherited._has(digest)

    def save(self) -> int:
        """Returns the length of the file."""
        added = b"".join(self._new)
        if added:
            try:
                with open(cache.create(self._file, os.O_WRONLY), "wb", buffering=0) as file:
                    file.seek(len(self._old))
                    file.write(added)
            except OSError:
                pass  # The next reader finds the file short, and starts over.
        return len(self._old) + len(added)
