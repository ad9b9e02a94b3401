"""The tables that arrange the bar: the shared one, and those of a harness, profile or project."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from slotline import harnesses
from slotline.config import folders
from slotline.config.model import Arrangement
from slotline.config.reader import AMBIGUOUS_WIDTHS, COLORS, LEAST_WIDTH, Key, Reader
from slotline.looks.icons import ICON_SETS
from slotline.looks.styles import DEFAULT_STYLE
from slotline.looks.themes import DEFAULT_THEME
from slotline.system import paths
from slotline.text.suggest import unknown

if TYPE_CHECKING:
    from slotline.config.folders import FolderTable

UNSET = Arrangement(None, (), DEFAULT_STYLE, DEFAULT_THEME, "auto", None, {})
# What each kind of table takes, weakest first. Options go in a slot, which serves every folder.
KEYS = {
    "harness": Arrangement._fields,
    **dict.fromkeys(folders.KINDS, tuple(key for key in Arrangement._fields if key != "options")),
}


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
    """What each table sets, by its key in the file. A value that is wrong is None.

    Args:
        line_name: Gives a placed line's own spelling, and notes one that does not exist.
    """

    def __init__(
        self,
        read: Reader,
        root: dict[str, Any],
        themes: Collection[str],
        line_name: Callable[[Key, str], str],
    ) -> None:
        self._read, self._themes, self._line_name = read, themes, line_name
        self._tables: dict[Key, dict[str, Any]] = {(): self._settings((), root)}
        self.folders: dict[FolderTable, set[str]] = {}  # With the spellings of each one's folder.
        self._harnesses: dict[str, str] = {}  # The name of each one's table, by its id.
        for kind, keys in KEYS.items():
            tables = read.table((kind,), root.get(kind))
            if kind == "harness":
                self._harnesses = read.spellings((kind,), tables, self._harness_id)
                names = [*self._harnesses.values()]
            else:
                names = [name for name in tables if self._is_folder((kind, name))]
                self.folders |= {(kind, name): folders.spellings(name) for name in names}
            for key in ((kind, name) for name in names):
                self._tables[key] = self._settings(key, read.table(key, tables[key[1]], keys))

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

    def key_of(self, target: Target) -> Key:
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

    def _is_folder(self, key: Key) -> bool:
        # A relative one would mean another folder in every session.
        if not (valid := "\0" not in key[1] and os.path.isabs(os.path.expanduser(key[1]))):
            self._read.note(key, 'must be named by the whole path of a folder, such as "~/work".')
        return valid

    def _settings(self, table: Key, values: dict[str, Any]) -> dict[str, Any]:
        known = (name for name in values if name in Arrangement._fields)
        return {name: self._setting((*table, name), values[name]) for name in known}

    def _setting(self, key: Key, value: Any) -> Any:
        read = self._read
        match key[-1]:
            case "top":  # `false` does without a weaker table's top line.
                return None if value in (False, "") else read.placement(key, value, self._line_name)
            case "stack":
                return read.stack(key, value, self._line_name)
            case "style":
                return read.style(key, value)
            case "theme":
                return read.choice(key, value, "theme", self._themes)
            case "colors":
                return read.choice(key, str(value), "colour depth", COLORS)
            case "width":
                return read.typed(key, value, int, LEAST_WIDTH)
            case "options":
                return read.options(key, value)
            case "icons":
                return read.choice(key, value, "icon set", ICON_SETS)
            case "ambiguous_width":
                cells = read.choice(key, str(value), "width", AMBIGUOUS_WIDTHS)
                return int(cells) if cells else None
        raise AssertionError(f"{key[-1]} is in Arrangement, and nothing reads it")
