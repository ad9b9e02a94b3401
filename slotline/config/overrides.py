"""The tables that arrange the bar: the shared one, and those of a harness, profile or project."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.config import folders
from slotline.config.folders import FolderTable
from slotline.config.keys import ARRANGEMENT, ROOT
from slotline.config.model import Arrangement
from slotline.config.reader import Reader
from slotline.formats.document import Path
from slotline.system import paths
from slotline.system.errors import ConfigError
from slotline.text.suggest import unknown

UNSET = Arrangement(**{name: key.default for name, key in ARRANGEMENT.items()})
KINDS = ("harness", *folders.KINDS)  # Of table, weakest first.


def noun_of(key: str) -> str:
    """What a key of these tables is called in a sentence."""
    return {"icons": "icon set", "top": "top line"}.get(key, key.replace("_", " "))


class Target(NamedTuple):
    """The table that an edit goes to: the last folder's, else the harness's, else the shared one.

    What that table does not set comes from those before it.
    """

    harness: str | None = None
    folders: tuple[FolderTable, ...] = ()

    @property
    def weaker(self) -> Target:
        return Target(self.harness, self.folders[:-1]) if self.folders else Target()

    @property
    def title(self) -> str:
        """Whose table it is, to follow "for"."""
        if self.folders:
            return "the {} {}".format(*self.folders[-1])
        return harnesses.get(self.harness).title if self.harness else "every harness"


class Overrides:
    """What each table sets, by its path in the file. A value that is wrong is None."""

    def __init__(self, read: Reader, root: dict[str, Any]) -> None:
        self._read = read
        self._tables: dict[Path, dict[str, Any]] = {(): self._settings((), root)}
        self.folders: dict[FolderTable, set[str]] = {}  # With the spellings of each one's folder.
        self._harnesses: dict[str, str] = {}  # The name of each one's table, by its id.
        for kind in KINDS:
            tables = read.table((kind,), root.get(kind))
            if kind == "harness":
                self._harnesses = read.spellings((kind,), tables, self._harness_id)
                names = [*self._harnesses.values()]
            else:
                names = [name for name in tables if self._is_folder((kind, name))]
                self.folders |= {(kind, name): folders.spellings(name) for name in names}
            for path in ((kind, name) for name in names):
                table = read.table(path, tables[path[1]], ROOT[kind].keys)
                self._tables[path] = self._settings(path, table)

    def targets(self) -> list[Target]:
        """One for each table that there is."""
        return [
            Target(),
            *map(Target, self._harnesses),
            *(Target(None, (p,)) for p in self.folders),
        ]

    def table_for(self, kind: str, folder: str) -> FolderTable:
        """The profile's or project's table for that very folder: one that exists, or a new one."""
        spelt = folders.spellings(folder)
        same = (one for one in self.folders if one[0] == kind and self.folders[one] & spelt)
        path = paths.tilde(os.path.abspath(os.path.expanduser(folder)))
        return next(same, (kind, path.replace(os.sep, "/")))

    def table_to_edit(self, kind: str, folder: str) -> FolderTable:
        """As `table_for`, but a new one must be for a folder that exists."""
        table = self.table_for(kind, folder)
        if table not in self.folders and not os.path.isdir(os.path.expanduser(folder)):
            raise ConfigError(f"The {kind} {table[1]} is not a folder.", "Check its path.")
        return table

    def key_of(self, target: Target) -> Path:
        """Where its table is in the file, or would be."""
        if target.folders:
            return target.folders[-1]
        harness = target.harness
        return ("harness", self._harnesses.get(harness, harness)) if harness else ()

    def set_by(self, target: Target) -> dict[str, Any]:
        return self._tables.get(self.key_of(target), {})

    def arrangement(self, target: Target) -> Arrangement:
        base = UNSET if target == Target() else self.arrangement(target.weaker)
        given = self.set_by(target)
        own = {key: value for key, value in given.items() if value is not None or key == "top"}
        return base._replace(**own | {"options": base.options | own.get("options", {})})

    def _harness_id(self, name: str) -> str | None:
        if harness := harnesses.named(name):
            return harness.id
        valid = [one.id for one in harnesses.every()]
        self._read.note(("harness", name), unknown("harness", name, valid))
        return None

    def _is_folder(self, path: Path) -> bool:
        # A relative one would mean another folder in every session.
        if not (valid := "\0" not in path[1] and os.path.isabs(os.path.expanduser(path[1]))):
            self._read.note(path, 'must be named by the whole path of a folder, such as "~/work".')
        return valid

    def _settings(self, path: Path, table: dict[str, Any]) -> dict[str, Any]:
        known = ((name, value) for name, value in table.items() if name in ARRANGEMENT)
        return {name: self._read.value((*path, name), one, ROOT[name]) for name, one in known}
