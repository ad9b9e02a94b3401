"""Notices outside changes: edits, atomic replaces, symlink targets, and folders that appear later.

watchfiles only wakes us. What has changed is judged by `stat`, so an event that is lost while the
watch is rebuilt, or a file system that sends none, costs a second and nothing more.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator

_POLL_MS = 1000


def changes(watched: Callable[[], Iterable[str]], stop: threading.Event) -> Iterator[None]:
    """Yields once at the start, and whenever one of the `watched` paths has changed."""
    seen = None
    for _ in _wakings(watched, stop):
        if (stamps := {path: _stamp(path) for path in watched()}) != seen:
            seen = stamps
            yield


def _wakings(watched: Callable[[], Iterable[str]], stop: threading.Event) -> Iterator[None]:
    from watchfiles import watch

    while not stop.is_set():
        yield
        try:
            folders = _folders(paths := [*watched()])
            for events in watch(
                *folders,
                watch_filter=None,
                recursive=False,  # A harness's folder can hold thousands of others.
                debounce=200,
                step=50,  # It wakes that often. At 100, flips in the palette took twice as long.
                stop_event=stop,
                rust_timeout=_POLL_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield
                # Resolving every path again at each quiet second was a third of an idle app's work.
                if [*watched()] != paths or (events and _folders(paths) != folders):
                    break
        except (OSError, RuntimeError):  # A folder has just gone, or no watch is left.
            stop.wait(_POLL_MS / 1000)


def _folders(paths: Iterable[str]) -> dict[str, int]:
    """The nearest folder that exists, to each path and to its target, with its inode."""
    # Not the file itself, whose watch would end with its first atomic replace.
    found = {}
    for path in paths:
        for folder in {path, os.path.realpath(path)}:
            while not os.path.isdir(folder) and folder != os.path.dirname(folder):
                folder = os.path.dirname(folder)
            found[folder] = os.stat(folder).st_ino
    return found


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
