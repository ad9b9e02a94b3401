"""What config.toml defines: its components, lines, themes, styles and tables, and its mistakes."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from slotline import components
from slotline.config import keys
from slotline.config.builtin import LINES
from slotline.config.model import (
    CONNECTOR_PREFIX,
    IMPLIED,
    SIDES,
    ConfiguredComponent,
    Item,
    Line,
    component_name,
)
from slotline.config.overrides import Overrides
from slotline.config.reader import Reader
from slotline.formats.document import Path
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from slotline.system import paths
from slotline.system.errors import ConfigError
from slotline.text.suggest import meant, unknown

if TYPE_CHECKING:
    from slotline.config.plugin_index import PluginIndex

_NAMES_NOTHING = "needs one of the keys text, command, url and use."


class Problem(NamedTuple):
    """A mistake, where it stands in the file. A text that does not parse has no `key`."""

    line: int | None
    key: Path | None
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class Definitions:
    """Built from the parsed file. It never raises: what is wrong is in `problems`."""

    def __init__(self, data: dict[str, Any], path: str, text: str = "") -> None:
        self.path = path
        self.data = data
        self._text = text
        self._plugins = cache(partial(_index_plugins, os.path.dirname(path)))
        self.styles, self.themes = dict(STYLES), dict(THEMES)
        self._reader = read = Reader(self.styles, self.themes, self._placed)
        table = read.table((), data, keys.ROOT)

        for name, value in read.table(("themes",), table.get("themes")).items():
            self.themes[name] = read.theme(name, value)
        for name, value in read.table(("styles",), table.get("styles")).items():
            self.styles[name] = read.style(name, value)

        self._components = {
            name: ConfiguredComponent(name, name, one.description, one.options)
            for name, one in components.every().items()
        }
        self.built_in_components = dict(self._components)
        tables = read.table(("components",), table.get("components"))
        self._component_tables = read.spellings(("components",), tables, self._component_name)
        for name, written in self._component_tables.items():
            self._add_component(name, read.table(("components", written), tables[written]))
        for name in filter(self._components.__contains__, self._component_tables):
            self._check_companion(name)

        self._lines = {name: read.line(name, value, "built-in") for name, value in LINES.items()}
        for name, value in read.table(("lines",), table.get("lines")).items():
            if read.owned(("lines", name)):
                self._lines[name] = read.line(name, value, "config")
                self._check(self._lines[name], bare=not isinstance(value, dict))

        self.tables = Overrides(read, table)

    # What is wrong

    @property
    def causes(self) -> list[str]:
        """Each as `key: cause`."""
        return self._reader.problems

    def causes_at(self, path: Path) -> list[str]:
        """Those of that key, and of the keys below it."""
        mistakes = self._reader.mistakes.items()
        return [cause for cause, one in mistakes if one.path[: len(path)] == path]

    def causes_beyond(self, earlier: Definitions) -> list[str]:
        """Those that `earlier` lacks. One that has only moved, as to a renamed line, is not new."""
        had = Counter(one.fault for one in earlier._reader.mistakes.values())
        new = Counter(one.fault for one in self._reader.mistakes.values()) - had
        found = [cause for cause, one in self._reader.mistakes.items() if one.fault in new]
        return sorted(found, key=earlier.causes.__contains__)

    @property
    def problems(self) -> list[str]:
        """Each with its file and line. Without the text there are none to point at."""
        return self.problems_in(self.path)

    def problems_in(self, file: str) -> list[str]:
        return [f"{paths.tilde(file)}: {one}" for one in self.mistakes()]

    def mistakes(self) -> list[Problem]:
        """In the order of their lines."""
        if not (self._reader.mistakes and self._text):
            return []
        from slotline.formats.toml.line_numbers import LineFinder

        finder = LineFinder(self._text)
        found = (
            Problem(finder.line_of(one.path, one.word), one.path, cause)
            for cause, one in self._reader.mistakes.items()
        )
        return sorted(found, key=lambda one: one.line or 0)

    def forget_text(self) -> Self:
        """For a config that its file no longer holds, so that its mistakes are not looked for."""
        self._text = ""
        return self

    # What exists

    @property
    def plugins(self) -> PluginIndex:
        """What plugins register. Built-in names never ask, so an unplaced plugin costs nothing."""
        return self._plugins()

    @property
    def asked_plugins(self) -> bool:
        return bool(self._plugins.cache_info().currsize)

    def component(self, item: Item) -> ConfiguredComponent | None:
        """By its name in any letter case, and with the item's options if it has some in place."""
        if not isinstance(item, str):
            return self._read_item(Reader(), (), item)  # Its mistakes were noted with its line.
        if item in self._components:
            return self._components[item]
        known = self.components() if ":" in item else self._components
        return known.get(meant(item, known) or item)

    def components_of(self, line: Line | None) -> list[ConfiguredComponent]:
        """Those that the line holds, less any that does not exist."""
        return [*filter(None, map(self.component, line.items()))] if line else []

    def commands(self, lines: Iterable[str] | None = None) -> list[str]:
        """What the `command` components of those lines run. By default, of the whole file."""
        return self._arguments("command", "command", lines)

    def links(self) -> list[str]:
        """Where the file's `link` components lead."""
        return self._arguments("link", "url", None)

    def _arguments(self, use: str, option: str, lines: Iterable[str] | None) -> list[str]:
        found = [*self._components.values()] if lines is None else []
        for name in self._lines if lines is None else lines:
            found += self.components_of(self.line(name))
        return [
            *dict.fromkeys(filter(None, (one.options[option] for one in found if one.use == use)))
        ]

    def components(self) -> dict[str, ConfiguredComponent]:
        return self._components | self.plugins.components | self._components

    def component_key(self, name: str) -> Path:
        """Where the component's options are in the file, or would be."""
        name = self._component_name(name)
        return "components", self._component_tables.get(name, name)

    def line(self, name: str) -> Line | None:
        """By its name in any letter case."""
        if name in self._lines:
            return self._lines[name]
        known = self.lines() if ":" in name else self._lines
        return known.get(meant(name, known) or name)

    def line_meant(self, name: str) -> Line:
        """For a name that a person typed, who may leave out an owner that is in no doubt."""
        if line := self.line(name) or self.line(CONNECTOR_PREFIX + name):
            return line
        lines = self.lines()
        alike = [one for one in lines if one.partition(":")[2].casefold() == name.casefold()]
        if len(alike) != 1 or not name:
            raise ConfigError(unknown("line", name, lines))
        return lines[alike[0]]

    def name_meant(self, typed: str) -> str:
        """The line's whole name, unless it no longer exists."""
        try:
            return self.line_meant(typed).name
        except ConfigError:
            return typed

    def lines(self) -> dict[str, Line]:
        return self._lines | self.plugins.lines | self._lines

    # Reading

    def _component_name(self, written: str) -> str:
        """Whose table it is. A name of one's own stays as written, since its table defines it."""
        return meant(written, self.built_in_components) or written

    def _check_companion(self, name: str) -> None:
        """Note an `only_with` that names no component, and do without it."""
        component = self._components[name]
        if (wanted := component.companion) and not self.component(wanted):
            path = ("components", self._component_tables[name], "only_with")
            self._reader.note(path, unknown("component", wanted, self.components()))
            del component.chosen["only_with"]

    def _add_component(self, name: str, table: dict[str, Any]) -> None:
        path, read = ("components", self._component_tables[name]), self._reader
        base = self._components.get(name) or (
            self.plugins.components.get(name) if ":" in name else None
        )
        if base is None and ":" not in name:
            if any(implied in table for implied in (*IMPLIED, "use")):
                read.owned(path)
            else:
                read.note(path, unknown("component", name, self.built_in_components))
        elif base is None and read.owned(path):
            if not (named := component_name(table)):
                read.note(path, _NAMES_NOTHING)
            elif use := read.choice((*path, "use"), named, "component", self.built_in_components):
                base = self.built_in_components[use]._replace(name=name)
                table.pop("use", None)
        if base:
            self._components[name] = read.options(path, table, base)

    def _read_item(
        self, read: Reader, path: Path, item: dict[str, Any]
    ) -> ConfiguredComponent | None:
        if not (base := self.component(component_name(item))):
            return None
        if own_name := read.value((*path, "id"), item.get("id"), keys.ITEM["id"]):
            base = base._replace(name=own_name)
        options = {name: value for name, value in item.items() if name not in keys.ITEM}
        return read.options(path, options, base)

    def _check(self, line: Line, bare: bool) -> None:
        """Note each component that does not exist, and each wrong option in place."""
        ids = [item["id"] for item in line.items() if isinstance(item, dict) and "id" in item]
        for side, sections in zip(SIDES, line.sides, strict=True):
            path = ("lines", line.name) if bare else ("lines", line.name, side)
            for item in (item for section in sections for item in section):
                if not (name := component_name(item)):
                    self._reader.note(path, _NAMES_NOTHING)
                elif not self.component(name):
                    valid = self.components() if ":" in name else self._components
                    self._reader.note(path, unknown("component", name, valid), name)
                elif isinstance(item, dict) and (one := self._read_item(self._reader, path, item)):
                    wanted = one.companion
                    if wanted and wanted not in ids and not self.component(wanted):
                        cause = unknown("component", wanted, [*self.components(), *map(str, ids)])
                        self._reader.note((*path, "only_with"), cause, wanted)

    def _placed(self, path: Path, name: str) -> str:
        line = self.line(name)
        if line is None:
            self._reader.note(path, unknown("line", name, self.lines()), name)
        elif line.source == "plugin":
            self._check(line, bare=False)
        return line.name if line else name


def _index_plugins(folder: str) -> PluginIndex:
    from slotline.config.plugin_index import index_plugins

    return index_plugins(folder)
