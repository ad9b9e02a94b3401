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

from slotline import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEY = _imp.source_hash(0, ascii((__file__, __version__, sys.hexversion)).encode()).hex()
NAME = f"blueprints/code-{_KEY}"  # In the cache.
# The file is the length and the checksum of an index, the index, and then packs of modules' code.
# Reading all of it would cost more, in fresh memory, than the bundle saves.
_HEADER_BYTES = 11
_RETRY_S = 600  # After the file could not be written.
_FOLDER = __file__[: -len("bundle.py")]
# The spare cache and the usual one, below the home folder.
_CACHES = {
    "linux": (".local/state/slotline/spare-cache", ".cache/slotline"),
    "darwin": ("Library/Application Support/slotline/spare-cache", "Library/Caches/slotline"),
    "win32": ("AppData/Local/slotline/spare-cache", "AppData/Local/slotline/Cache"),
}
_DAMAGE = (OSError, EOFError, ValueError, TypeError)

# By module: its pack's offset after the index, its length and its checksum.
_index: "dict[str, tuple[int, int, bytes]]" = {}
# By module, from the packs read so far: its source file, any `stamp` that must match, its code.
_unpacked: "dict[str, tuple[str, object, Any]]" = {}
_libraries: dict[str, str] = {}  # Where the compiled modules are that a render may import.
_descriptor = _packs_start = -1
_stale: list[str] = []  # The modules that the file lacks, or has an old version of.
_modules, _Module = sys.modules, type(sys)


def start(entry: str) -> None:
    """Load `entry`, and all that it imports now or later, from the file."""
    global _descriptor, _packs_start, _index, _libraries
    try:
        flags = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
        _descriptor = os.open(f"{cache_folder()}/{NAME}", flags)
        header = os.read(_descriptor, _HEADER_BYTES)
        length = int.from_bytes(header[:3])
        install, index, _libraries = _read(_HEADER_BYTES, length, header[3:])
        if install in (None, stamp(_FOLDER)):
            _index, _packs_start = index, _HEADER_BYTES + length
    except _DAMAGE:
        pass
    if not _load(entry):  # There is no file, or it is another release's.
        _stale.append(entry)


def refresh() -> None:
    """Have the file made anew, if it is missing or out of date."""
    if _stale:
        from slotline import system
        from slotline.jobs.job import Job
        from slotline.system import cache

        failed = cache.stamp(cache.path(f"{NAME}.failed"))
        if not (failed and time.time() - failed[0] / 1e9 < _RETRY_S):
            # In the background: compiling takes longer than Kimi Code allows a whole render.
            Job(NAME, system.module_argv("slotline.bundler"), patience=0).start()


def header_of(index: bytes) -> bytes:
    return len(index).to_bytes(3) + checksum(index)


def checksum(data: bytes) -> bytes:
    """Eight bytes, by the hash that Python has built in for its own bytecode."""
    return _imp.source_hash(0, data)


def stamp(path: str) -> tuple[int, ...]:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def cache_folder(platform: str = sys.platform) -> str:
    """As `paths.cache_folder`, which costs too much to load for this. A test compares the two."""
    home = os.path.expanduser("~")
    spare, usual = _CACHES.get(platform, _CACHES["linux"])
    return f"{home}/{spare if os.access(f'{home}/{spare}', os.F_OK) else usual}"


def _read(offset: int, length: int, expected: bytes) -> "Any":
    data = _read_at(_descriptor, length, offset)
    if checksum(data) != expected:  # Damaged code may well load, and then do anything at all.
        raise ValueError
    return marshal.loads(data)


def _load(name: str) -> "Any":
    """The module, from the file if it is there and current. None leaves it to Python."""
    if name not in _index:
        return _load_library(name) if name in _libraries else None
    parent_name, _, own_name = name.rpartition(".")
    parent = _modules.get(parent_name) or _load(parent_name)
    if name in _modules:  # Its package has imported it.
        return _modules[name]
    try:
        if name not in _unpacked:
            offset, length, check = _index[name]
            _unpacked.update(_read(_packs_start + offset, length, check))
        source, expected, code = _unpacked.pop(name)  # Its memory then serves the next pack.
        if parent is None or (expected and stamp(source) != expected):
            raise ValueError
    except _DAMAGE:
        _stale.append(name)
        return None
    module = _modules[name] = _Module(name)
    scope = module.__dict__
    scope["__file__"], scope["__builtins__"] = source, _BUILTINS
    exec(code, scope)
    setattr(parent, own_name, module)
    return module


def _load_library(name: str) -> "Any":
    """Python's search for it takes longer than loading it does."""
    namespace: Any = type(sys.implementation)  # SimpleNamespace, without importing `types`.
    try:
        module = _imp.create_dynamic(namespace(name=name, origin=_libraries[name]))
        _imp.exec_dynamic(module)
    except ImportError:  # That Python has been moved.
        return None
    sys.modules[name] = module
    return module


def _import(
    name: str, scope: "Any" = None, local: "Any" = None, members: "Any" = (), level: int = 0
) -> "Any":
    """`__import__`, as the bundled modules alone see it. Python's own costs as much again."""
    module = _modules.get(name) or _load(name)
    if module and members:
        if "__path__" not in module.__dict__:
            return module
        for member in members:  # Those of a package may be modules.
            if member not in module.__dict__ and not _load(f"{name}.{member}"):
                break
        else:
            return module
    elif module and "." not in name:  # `import a.b` gives `a`.
        return module
    return __import__(name, scope, local, members, level)


def _seek_and_read(descriptor: int, length: int, offset: int) -> bytes:
    os.lseek(descriptor, offset, os.SEEK_SET)
    return os.read(descriptor, length)


_read_at = getattr(os, "pread", _seek_and_read)  # Windows has no pread.
_BUILTINS = {**vars(builtins), "__import__": _import, "__record__": type("Record", (), {})}
