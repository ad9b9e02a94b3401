"""Notices outside changes: edits, atomic replaces, symlink targets, and folders that appear later.

watchfiles only wakes us. What has changed is judged by `stat`, so an event that is lost while the
watch is rebuilt, or a file system that sends none, costs a second and nothing more.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable

_LOOK_ANYWAY_MS = 1000

_Stamp = tuple[int, ...] | None


class Watcher(threading.Thread):
    """Calls `changed`, from its own thread: once at the start, and whenever one of `paths` has."""

    def __init__(self, paths: Callable[[], Iterable[str]], changed: Callable[[], object]) -> None:
        super().__init__(name="watcher", daemon=True)
        self._paths = paths
        self._changed = changed
        self._stamps: dict[str, _Stamp] | None = None
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join(2)  # The interpreter must not end around a thread that is in Rust.

    def run(self) -> None:
        while not self._stopping.is_set():
            self._compare()
            try:
                self._follow(self._folders())
            except (OSError, RuntimeError):  # A folder has just gone, or no watch is left.
                self._stopping.wait(_LOOK_ANYWAY_MS / 1000)

    def _follow(self, folders: dict[str, int]) -> None:
        from watchfiles import watch

        for _ in watch(
            *folders,
            watch_filter=None,
            recursive=False,  # A harness's folder can hold thousands of others.
            debounce=200,
            step=25,
            stop_event=self._stopping,
            rust_timeout=_LOOK_ANYWAY_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            self._compare()
            if self._folders() != folders:
                return

    def _compare(self) -> None:
        stamps = {path: _stamp(path) for path in self._paths()}
        if stamps != self._stamps:
            self._stamps = stamps
            self._changed()

    def _folders(self) -> dict[str, int]:
        """The nearest folder that exists, to each path and to its target, with its inode."""
        # Not the file itself, whose watch would end with its first atomic replace.
        found = {}
        for path in self._paths():
            for folder in {path, os.path.realpath(path)}:
                while not os.path.isdir(folder) and folder != os.path.dirname(folder):
                    folder = os.path.dirname(folder)
                found[folder] = os.stat(folder).st_ino
        return found


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
