"""Locks, ownership and durability of files."""

from __future__ import annotations

import os
import sys

if sys.platform == "win32":
    import msvcrt

    def try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

    def is_locked(descriptor: int) -> bool:
        if not try_lock(descriptor):
            return True
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        return False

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
