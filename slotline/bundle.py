"""The render path's code, cached in one file.

Finding, opening and checking some thirty small modules was a third of a render. With them in one
file they can stay small, and an install that has no bytecode is not compiled at every render.
"""

import builtins
import marshal
import os
import sys

from slotline import __version__, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEY = paths.digest(f"{__file__} {__version__} {sys.hexversion}")
FILE = f"{paths.folder('cache')}/blueprints/code-{_KEY}"
# The file is an index, padded to this size, and then each module's marshalled code. Reading all of
# it would cost more, in fresh memory, than the bundle saves.
INDEX_BYTES = 16384


class Bundle:
    """Loads `entry`, and all that it imports, from the cache.

    A module whose source has changed is left to Python.
    """

    def __init__(self, entry: str) -> None:
        self._folder = os.path.dirname(__file__)
        # By module: its source file, that file's stamp, and its code's offset and length.
        self._index: dict[str, tuple[str, Any, int, int]] = {}
        try:
            self._descriptor = os.open(FILE, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            self._index = marshal.loads(os.read(self._descriptor, INDEX_BYTES))
        except (OSError, EOFError, ValueError, TypeError):
            pass
        self._current = entry in self._index  # Another release's may have other modules.
        self._builtins = {**vars(builtins), "__import__": self._import}
        self.load(entry)

    def load(self, name: str) -> "Any":
        """The module, from the file if it is there and current. None leaves it to Python."""
        if name in sys.modules or name not in self._index:
            return sys.modules.get(name)
        parent_name, _, own_name = name.rpartition(".")
        parent = self.load(parent_name)
        file, stamp, offset, length = self._index[name]
        source = f"{self._folder}/{file}"
        try:
            status = os.stat(source)
            if parent is None or (status.st_mtime_ns, status.st_size) != stamp:
                raise ValueError
            os.lseek(self._descriptor, offset, os.SEEK_SET)
            code = marshal.loads(os.read(self._descriptor, length))
        except (OSError, EOFError, ValueError, TypeError):
            self._current = False
            return None
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(__file__=source, __builtins__=self._builtins)
        if file.endswith("__init__.py"):
            module.__path__ = [source[: -len("/__init__.py")]]
        exec(code, vars(module))
        setattr(parent, own_name, module)
        return module

    def _import(
        self,
        name: str,
        scope: "Any" = None,
        local: "Any" = None,
        members: "Any" = (),
        level: int = 0,
    ) -> "Any":
        """`__import__`, as the bundled modules alone see it. Python's own costs as much again."""
        module = sys.modules.get(name) or self.load(name)
        found = module and members
        for member in members or ():
            found = found and (member in module.__dict__ or self.load(f"{name}.{member}"))
        return module if found else __import__(name, scope, local, members, level)

    def refresh(self) -> None:
        """Have the file made anew, if it is missing or out of date and can be written."""
        if not self._current and os.access(os.path.dirname(FILE), os.W_OK):
            from slotline import system
            from slotline.jobs.job import Job

            # In the background: compiling takes longer than Kimi Code allows a whole render.
            Job(FILE, system.module_argv("slotline.bundler"), patience=0).start()
