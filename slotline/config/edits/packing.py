"""Lines and looks, with all that they need, in a form that draws alike in any other config."""

from collections.abc import Callable
from typing import Any

from slotline.config.config import Config
from slotline.config.edits.generated import Definition
from slotline.config.model import (
    ConfiguredComponent,
    Item,
    Line,
    component_name,
    why_not_owned,
    with_options,
)
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from slotline.system.errors import ConfigError


class Packer:
    """Each call returns the name by which the packed thing goes.

    Args:
        rename: Proposes that name, from the kind and the name that it has in `config`.
        receiver: The config that it is for. A built-in that is changed there goes as a copy.

    Attributes:
        notes: What could not be packed, a sentence each.
    """

    def __init__(
        self, config: Config, rename: Callable[[str, str], str], receiver: Config | None = None
    ) -> None:
        self._config, self._rename, self._receiver = config, rename, receiver
        self._names: dict[tuple[str | None, ...], str] = {}
        self.definitions: dict[Definition, dict[str, Any]] = {}
        self.notes: dict[str, None] = {}

    def line(self, line: Line) -> str:
        ids = [item.get("id") for item in line.items() if isinstance(item, dict)]

        def packed(item: Item) -> Item:
            if not (component := self._config.component(name := component_name(item))):
                raise ConfigError(f'"{line.name}" holds "{name}", which is no component. Mend it.')
            if component.plugin:
                note = f"{component.name} comes from a plugin: it and its options are not in it."
                self.notes[note] = None
                return with_options(item, {})
            options = item if isinstance(item, dict) else {}
            if (use := self._component(component)) == component.use:
                # As [components.NAME], a built-in's options would change the receiver's lines.
                return with_options(item, self._linked(component.chosen | options, ids))
            return with_options(use, self._linked(options, ids) | {"use": use})

        def table() -> dict[str, Any]:
            style = line.style and self.look("styles", line.style)
            return line.replacing(packed)._replace(style=style).definition()

        return self._define(("lines", line.name), table, line.style)

    def look(self, kind: str, name: str) -> str:
        """`kind` is "styles" or "themes"."""
        built_in = (STYLES if kind == "styles" else THEMES).get(name)
        if getattr(self._config, kind)[name] is not built_in:
            # A style that has a built-in's name starts from that one, which its copy must be told.
            base = {"base": name} if built_in and kind == "styles" else {}
            return self._define((kind, name), lambda: base | self._config.data[kind][name])
        if self._receiver and getattr(self._receiver, kind)[name] is not built_in:
            return self._define((kind, name), lambda: {"base": name})
        return name

    def contents(self) -> Config:
        """All that is packed, as a config. It may hold a command that no line draws yet."""
        data: dict[str, Any] = {}
        for (kind, name), table in self.definitions.items():
            data.setdefault(kind, {})[name] = table
        return Config(data, self._config.path)

    def _component(self, one: ConfiguredComponent) -> str:
        theirs = self._receiver and self._receiver.component(one.name)
        if one.plugin or (one.name == one.use and not (theirs and theirs.chosen)):
            return one.name
        return self._define(("components", one.name), lambda: self._linked(one.definition(), []))

    def _linked(self, options: dict[str, Any], ids: list[Any]) -> dict[str, Any]:
        """With the packed name of the component that it is shown only with."""
        wanted = options.get("only_with")
        companion = isinstance(wanted, str) and wanted not in ids and self._config.component(wanted)
        return options | {"only_with": self._component(companion)} if companion else options

    def _define(
        self, what: Definition, table: Callable[[], dict[str, Any]], form: str | None = None
    ) -> str:
        """Once for each `form` of it, under a name that nothing else of its kind has."""
        if (*what, form) not in self._names:
            kind, name = what[0], self._rename(*what)
            if kind in ("lines", "components") and (problem := why_not_owned(name)):
                raise ConfigError(f"{problem}.")
            while (kind, name) in self.definitions:
                name += "-2"
            # Before its table is made, since two components may name each other.
            self._names[*what, form], self.definitions[kind, name] = name, {}
            self.definitions[kind, name] = table()
        return self._names[*what, form]
