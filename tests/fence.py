"""Refusing every write that a test's own process would make outside the scratch folder.

The programs that a test starts are kept in by its environment instead: see `home` in conftest.py.
"""

import contextlib
import os
import sys
import threading
from os.path import abspath, basename, dirname, join, realpath

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# By Python's audit event: which of its arguments are paths that change.
_THROUGH_LINKS = {"open": (0,), "os.chmod": (0,), "os.truncate": (0,), "os.utime": (0,)}
_CHANGED = {
    **_THROUGH_LINKS,
    **dict.fromkeys(("os.chown", "os.mkdir", "os.remove", "os.rmdir", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.link", "os.symlink"), (1,)),
    "os.rename": (0, 1),
}
_TOOLS_OWN = {"__pycache__", ".hypothesis"}

_fences = []  # The open folders and the refused paths of each `fenced` block, innermost last.
_strays = set()  # Threads that have outlived their block. They may write nowhere.


@contextlib.contextmanager
def fenced(*folders):
    """Yields the list of refused paths, since the code under test may swallow the error."""
    _fences.append((tuple(join(realpath(one), "") for one in folders), refused := []))
    earlier = set(threading.enumerate())
    try:
        yield refused
    finally:
        disown_threads(earlier)
        _fences.pop()


def disown_threads(earlier):
    """From now on, no thread but the `earlier` ones may write, or can fail a test by trying."""
    _strays.update(set(threading.enumerate()) - earlier)


def _is_plainly_inside(path, scratch):
    """Whether it is in `scratch` with no link on the way, which is quicker than resolving it."""
    while path.startswith(scratch) and not os.path.islink(path):
        path = dirname(path)
    return path + os.sep == scratch


def _audit(event, arguments):
    if event not in _CHANGED or (event == "open" and not arguments[2] & _WRITING):
        return
    # Between tests it would find the real home, and later it would fail a test that is not its own.
    if threading.current_thread() in _strays:
        raise PermissionError(13, "The test that started this thread is over", arguments[0])
    if not _fences:
        return
    folders, refused = _fences[-1]
    for path in (arguments[at] for at in _CHANGED[event]):
        if isinstance(path, int):  # A descriptor, which was checked when it was opened.
            continue
        path = abspath(os.fsdecode(path))
        if _is_plainly_inside(path, folders[0]):
            continue
        if path.startswith("/dev/") or path == abspath(os.devnull) or "\0" in path:
            continue
        if event in _THROUGH_LINKS:
            path = realpath(path)
        else:
            path = join(realpath(dirname(path)), basename(path))
        if event == "os.mkdir" and os.path.isdir(path):
            continue
        if not join(path, "").startswith(folders) and _TOOLS_OWN.isdisjoint(path.split(os.sep)):
            refused.append(path)
            raise PermissionError(13, "Outside the test's scratch folder", path)


sys.addaudithook(_audit)
