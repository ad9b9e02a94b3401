"""Private files that may vanish at any time: quick to read, bounded, and never an error."""

from __future__ import annotations

import _imp
import marshal
import os
import sys
import time

from slotline import __version__
from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Any, TypeVar

    Value = TypeVar("Value")

# marshal's format and the shape of our values both belong to one release.
KEY = f"{__version__} {sys.hexversion}".encode()
_HEADER = 20  # The body's length, its checksum, and `_FORMAT`.
_FORMAT = b"format 2"  # A file that lacks it is from before prompts were kept out of the cache.
_FOLDERS = ("sessions", "jobs", "transcripts", "blueprints", "bars", "slots", "quotas", "live")
MOST_FILES = 600
MOST_AGE_S = 7 * 86400
# Opening a FIFO would otherwise wait for its other end.
_FLAGS = getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


_in_use: dict[str, str] = {}  # By home folder, so that the disk is asked once.


def path(name: str) -> str:
    home = paths.home()
    if home not in _in_use:
        _in_use[home] = paths.cache_folder()
    return f"{_in_use[home]}/{name}"


def use_spare() -> bool:
    """Move to the spare folder, after a write has failed. False if that is no help."""
    spare = paths.spare_cache_folder()
    if path("").startswith(spare):
        return False
    try:
        os.close(create(f"{spare}/.keep"))
    except OSError:
        return False
    _in_use[paths.home()] = spare
    return True


def read_bytes(file: str, most: int = 16 << 20) -> bytes | None:
    """A regular file's bytes. None if it cannot be read, or has more than `most`."""
    try:
        descriptor = os.open(file, os.O_RDONLY | _FLAGS)
    except (OSError, ValueError):
        return None
    try:
        status = os.fstat(descriptor)
        regular = status.st_mode & 0o170000 == 0o100000
        return os.read(descriptor, status.st_size) if regular and status.st_size <= most else None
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
    """Open `file` for its owner alone, making it and its folders as needed."""
    if not flags & os.O_EXCL:
        try:
            return os.open(file, flags | _FLAGS)
        except FileNotFoundError:
            pass
    from slotline.system import disk

    return disk.create(file, flags | _FLAGS)


def write_bytes(file: str, data: bytes) -> bool:
    """Replace a file of our own, whole or not at all. The result is whether that was done."""
    from slotline.system import disk

    temporary = f"{file}.{os.urandom(4).hex()}.tmp"
    try:
        write_in_place(temporary, data)
        disk.patiently(file, lambda: os.replace(temporary, file))
    except OSError:
        remove(temporary)
        if file.startswith(paths.folder("cache")):
            use_spare()
        return False
    return True


def write_in_place(file: str, data: bytes) -> None:
    descriptor = create(file, os.O_WRONLY)
    try:
        if os.write(descriptor, data) < len(data):
            raise OSError(28, "No space left on device")
    finally:
        os.close(descriptor)


def remove(file: str) -> None:
    try:
        os.unlink(file)
    except OSError:
        pass


def load(name: str, secret: str = "") -> Any:
    for _ in range(2):  # The first reading may have met a write.
        data = read_bytes(path(name))
        if data is None:
            break
        header, body = data[:_HEADER], data[_HEADER : _HEADER + int.from_bytes(data[:4])]
        if header == _header(body) or header == _header(body := _masked(body, header, secret)):
            return marshal.loads(body)
    return None


def store(name: str, value: Any, secret: str = "") -> None:
    """`secret` is text that `value` may repeat. Only someone who has it can load the value."""
    # In place, under a checksum. Renaming over a file makes ext4 flush it: a tenth of a render.
    header = _header(body := marshal.dumps(value))
    try:
        write_in_place(path(name), header + _masked(body, header, secret))
    except OSError:
        if use_spare():
            store(name, value, secret)


def remembered(
    name: str, key: Any, make: Callable[[], Value], holds: Callable[[Value], object] | None = None
) -> Value:
    """What `make` gave for this `key`, if it still `holds`. A None is not remembered."""
    stored: tuple[Any, Value] | None = load(name)
    if stored and stored[0] == key and (holds is None or holds(stored[1])):
        return stored[1]
    if (value := make()) is not None:
        store(name, (key, value))
    return value


def is_outdated(file: str) -> bool:
    """Whether `store` wrote it in an earlier format. An empty file, such as a lock, never is."""
    return bool((data := read_bytes(file)) and not data[:_HEADER].endswith(_FORMAT))


def _header(body: bytes) -> bytes:
    return len(body).to_bytes(4) + _imp.source_hash(0, KEY + body) + _FORMAT


def _masked(body: bytes, header: bytes, secret: str) -> bytes:
    """`body` XORed with hashes of the secret, which a second call undoes."""
    if not secret:
        return body
    seed, size = _imp.source_hash(0, header + secret.encode("utf-8", "replace")), len(body)
    mask = b"".join([_imp.source_hash(at, seed) for at in range(0, size, 8)])
    return (int.from_bytes(body) ^ int.from_bytes(mask[:size])).to_bytes(size)


def newest_first(folder: str) -> list[tuple[float, str]]:
    """The time and cache name of each file in one of the cache's folders."""
    names = names_in(folder)
    stamps = ((stamp(path(f"{folder}/{name}")), f"{folder}/{name}") for name in names)
    return sorted(((found[0] / 1e9, name) for found, name in stamps if found), reverse=True)


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(path(folder))
    except OSError:
        return []


def why_unwritable() -> OSError | None:
    """What keeps the usual folder from being written. If nothing does, the spare is given up."""
    for folder in _FOLDERS:
        probe = f"{paths.folder('cache')}/{folder}/probe.{os.getpid()}"
        try:
            write_in_place(probe, bytes(1 << 19))  # As large as the largest file that is kept.
        except OSError as cause:
            return cause
        finally:
            remove(probe)
    import shutil

    shutil.rmtree(paths.spare_cache_folder(), ignore_errors=True)
    _in_use.clear()
    return None


def prune(in_use: Callable[[], Container[str]]) -> None:
    """Drop what is old or too many, but no name `in_use`. It runs when a session is first seen."""
    if path("").startswith(paths.spare_cache_folder()):
        why_unwritable()
    # Looking at a busy week's files takes longer than a render, so a day's first session does it.
    last, now = stamp(mark := path("pruned")), time.time()
    if last and abs(now - last[0] / 1e9) < 86400 and len(names_in("sessions")) <= MOST_FILES:
        return
    write_bytes(mark, b"")
    oldest, spared = now - MOST_AGE_S, in_use()
    for folder in _FOLDERS:
        # Those in use count first, so that the folder still ends within its bound.
        files = sorted(newest_first(folder), key=lambda file: file[1] not in spared)
        for index, (changed, name) in enumerate(files):
            if (index >= MOST_FILES or changed < oldest) and name not in spared:
                remove(path(name))
