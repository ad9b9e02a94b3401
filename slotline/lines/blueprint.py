"""The config, boiled down to plain data that one harness's render can follow without thinking."""

from __future__ import annotations

from typing import Any, TypedDict

from slotline.components.base import BUILT_IN
from slotline.lines import names
from slotline.lines.colours import Grounds, palette
from slotline.lines.config import Config
from slotline.lines.model import Part, Placement


class PartPlan(TypedDict):
    name: str
    use: str
    module: str  # Where a built-in is defined.
    plugin: str | None
    options: dict[str, Any]  # Those that every component has,
    arguments: dict[str, Any]  # and those that its function takes.


class RowPlan(TypedDict):
    line: str
    style: str
    top: bool
    slots: list[list[list[PartPlan]]]
    plugin: str | None  # For a connector,
    most_rows: int | None  # and its `max_lines`.


class Blueprint(TypedDict):
    rows: list[RowPlan]
    palette: dict[str, Grounds]
    colors: str
    width: int | None
    options: dict[str, Any]
    plugins: bool
    asks_git: bool
    troubled: bool


def blueprint(
    config: Config,
    harness: str | None,
    placements: list[Placement] | None = None,
    depth: str | None = None,
) -> Blueprint:
    """The harness's bar, or other `placements` in its look. With a `depth`, for that alone."""
    arrangement = config.arrangement(harness)
    placements = config.placements(harness) if placements is None else placements
    rows = [
        _row(config, harness, placement, top=placement is arrangement.top)
        for placement in placements
        if not placement.hidden
    ]
    slots = (slot for row in rows if row for slot in row["slots"])
    uses = {part["use"] for slot in slots for section in slot for part in section}
    return {
        "asks_git": any(BUILT_IN[use].asks_git for use in uses & BUILT_IN.keys()),
        "rows": [row for row in rows if row],
        "palette": palette(config.themes[arrangement.theme], depth),
        "colors": arrangement.colors,
        "width": arrangement.width,
        "options": arrangement.options,
        "plugins": config.asked_plugins,
        "troubled": bool(config.causes) or None in rows,
    }


def connector_placements(name: str) -> list[Placement]:
    """The bar of a connector that has the slot alone."""
    return [Placement(names.CONNECTOR_PREFIX + name)]


def part_plan(part: Part) -> PartPlan:
    draw = None if part.plugin else BUILT_IN[part.use].draw
    common = ("label", "priority", "warn", "critical")
    options = {key: value for key, value in part.options.items() if key in common}
    options["low_is_bad"] = part.low_is_bad
    return {
        "name": part.name,
        "use": part.use,
        "module": draw.__module__ if draw else "",
        "plugin": part.plugin,
        "options": options,
        "arguments": {key: value for key, value in part.options.items() if key not in common},
    }


def _row(config: Config, harness: str | None, placement: Placement, top: bool) -> RowPlan | None:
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
        "slots": [
            [[part_plan(part) for part in map(config.part, section) if part] for section in slot]
            for slot in line.slots
        ],
        "plugin": connector.plugin if connector else None,
        "most_rows": connector.options_for(harness or "").get("max_lines") if connector else None,
    }
