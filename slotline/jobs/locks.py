"""A job's lock, which the process that runs it holds."""

import os

from slotline.system import cache, disk


def open_lock(name: str) -> int:
    try:
        return cache.create(cache.path(name), os.O_RDWR)
    except OSError:
        if not cache.use_spare():
            raise
        return open_lock(name)


def take_lock(name: str) -> int | None:
    """An open, locked file of the cache. None if another has it, and -1 if none can be written."""
    try:
        lock = open_lock(name)
    except OSError:
        return -1
    if not disk.try_lock(lock):
        os.close(lock)
        return None
    os.utime(cache.path(name))  # Renders read from this how long the run has been going.
    return lock
