"""Telling a process from a later one with the same id, and finding the one that runs us."""

from __future__ import annotations

import os
import sys

from slotline.system import paths

_SHELLS = ("sh", "ash", "bash", "dash", "fish", "ksh", "zsh")
_ANCESTORS = 6  # Enough for a host, its supervisor and their shells.


class Process:
    """A running process. Its id and `born`, which is in the system's own unit, never come again.

    Windows tells only those two.
    """

    def __init__(
        self,
        pid: int,
        born: int,
        name: str = "",
        parent: int = 0,
        group: int = 0,
        has_terminal: bool = False,
    ) -> None:
        self.pid, self.born, self.name = pid, born, name
        self.parent, self.group, self.has_terminal = parent, group, has_terminal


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
    name = head.partition(b"(")[2].decode("utf-8", "replace")
    return Process(pid, int(fields[19]), name, int(fields[1]), int(fields[2]), fields[4] != b"0")


def is_still(pid: int, born: int) -> bool:
    """A quick check for every render. Without /proc, a reused id passes it."""
    if sys.platform == "linux":
        return (process := describe(pid)) is not None and process.born == born
    from slotline.system.liveness import is_alive

    return is_alive(pid)


def program_above() -> Process | None:
    """The nearest ancestor that is on a terminal and is no shell. None if a person has run us."""
    if sys.platform == "win32":
        return None
    pid, group = os.getppid(), os.getpgrp()
    for _ in range(_ANCESTORS):
        if not (process := describe(pid)):
            break
        if process.has_terminal and process.name not in _SHELLS:
            return process
        if process.has_terminal and process.group != group:
            break  # Only an interactive shell gives each command a group of its own.
        pid, group = process.parent, process.group
    return None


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
