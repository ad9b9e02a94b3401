"""Private files that may vanish at any time: quick to read, bounded, and never an error."""

from __future__ import annotations

import marshal
import os
import sys
import time

from slotline import __version__, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# marshal's format and the shape of our values both belong to one release.
KEY = f"{__version__} {sys.hexversion}".encode()
_HEADER = 20
MOST_FILES = 600
MOST_AGE_S = 7 * 86400
_BINARY = getattr(os, "O_BINARY", 0)


def path(name: str) -> str:
    return f"{paths.folder('cache')}/{name}"


def read_bytes(file: str) -> bytes | None:
    """A small file's bytes, or None. `open()` would build three objects on the way."""
    try:
        descriptor = os.open(file, os.O_RDONLY | _BINARY)
    except (OSError, ValueError):
        return None
    try:
        return os.read(descriptor, os.fstat(descriptor).st_size)
    except OSError:
        return None
    finally:
        os.close(descriptor)


def stamp(file: str) -> tuple[int, int, int] | None:
    """The file's time, size and inode, or None if it is missing."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def create(file: str, flags: int = os.O_WRONLY | os.O_TRUNC) -> int:
    """Open `file` for us alone, making it and its folders as needed."""
    flags |= os.O_CREAT | _BINARY
    try:
        return os.open(file, flags, 0o600)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(file), 0o700, exist_ok=True)
        return os.open(file, flags, 0o600)


def write_bytes(file: str, data: bytes) -> None:
    temporary = f"{file}.{os.urandom(4).hex()}.tmp"
    try:
        descriptor = create(temporary)
        try:
            written = os.write(descriptor, data)
        finally:
            os.close(descriptor)
        if written < len(data):
            raise OSError("the disk is full")
        os.replace(temporary, file)
    except OSError:
        remove(temporary)


def remove(file: str) -> None:
    try:
        os.unlink(file)
    except OSError:
        pass


def load(name: str) -> Any:
    for _ in range(2):  # The first reading may have met a write.
        data = read_bytes(path(name))
        if data is None:
            break
        body = data[_HEADER : _HEADER + int.from_bytes(data[:4])]
        if data[:_HEADER] == _header(body):
            return marshal.loads(body)
    return None


def store(name: str, value: Any) -> None:
    # In place, under a checksum. Renaming over a file makes ext4 flush it: a tenth of a render.
    body = marshal.dumps(value)
    try:
        descriptor = create(path(name), os.O_WRONLY)
        try:
            os.write(descriptor, _header(body) + body)
        finally:
            os.close(descriptor)
    except OSError:
        pass


def _header(body: bytes) -> bytes:
    return len(body).to_bytes(4) + paths.digest(KEY + body).encode()


def newest_first(folder: str) -> list[tuple[float, str]]:
    """The time and cache name of each file in one of the cache's folders."""
    try:
        names = os.listdir(path(folder))
    except OSError:
        return []
    stamps = ((stamp(path(f"{folder}/{name}")), f"{folder}/{name}") for name in names)
    return sorted(((found[0] / 1e9, name) for found, name in stamps if found), reverse=True)


def prune() -> None:
    """Drop what is old or too many. It runs when a session is first seen."""
    oldest = time.time() - MOST_AGE_S
    for folder in ("sessions", "jobs", "transcripts", "blueprints"):
        for index, (changed, name) in enumerate(newest_first(folder)):
            if index >= MOST_FILES or changed < oldest:
                remove(path(name))
