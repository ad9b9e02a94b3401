"""What config.toml means: which lines and components exist, and what each harness shows."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING, Any

from slotline import components, harnesses, paths
from slotline.lines import ORIGINAL, looks
from slotline.lines.builtin import LINES
from slotline.lines.icons import ICON_SETS
from slotline.lines.model import SIDES, Arrangement, ConfiguredComponent, Line, LineState, Placement
from slotline.lines.schema import COLORS, Key, Reader
from slotline.lines.styles import DEFAULT_STYLE, STYLES
from slotline.lines.themes import DEFAULT_THEME, THEMES
from slotline.text.suggest import unknown

if TYPE_CHECKING:
    from slotline.lines.plugin_index import PluginIndex

_OVERRIDES = Arrangement._fields
_KEYS = (*_OVERRIDES, "version", "lines", "components", "themes", "styles", "harness")
_UNSET = Arrangement(None, (), DEFAULT_STYLE, DEFAULT_THEME, "auto", None, {})
# A component of one's own need not say which built-in it uses if its keys do.
_IMPLIED = {"command": "command", "url": "link", "text": "text"}


class Config:
    """Built from the parsed file. It never raises: what is wrong is in `problems`."""

    def __init__(self, data: dict[str, Any], path: str) -> None:
        self.path = path
        self.data = data
        self.styles = dict(STYLES)
        self._reader = read = Reader(self.styles)
        table = read.table((), data, _KEYS)

        self.themes = dict(THEMES)
        for name, value in read.table(("themes",), table.get("themes")).items():
            self.themes[name] = looks.read_theme(read, name, value)
        for name, value in read.table(("styles",), table.get("styles")).items():
            self.styles[name] = looks.read_style(read, name, value)

        self._components = {
            name: ConfiguredComponent(name, name, one.description, one.options)
            for name, one in components.every().items()
        }
        self._built_in = dict(self._components)
        for name, value in read.table(("components",), table.get("components")).items():
            self._add_component(name, read.table(("components", name), value))

        self._lines = {name: read.line(name, value, "built-in") for name, value in LINES.items()}
        for name, value in read.table(("lines",), table.get("lines")).items():
            if read.owned(("lines", name)):
                self._lines[name] = line = read.line(name, value, "config")
                self._check_components(line, bare=not isinstance(value, dict))

        self._shared = self._arrange((), table, _UNSET)
        self._overrides: dict[str, Arrangement] = {}
        for name, value in read.table(("harness",), table.get("harness")).items():
            key = ("harness", name)
            if read.choice(key, name, "harness", [one.id for one in harnesses.every()]):
                overrides = read.table(key, value, _OVERRIDES)
                self._overrides[name] = self._arrange(key, overrides, self._shared)

    @property
    def causes(self) -> list[str]:
        """What is wrong, each as `key: cause`."""
        return self._reader.problems

    @property
    def problems(self) -> list[str]:
        return [f"{paths.tilde(self.path)}: {cause}" for cause in self.causes]

    @cached_property
    def plugins(self) -> PluginIndex:
        """What plugins register. Built-in names never ask, so an unplaced plugin costs nothing."""
        from slotline.lines.plugin_index import index_plugins

        return index_plugins(os.path.dirname(self.path))

    @property
    def asked_plugins(self) -> bool:
        return "plugins" in vars(self)

    def component(self, name: str) -> ConfiguredComponent | None:
        return self._components.get(name) or (
            self.plugins.components.get(name) if ":" in name else None
        )

    def components(self) -> dict[str, ConfiguredComponent]:
        return self._components | self.plugins.components | self._components

    def line(self, name: str) -> Line | None:
        return self._lines.get(name) or (self.plugins.lines.get(name) if ":" in name else None)

    def lines(self) -> dict[str, Line]:
        return self._lines | self.plugins.lines | self._lines

    def arrangement(self, harness: str | None = None) -> Arrangement:
        return self._overrides.get(harness or "", self._shared)

    def options(self, harness: str, connector: str | None = None) -> dict[str, Any]:
        """The options for the harness's slot. A connector that has it alone brings its own."""
        found = self.plugins.connectors.get(connector) if connector else None
        return self.arrangement(harness).options | (found.options_for(harness) if found else {})

    def overrides(self, harness: str | None, key: str) -> bool:
        """Whether the harness has its own `stack`, `top`, `style` or `theme`."""
        return harness in self._overrides and key in self._reader.table(
            (), self.data["harness"][harness]
        )

    def placements(self, harness: str | None = None) -> list[Placement]:
        """The bar from top to bottom, hidden lines included."""
        top, stack = self.arrangement(harness)[:2]
        placed = [top, *(one for one in stack if one.line != top.line)] if top else list(stack)
        if all(placement.line != ORIGINAL for placement in placed):
            placed.append(Placement(ORIGINAL))
        return placed

    def style_of(self, placement: Placement, harness: str | None = None) -> str:
        line = self.line(placement.line)
        return placement.style or (line and line.style) or self.arrangement(harness).style

    def states(self, harness: str | None = None) -> list[LineState]:
        """Every line: the placed ones in order, even those that are missing, then the rest."""
        top, placed = (
            self.arrangement(harness).top,
            {one.line: one for one in self.placements(harness)},
        )
        about = "Nothing defines it; its package may be gone. Turning it off removes it."
        lines = {name: Line(name, "missing", description=about) for name in placed} | self.lines()
        return [
            LineState(
                name,
                lines[name].description,
                lines[name].source,
                placed=name in placed,
                showing=name in placed and not placed[name].hidden,
                top=top is not None and top.line == name,
                style=self.style_of(placed.get(name, Placement(name)), harness),
            )
            for name in dict.fromkeys([*placed, *lines])
        ]

    def _add_component(self, name: str, table: dict[str, Any]) -> None:
        key, read = ("components", name), self._reader
        base = self.component(name)
        if base is None and ":" not in name:
            if any(implied in table for implied in (*_IMPLIED, "use")):
                read.owned(key)
            else:
                read.note(key, unknown("component", name, self._built_in))
        elif base is None and read.owned(key):
            use = table.pop("use", None) or next(
                (_IMPLIED[k] for k in _IMPLIED if k in table), None
            )
            if use is None:
                read.note(key, "needs one of the keys text, command, url and use.")
            elif read.choice((*key, "use"), use, "component", self._built_in):
                base = self._built_in[use]._replace(name=name)
        if base is None:
            return
        chosen = {}
        for option, value in read.table(key, table, base.options).items():
            if (value := looks.read_option(read, (*key, option), value, base)) is not None:
                chosen[option] = value
        self._components[name] = base._replace(chosen=chosen)

    def _check_components(self, line: Line, bare: bool) -> None:
        for side, sections in zip(SIDES, line.sides, strict=True):
            key = ("lines", line.name) if bare else ("lines", line.name, side)
            for name in (name for section in sections for name in section):
                if self.component(name) is None:
                    valid = self.components() if ":" in name else self._components
                    self._reader.note(key, unknown("component", name, valid))

    def _arrange(self, key: Key, table: dict[str, Any], base: Arrangement) -> Arrangement:
        read = self._reader
        top, stack = base.top, base.stack
        if "top" in table:  # `false` lets one harness do without the shared top line.
            cleared = table["top"] in (False, "")
            top = None if cleared else read.placement((*key, "top"), table["top"])
            self._check_placed((*key, "top"), [top] if top else [])
        if "stack" in table:
            stack = read.stack((*key, "stack"), table["stack"])
            self._check_placed((*key, "stack"), list(stack))
        colors, ambiguous = (
            None if table.get(name) is None else str(table[name])
            for name in ("colors", "ambiguous_width")
        )
        return Arrangement(
            top,
            stack,
            read.style((*key, "style"), table.get("style")) or base.style,
            read.choice((*key, "theme"), table.get("theme"), "theme", self.themes) or base.theme,
            read.choice((*key, "colors"), colors, "colour depth", COLORS) or base.colors,
            read.typed((*key, "width"), table.get("width"), int, 10) or base.width,
            base.options | read.options((*key, "options"), table.get("options")),
            read.choice((*key, "icons"), table.get("icons"), "icon set", ICON_SETS) or base.icons,
            int(
                read.choice((*key, "ambiguous_width"), ambiguous, "width", ("1", "2"))
                or base.ambiguous_width
            ),
        )

    def _check_placed(self, key: Key, placements: list[Placement]) -> None:
        for name in (placement.line for placement in placements):
            line = self.line(name)
            if line is None:
                self._reader.note(key, unknown("line", name, self.lines()))
            elif line.source == "plugin":
                self._check_components(line, bare=False)
