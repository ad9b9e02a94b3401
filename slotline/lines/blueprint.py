"""The config, compiled to plain data for one harness's render."""

from __future__ import annotations

from typing import Any, TypedDict

from slotline.components.base import BUILT_IN, SHARED_OPTIONS
from slotline.lines import names
from slotline.lines.colours import Grounds, grounds_by_depth
from slotline.lines.config import Config
from slotline.lines.model import ConfiguredComponent, Placement


class ComponentBlueprint(TypedDict):
    name: str
    use: str
    module: str  # Where a built-in is defined.
    plugin: str | None
    options: dict[str, Any]  # Those that every component has,
    arguments: dict[str, Any]  # and those that its function takes.
    low_is_bad: bool


class RowBlueprint(TypedDict):
    line: str
    style: str
    top: bool
    sides: list[list[list[ComponentBlueprint]]]
    plugin: str | None  # For a connector,
    most_rows: int | None  # and its `max_lines`.


class Blueprint(TypedDict):
    rows: list[RowBlueprint]
    grounds: dict[str, Grounds]
    colors: str
    width: int | None
    options: dict[str, Any]
    plugins: bool
    asks_git: bool
    troubled: bool


def make_blueprint(
    config: Config,
    harness: str | None,
    placements: list[Placement] | None = None,
    depth: str | None = None,
) -> Blueprint:
    """The blueprint of the harness's bar, or of `placements`. `depth` limits its colour depths."""
    arrangement = config.arrangement(harness)
    placements = config.placements(harness) if placements is None else placements
    rows = [
        _row(config, harness, placement, top=placement is arrangement.top)
        for placement in placements
        if not placement.hidden
    ]
    sides = (side for row in rows if row for side in row["sides"])
    uses = {component["use"] for side in sides for section in side for component in section}
    return {
        "asks_git": any(BUILT_IN[use].asks_git for use in uses & BUILT_IN.keys()),
        "rows": [row for row in rows if row],
        "grounds": grounds_by_depth(config.themes[arrangement.theme], depth),
        "colors": arrangement.colors,
        "width": arrangement.width,
        "options": arrangement.options,
        "plugins": config.asked_plugins,
        "troubled": bool(config.causes) or None in rows,
    }


def connector_placements(name: str) -> list[Placement]:
    """The bar of a connector that has the side alone."""
    return [Placement(names.CONNECTOR_PREFIX + name)]


def component_blueprint(component: ConfiguredComponent) -> ComponentBlueprint:
    options, defaults = component.options, component.defaults
    return {
        "name": component.name,
        "use": component.use,
        "module": "" if component.plugin else BUILT_IN[component.use].draw.__module__,
        "plugin": component.plugin,
        "options": {key: value for key, value in options.items() if key in SHARED_OPTIONS},
        "arguments": {key: value for key, value in options.items() if key not in SHARED_OPTIONS},
        # By its defaults, so that setting one threshold cannot turn it round.
        "low_is_bad": defaults.get("critical", 0) < defaults.get("warn", 0),
    }


def _row(
    config: Config, harness: str | None, placement: Placement, top: bool
) -> RowBlueprint | None:
    line = config.line(placement.line)
    if line is None:
        return None
    connector = None
    if line.source == "connector":
        connector = config.plugins.connectors[line.name.removeprefix(names.CONNECTOR_PREFIX)]
    return {
        "line": line.name,
        "style": config.style_of(placement, harness),
        "top": top,
        "sides": [
            [
                [
                    component_blueprint(component)
                    for component in map(config.component, section)
                    if component
                ]
                for section in side
            ]
            for side in line.sides
        ],
        "plugin": connector.plugin if connector else None,
        "most_rows": connector.options_for(harness or "").get("max_lines") if connector else None,
    }
