"""The harness's terminal."""

from __future__ import annotations

import os

from slotline.system import WINDOWS


def terminal_size() -> os.terminal_size | None:
    """The size of the harness's terminal. None of our own streams is attached to it."""
    if size := _size_of("CONOUT$" if WINDOWS else "/dev/tty"):
        return size
    # Some harnesses start us in a new session. On Linux their own stdout can still be found,
    # beyond the shell that is between us.
    pid = os.getppid()
    try:
        for _ in range(3):
            if os.readlink(stream := f"/proc/{pid}/fd/1").startswith("/dev/pts/"):
                return _size_of(stream)
            with open(f"/proc/{pid}/stat", "rb") as file:
                pid = int(file.read().rpartition(b")")[2].split()[1])
    except OSError:
        pass
    return None


def _size_of(device: str) -> os.terminal_size | None:
    try:
        descriptor = os.open(device, os.O_RDWR | getattr(os, "O_NOCTTY", 0))
        try:
            size = os.get_terminal_size(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        return None
    return size if size.columns > 0 else None
