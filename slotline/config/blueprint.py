"""The config, compiled to plain data for one harness's render."""

from typing import Any, NotRequired, TypedDict

from slotline.components.base import BASIC, BUILT_IN
from slotline.config.config import Config
from slotline.config.keys import SHARED_OPTIONS
from slotline.config.model import CONNECTOR_PREFIX, SIDES, ConfiguredComponent, Line, Placement
from slotline.looks.colours import DEPTHS, Grounds, Ink, Paint, grounds_by_depth, paint
from slotline.looks.icons import icon_of
from slotline.text import cells
from slotline.text.spans import Position


class ComponentBlueprint(TypedDict):
    name: str
    position: Position | None  # None outside a line.
    use: str
    module: str  # Where a built-in is defined.
    plugin: str | None
    options: dict[str, Any]  # The basic ones,
    chosen: dict[str, Any]  # the other shared ones that are set,
    arguments: dict[str, Any]  # and those that its function takes.
    # By colour depth, if it has colours of its own: its paint, and the colour of its label.
    paints: dict[str, tuple[Paint, Ink]]
    icon_cells: int  # Measured here, so that an icon costs a render no table of widths.
    low_is_bad: bool


class LineBlueprint(TypedDict):
    line: str
    style: dict[str, Any]
    top: bool
    sides: list[list[list[ComponentBlueprint]]]
    plugin: str | None  # For a connector,
    most_rows: int | None  # and its `max_lines`.


class Blueprint(TypedDict):
    rows: list[LineBlueprint]
    grounds: dict[str, Grounds]
    colors: str
    ambiguous_width: int
    width: int | None
    options: dict[str, Any]
    plugins: bool
    asks_git: list[str]  # The values of `git status` that it shows.
    commands: list[ComponentBlueprint]  # Its custom commands, which are started together.
    troubled: bool
    made_at: NotRequired[float]  # A cached one's. Our code may have changed since an earlier one.
    folders: dict[tuple[str, str], set[str]]  # Those that may have a blueprint of their own.


def make_blueprint(
    config: Config,
    harness: str | None,
    placements: list[Placement] | None = None,
    depth: str | None = None,
) -> Blueprint:
    """The blueprint of the harness's bar, or of `placements`. `depth` limits its colour depths."""
    arrangement = config.arrangement(harness)
    placements = config.placements(harness) if placements is None else placements
    lines = ((one, config.line(one.line)) for one in placements if not one.hidden)
    rows = [
        line_blueprint(config, harness, placement, line, placement is arrangement.top)
        if line
        else None
        for placement, line in lines
    ]
    sides = (side for row in rows if row for side in row["sides"])
    placed = [component for side in sides for section in side for component in section]
    uses = {component["use"] for component in placed}
    return {
        "asks_git": sorted({BUILT_IN[use].asks_git for use in uses & BUILT_IN.keys()} - {""}),
        "commands": [one for one in placed if one["use"] == "command"],
        "rows": [row for row in rows if row],
        "grounds": grounds_by_depth(config.themes[arrangement.theme], depth),
        "colors": arrangement.colors,
        "ambiguous_width": arrangement.ambiguous_width,
        "width": arrangement.width,
        "options": arrangement.options,
        "plugins": any(one["plugin"] for one in placed)
        or any(row and row["plugin"] for row in rows),
        "troubled": bool(config.causes) or None in rows,
        "folders": config.tables.folders,
    }


def connector_placements(name: str) -> list[Placement]:
    """The bar of a connector that has the side alone."""
    return [Placement(CONNECTOR_PREFIX + name)]


def placements_of(config: Config, harness: str | None, typed: tuple[str, ...]) -> list[Placement]:
    """The lines that a person has named, each in the style that it has in the bar."""
    placed = {one.line: one._replace(hidden=False) for one in config.placements(harness)}
    return [placed.get(name := config.line_meant(one).name) or Placement(name) for one in typed]


def component_blueprint(
    component: ConfiguredComponent, config: Config | None = None, harness: str | None = None
) -> ComponentBlueprint:
    """Without a `config` it has no colours, and no icon from a set."""
    options, defaults = component.options, component.defaults
    arguments = {key: value for key, value in options.items() if component.is_argument(key)}
    chosen = {
        key: cells.clean(value) if isinstance(value, str) else value
        for key, value in component.chosen.items()
        if key not in (*BASIC, *arguments) and value != SHARED_OPTIONS[key].default
    }
    paints, icon_cells = {}, 0
    if config:
        arrangement = config.arrangement(harness)
        if icon := icon_of(component.use, arrangement.icons):
            chosen.setdefault("icon", icon)
        icon_cells = cells.width(chosen.get("icon", ""), arrangement.ambiguous_width)
        color, background, label = map(chosen.get, ("color", "background", "label_color"))
        if color or background or label:
            theme = config.themes[arrangement.theme]
            paints = {
                depth: (paint(theme, depth, color, background), paint(theme, depth, label, None)[0])
                for depth in DEPTHS
            }
    # By its defaults where it has them, so that setting one threshold cannot turn it round.
    levels = options if defaults.get("warn") is None else defaults
    warn, critical = levels.get("warn"), levels.get("critical")
    basic = {key: value for key, value in options.items() if key in BASIC}
    if own := [key for key in ("warn", "critical") if key in component.chosen]:
        basic["own"] = own  # The thresholds that the person has set.
    return {
        "name": component.name,
        "position": None,
        "use": component.use,
        "module": "" if component.plugin else BUILT_IN[component.use].draw.__module__,
        "plugin": component.plugin,
        "options": basic,
        "chosen": chosen,
        "arguments": arguments,
        "paints": paints,
        "icon_cells": icon_cells,
        "low_is_bad": warn is not None and critical is not None and critical < warn,
    }


def _side(
    config: Config, harness: str | None, line: Line, side: str
) -> list[list[ComponentBlueprint]]:
    named = {one.name: one for one in config.components_of(line)}
    sections: list[list[ComponentBlueprint]] = []
    for number, section in enumerate(line.sides[SIDES.index(side)]):
        blueprints: list[ComponentBlueprint] = [
            {
                **component_blueprint(one, config, harness),
                "position": (line.name, side, number, index),
            }
            for index, one in enumerate(map(config.component, section))
            if one
        ]
        for chosen in (one["chosen"] for one in blueprints if "only_with" in one["chosen"]):
            wanted = chosen.pop("only_with")
            # It may be in another letter case. A name that is a mistake must not hide the item.
            if companion := named.get(wanted) or config.component(wanted):
                chosen["only_with"] = companion.name
        # With no divider before its first component, a section is part of the one before.
        if sections and blueprints and "join" in blueprints[0]["chosen"]:
            sections[-1] += blueprints
        else:
            sections.append(blueprints)
    return sections


def line_blueprint(
    config: Config, harness: str | None, placement: Placement, line: Line, top: bool = False
) -> LineBlueprint:
    connector = None
    if line.source == "connector":
        connector = config.plugins.connectors[line.name.removeprefix(CONNECTOR_PREFIX)]
    return {
        "line": line.name,
        "style": vars(config.styles[config.style_of(placement, harness)]),
        "top": top,
        "sides": [_side(config, harness, line, side) for side in SIDES],
        "plugin": connector.plugin if connector else None,
        "most_rows": connector.options_for(harness or "").get("max_lines") if connector else None,
    }
