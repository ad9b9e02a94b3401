"""Locks, ownership and durability of files."""

from __future__ import annotations

import os
import sys
import time

from slotline.system import write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Result = TypeVar("Result")

if sys.platform == "win32":
    import errno
    import msvcrt

    _PATIENCE_S = 2.0
    _LOCK_BYTE, _TURN_BYTE = 0, 1

    def try_lock(descriptor: int) -> bool:
        return _try_in_turn(descriptor, keep=True)

    def is_locked(descriptor: int) -> bool:
        return not _try_in_turn(descriptor, keep=False)

    def _try_in_turn(descriptor: int, keep: bool) -> bool:
        """Testing a lock here means taking it. Each tries in turn, so that none meets a test."""
        deadline = time.monotonic() + _PATIENCE_S
        while not _lock(descriptor, _TURN_BYTE, msvcrt.LK_NBLCK) and time.monotonic() < deadline:
            time.sleep(0.001)
        taken = _lock(descriptor, _LOCK_BYTE, msvcrt.LK_NBLCK)
        if taken and not keep:
            _lock(descriptor, _LOCK_BYTE, msvcrt.LK_UNLCK)
        _lock(descriptor, _TURN_BYTE, msvcrt.LK_UNLCK)
        return taken

    def _lock(descriptor: int, byte: int, mode: int) -> bool:
        os.lseek(descriptor, byte, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, mode, 1)
        except OSError:
            return False
        return True

    def patiently(path: str, action: Callable[[], Result]) -> Result:
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            try:
                return action()
            except PermissionError:
                if time.monotonic() > deadline:
                    _refuse_if_open(path)  # Windows says "access is denied" of that too.
                    raise
            time.sleep(0.02)

    def await_closed(path: str) -> None:
        patiently(path, lambda: _refuse_if_open(path))

    def _refuse_if_open(path: str) -> None:
        from slotline.system.windows import is_open_elsewhere

        if is_open_elsewhere(path):
            raise PermissionError(errno.ETXTBSY, "another program has it open", path)

    def copy_ownership(source: str, descriptor: int) -> None:
        """A new file inherits its folder's permissions, as the one that it replaces did."""

    def sync_folder(folder: str) -> None:
        """Folders cannot be opened here; NTFS journals the rename."""

else:

    def try_lock(descriptor: int) -> bool:
        """Take the lock on an open file. Closing the file, or dying, releases it."""
        try:
            os.lockf(descriptor, os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def is_locked(descriptor: int) -> bool:
        """Whether another process holds the lock."""
        try:
            os.lockf(descriptor, os.F_TEST, 0)
        except (BlockingIOError, PermissionError):
            return True
        return False

    def patiently(path: str, action: Callable[[], Result]) -> Result:
        """Read or replace `path`. On Windows that is tried again while another has it open."""
        return action()

    def await_closed(path: str) -> None:
        """Raises OSError if another program keeps `path` from being replaced. None can here."""

    def copy_ownership(source: str, descriptor: int) -> None:
        """Give an open file the owner, mode and extended attributes of `source`."""
        wanted, found = os.stat(source), os.fstat(descriptor)
        mode = wanted.st_mode & 0o7777
        try:
            if (wanted.st_uid, wanted.st_gid) != (found.st_uid, found.st_gid):
                os.fchown(descriptor, wanted.st_uid, wanted.st_gid)
        except PermissionError:
            if wanted.st_uid != found.st_uid:
                raise
            # The owner is not in the file's group. Their own gets no more than everyone has.
            mode &= ~0o070 | (mode << 3 & 0o070)
        os.fchmod(descriptor, mode)
        if sys.platform == "linux":
            try:
                for name in os.listxattr(source):
                    os.setxattr(descriptor, name, os.getxattr(source, name))
            except OSError:
                pass  # The file system has none, or the security policy sets its own.

    def sync_folder(folder: str) -> None:
        """Make a rename in `folder` durable."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def lock_within(descriptor: int, seconds: float) -> bool:
    """`try_lock`, again and again for that long."""
    deadline = time.monotonic() + seconds
    while not try_lock(descriptor):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.003)
    return True


def create(file: str, flags: int) -> int:
    """Make `file` and its folders, private to their owner.

    What root makes in someone's folder is given to them, or `sudo slotline` would lock them out.
    """
    made = [file]
    while not os.path.lexists(folder := os.path.dirname(made[-1])) and folder != made[-1]:
        made.append(folder)
    os.makedirs(os.path.dirname(file), 0o700, exist_ok=True)
    descriptor = os.open(file, flags | os.O_CREAT, 0o600)
    if sys.platform != "win32" and os.geteuid() == 0 and (owner := os.stat(folder)).st_uid:
        try:
            for path in made:
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
        except OSError:
            pass  # Such as a network file system, on which root is nobody.
    return descriptor


def is_shared(file: str) -> bool:
    """Whether `file` has a second hard link, or is mounted by itself, as in a container.

    A rename over it would part it from its other name, or be refused.
    """
    mount_point = os.fsencode(file)
    for byte in b"\\ \t\n":  # Linux lists these in octal.
        mount_point = mount_point.replace(bytes([byte]), b"\\%03o" % byte)
    try:
        if os.stat(file).st_nlink > 1:
            return True
        with open("/proc/self/mountinfo", "rb") as mounts:
            return any(line.split(b" ")[4] == mount_point for line in mounts)
    except OSError:
        return False


def overwrite(file: str, data: bytes) -> None:
    """Make `data` the contents of `file` itself, durably."""
    with patiently(file, lambda: open(file, "r+b", buffering=0)) as opened:
        descriptor = opened.fileno()
        # Spaces cover the rest of a longer text, so that the file parses until it is cut to size.
        write_all(descriptor, data.ljust(os.fstat(descriptor).st_size))
        os.ftruncate(descriptor, len(data))
        os.fsync(descriptor)
