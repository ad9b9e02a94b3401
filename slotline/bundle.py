"""The render path's code, cached in one file.

Finding, opening and checking some thirty small modules was a third of a render. With them in one
file they can stay small, and an install that has no bytecode is not compiled at every render.
"""

import _imp
import builtins
import marshal
import os
import sys
import time

from slotline import __version__, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEY = paths.digest(f"{__file__} {__version__} {sys.hexversion}")
NAME = f"blueprints/code-{_KEY}"  # In the cache.
# The file is a checksum and an index, padded to this size, and then each module's marshalled code.
# Reading all of it would cost more, in fresh memory, than the bundle saves.
INDEX_BYTES = 16384
_RETRY_S = 600  # After the file could not be written.
_FOLDER = os.path.dirname(__file__)

# By module, marshalled: its source file, that file's stamp, and its code's place and sum.
_index: dict[str, bytes] = {}
_descriptor = -1
_stale: list[str] = []  # The modules that the file lacks, or has an old version of.


def start(entry: str) -> None:
    """Load `entry`, and all that it imports now or later, from the file."""
    global _descriptor
    try:
        flags = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
        _descriptor = os.open(f"{paths.cache_folder()}/{NAME}", flags)
        head = os.read(_descriptor, INDEX_BYTES)
        _index.update(_checked(head[8:], head[:8]))
    except (OSError, EOFError, ValueError, TypeError):
        pass
    if not _load(entry):  # There is no file, or it is another release's.
        _stale.append(entry)


def refresh() -> None:
    """Have the file made anew, if it is missing or out of date."""
    if _stale:
        from slotline import cache, system
        from slotline.jobs.job import Job

        failed = cache.stamp(cache.path(f"{NAME}.failed"))
        if not (failed and time.time() - failed[0] / 1e9 < _RETRY_S):
            # In the background: compiling takes longer than Kimi Code allows a whole render.
            Job(NAME, system.module_argv("slotline.bundler"), patience=0).start()


def checksum(data: bytes) -> bytes:
    """Eight bytes, by the hash that Python has built in for its own bytecode."""
    return _imp.source_hash(0, data)


def _checked(data: bytes, expected: bytes) -> "Any":
    # Damaged code may well load, and then do anything at all.
    if checksum(data) != expected:
        raise ValueError
    return marshal.loads(data)


def _load(name: str) -> "Any":
    """The module, from the file if it is there and current. None leaves it to Python."""
    if name in sys.modules or name not in _index:
        return sys.modules.get(name)
    parent_name, _, own_name = name.rpartition(".")
    parent = _load(parent_name)
    try:
        file, stamp, offset, length, check = marshal.loads(_index[name])
        status = os.stat(source := f"{_FOLDER}/{file}")
        if parent is None or (status.st_mtime_ns, status.st_size) != stamp:
            raise ValueError
        code = _checked(_read_at(_descriptor, length, offset), check)
    except (OSError, EOFError, ValueError, TypeError):
        _stale.append(name)
        return None
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(__file__=source, __builtins__=_BUILTINS)
    if file.endswith("__init__.py"):
        module.__path__ = [source[: -len("/__init__.py")]]
    exec(code, vars(module))
    setattr(parent, own_name, module)
    return module


def _import(
    name: str, scope: "Any" = None, local: "Any" = None, members: "Any" = (), level: int = 0
) -> "Any":
    """`__import__`, as the bundled modules alone see it. Python's own costs as much again."""
    module = sys.modules.get(name) or _load(name)
    found = module and (members or "." not in name)  # `import a.b` gives `a`.
    for member in members or ():
        found = found and (member in module.__dict__ or _load(f"{name}.{member}"))
    return module if found else __import__(name, scope, local, members, level)


def _seek_and_read(descriptor: int, length: int, offset: int) -> bytes:
    os.lseek(descriptor, offset, os.SEEK_SET)
    return os.read(descriptor, length)


_read_at = getattr(os, "pread", _seek_and_read)  # Windows has no pread.
_BUILTINS = {**vars(builtins), "__import__": _import}
