"""Whether another program's process still exists, and is not a later one with the same id."""

from __future__ import annotations

import os
import sys

from slotline.system import paths


class Process:
    """A process that has not ended. Windows tells only its `pid` and `born`.

    Those two never come again together. `born` is in the system's own unit.
    """

    def __init__(
        self,
        pid: int,
        born: int,
        name: str = "",
        parent: int = 0,
        group: int = 0,
        has_terminal: bool = False,
        is_suspended: bool = False,
    ) -> None:
        self.pid, self.born, self.name = pid, born, name
        self.parent, self.group = parent, group
        self.has_terminal, self.is_suspended = has_terminal, is_suspended


def describe(pid: int, platform: str = sys.platform) -> Process | None:
    """None once it has ended, even if its parent has yet to collect it."""
    if sys.platform == "win32":
        from slotline.system.windows import creation_time

        born = creation_time(pid)
        return None if born is None else Process(pid, born)
    if platform == "darwin":
        from slotline.system.macos import process_fields

        found = process_fields(pid)
        return found and Process(pid, *found)
    head, _, rest = _read(f"/proc/{pid}/stat").rpartition(b") ")
    fields = rest.split(b" ", 20)
    if len(fields) < 20 or fields[0] in b"ZX":
        return None
    state, parent, group, _, terminal = fields[:5]
    name, born = head.partition(b"(")[2].decode("utf-8", "replace"), int(fields[19])
    return Process(pid, born, name, int(parent), int(group), terminal != b"0", state == b"T")


def is_alive(pid: int) -> bool:
    """Whether any process has that id. Unlike `describe`, it needs no ctypes anywhere."""
    if sys.platform == "win32":
        import _winapi  # `os.kill` would end it.

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError as error:
            return isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def is_still(pid: int, born: int) -> bool:
    """A quick check for every render. Without /proc, a reused id passes it."""
    if sys.platform == "linux":
        return (process := describe(pid)) is not None and process.born == born
    return is_alive(pid)


def id_space() -> str:
    """A name for where ids mean what they do here. Containers and machines can share a home."""
    try:
        namespace = os.stat("/proc/self/ns/pid").st_ino
    except OSError:
        return "0"
    return paths.digest(b"%d %s" % (namespace, _read("/proc/sys/kernel/random/boot_id")))


def _read(file: str) -> bytes:
    """`cache.read_bytes` goes by a file's size, which is 0 for these."""
    try:
        descriptor = os.open(file, os.O_RDONLY)
        try:
            return os.read(descriptor, 1024)
        finally:
            os.close(descriptor)
    except OSError:
        return b""
