"""What each harness shows in each folder, according to config.toml."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Any

from slotline import harnesses
from slotline.components.base import BUILT_IN
from slotline.config import ORIGINAL, OTHERS, folders
from slotline.config.definitions import Definitions
from slotline.config.folders import FolderTable
from slotline.config.model import Arrangement, ConfiguredComponent, Line, LineState, Placement
from slotline.config.overrides import Target


class Config(Definitions):
    """The definitions, as they apply in one folder and profile.

    Attributes:
        applying: The profiles and projects whose tables hold. None do until `at` or `here` says so.
    """

    applying: tuple[FolderTable, ...] = ()

    def at(self, applying: tuple[FolderTable, ...]) -> Config:
        """The config as it is where those folder tables hold."""
        if applying == self.applying:
            return self
        narrowed = copy.copy(self)
        narrowed.applying = applying
        return narrowed

    def here(self, harness_folders: Iterable[str], folder: str | None) -> Config:
        """The config as it is for a session in `folder`, of a harness with one of those folders."""
        known = self.tables.folders
        return self.at(folders.applying(known, harness_folders, folder)) if known else self

    def project_target(self, harness: str | None, profiles: Iterable[str], folder: str) -> Target:
        """The table for that very folder, over all else that holds in it."""
        own = self.tables.table_for("project", folder)
        around = self.here(profiles, folder).applying
        return Target(harness, (*(one for one in around if one != own), own))

    def arrangement(self, harness: str | None = None) -> Arrangement:
        return self.tables.arrangement(Target(harness, self.applying))

    def owner(self, harness: str | None, key: str) -> Target | None:
        """The table that gives the harness its `stack`, `style` or the like. None is the shared."""
        keys = {"stack", "top"} if key in ("stack", "top") else {key}
        target = Target(harness, self.applying)
        while target != Target() and keys.isdisjoint(self.tables.set_by(target)):
            target = target.weaker
        return None if target == Target() else target

    def options(self, harness: str, connector: str | None = None) -> dict[str, Any]:
        """The options for the harness's slot. A connector that has it alone brings its own."""
        found = self.plugins.connectors.get(connector) if connector else None
        options = self.arrangement(harness).options | (found.options_for(harness) if found else {})
        targets = () if connector else self.tables.targets()
        # A slot serves every folder, so a live line in any stack counts.
        stacks = [self.at(one.folders) for one in targets if one.harness in (None, harness)]
        if any(one.shows_others(harness) for one in stacks):
            return options | {"live": True, "shows_others": True}
        return options | {"live": True} if any(one.is_live(harness) for one in stacks) else options

    def is_live(self, harness: str) -> bool:
        """Whether the bar shows something that changes while the harness does not run us."""
        placed = self._shown(harness)
        # A command that is not run at every render would leave its old output on the screen.
        if any(one.use == "command" and one.options["every"] != 0 for one in placed):
            return True
        built_in = (BUILT_IN[one.use] for one in placed if not one.plugin)
        gives = harnesses.get(harness).gives()
        return any(one.live and not gives.isdisjoint(one.needs) for one in built_in)

    def shows_others(self, harness: str) -> bool:
        """Whether the bar shows other sessions, which change with no event in the harness."""
        return any(one.use.startswith(OTHERS) for one in self._shown(harness) if not one.plugin)

    def _shown(self, harness: str) -> list[ConfiguredComponent]:
        lines = (self.line(one.line) for one in self.placements(harness) if not one.hidden)
        return [one for line in lines for one in self.components_of(line)]

    def overrides(self, harness: str | None, key: str) -> bool:
        """Whether the harness has its own `stack`, `top`, `style` or `theme`."""
        return bool(harness) and key in self.tables.set_by(Target(harness))

    def placements(self, harness: str | None = None) -> list[Placement]:
        """The bar from top to bottom, hidden lines included."""
        top, stack = self.arrangement(harness)[:2]
        placed = [top, *(one for one in stack if one.line != top.line)] if top else list(stack)
        if all(placement.line != ORIGINAL for placement in placed):
            placed.append(Placement(ORIGINAL))
        return placed

    def placed_anywhere(self, except_in: Target | None = None) -> set[str]:
        """The lines that any table places, hidden or not."""
        left_out = except_in and self.tables.key_of(except_in)
        targets = (one for one in self.tables.targets() if self.tables.key_of(one) != left_out)
        stacks = (self.at(one.folders).placements(one.harness) for one in targets)
        return {placement.line for stack in stacks for placement in stack}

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
