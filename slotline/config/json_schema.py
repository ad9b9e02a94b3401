"""The config's JSON Schema, for TOML editors. It is made from the tables that read the config."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from slotline import harnesses
from slotline.components.options import SHARED_OPTIONS, Option
from slotline.config import overrides
from slotline.config.builtin import LINES
from slotline.config.config import Config
from slotline.config.definitions import VERSION
from slotline.config.model import IMPLIED, SIDES, Arrangement, ConfiguredComponent
from slotline.config.reader import AMBIGUOUS_WIDTHS, COLORS, LEAST_WIDTH, OPTIONS
from slotline.config.reading_looks import HUE_KEYS, STYLE_KEYS
from slotline.looks.colour_names import ANSI_COLOURS, COLOUR_NAMES
from slotline.looks.icons import ICON_SETS
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES, Theme

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_TYPES: dict[type, Schema] = {
    str: _TEXT,
    bool: {"type": "boolean"},
    int: {"type": "integer", "minimum": 0},
    float: {"type": "number", "minimum": 0},
    dict: {"type": "object", "additionalProperties": _TEXT},
    tuple: {"type": ["string", "array"], "items": _TEXT, "minItems": 2, "maxItems": 2},
}
_HEX = "#([0-9a-fA-F]{3}){1,2}"
_OWNED = "[^:]+:.+"


@cache
def as_text() -> str:
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


def schema() -> Schema:
    built_in = Config({}, "").built_in_components
    arrangement = _arrangement()
    root = _table(
        version=_about({"enum": [*range(1, VERSION + 1)]}, "The format of this file"),
        **{key: _ref(key) for key in Arrangement._fields},
        lines=_tables("Lines of your own, named owner:name", _line())
        | {"propertyNames": {"pattern": f"^{_OWNED}$"}},
        components=_components(built_in),
        themes=_tables("Themes of your own", _theme()),
        styles=_tables("Styles of your own", _style()),
        imported=_tables(
            "Checksums of what each import wrote, so that the next one spares your changes",
            {"type": "array", "items": _TEXT},
        ),
        harness=_tables("What one harness does otherwise", _ref("harness"))
        | {"properties": {one.id: _ref("harness") for one in harnesses.every()}},
        profile=_tables("For a harness whose settings are in this folder", _ref("profile")),
        project=_tables("For this folder and all below it", _ref("project")),
    )
    definitions = {
        **arrangement,
        **{
            kind: _table(**{key: _ref(key) for key in keys})
            for kind, keys in overrides.KEYS.items()
        },
        "placement": _placement(),
        "side": _side(),
        "item": _item(built_in),
        "component-name": _choice(built_in, _OWNED),
        **{f"option-{name}": _shared_option(one) for name, one in SHARED_OPTIONS.items()},
        **{_definition_of(name): _component(one) for name, one in built_in.items()},
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "slotline's config.toml"}
    return {**head, **root, "definitions": definitions}


def _arrangement() -> dict[str, Schema]:
    options = {
        name: _TYPES[bool] if least is None else _TYPES[int] | {"minimum": least}
        for name, least in OPTIONS.items()
    }
    depths, widths = _choice(COLORS), _choice(AMBIGUOUS_WIDTHS)
    for choice, values in ((depths, COLORS), (widths, AMBIGUOUS_WIDTHS)):  # With or without quotes.
        choice["anyOf"].insert(0, {"enum": [int(one) for one in values if one.isdecimal()]})
    top = {"anyOf": [_ref("placement"), {"enum": [False, ""]}]}
    return {
        "top": _about(top, "The line that is drawn first, or false for none"),
        "stack": _about({"type": "array", "items": _ref("placement")}, "The rows, top to bottom"),
        # A schema cannot see the names that the file itself gives to styles and themes.
        "style": _about(_choice(STYLES, ".+"), "A built-in style, or one under [styles]"),
        "theme": _about(_choice(THEMES, ".+"), "A built-in theme, or one under [themes]"),
        "colors": _about(depths, "How many colours the terminal has"),
        "width": _about(_TYPES[int] | {"minimum": LEAST_WIDTH}, "Columns, where no harness tells"),
        "options": _about(_table(**options), "Written to the slot, where the harness has them"),
        "icons": _about(_choice(ICON_SETS), "The set of icons"),
        "ambiguous_width": _about(widths, "The cells in which the terminal draws glyphs such as │"),
    }


def _placement() -> Schema:
    name = _choice(LINES, _OWNED)
    table = _table(line=name, style=_ref("style"), hidden=_TYPES[bool]) | {"required": ["line"]}
    return {"anyOf": [*name["anyOf"], table]}


def _side() -> Schema:
    section = {"type": "array", "items": {"anyOf": [_ref("component-name"), _ref("item")]}}
    either = {"anyOf": [section, {"type": "array", "items": section}]}
    return _about(either, "Components, or an array of them for each section")


def _line() -> Schema:
    table = _table(**dict.fromkeys(SIDES, _ref("side")), style=_ref("style"), description=_TEXT)
    return {"anyOf": [table, _ref("side")]}


def _theme() -> Schema:
    colour = {"type": "string", "pattern": f"^{_HEX}$"}
    hues = {"type": "array", "items": _colour(ANSI_COLOURS)}
    colours = dict.fromkeys(Theme._fields, colour) | dict.fromkeys(HUE_KEYS, hues)
    return _table(base=_about(_choice(THEMES), "It gives whatever is not set here"), **colours)


def _style() -> Schema:
    return _table(
        **{
            key: _about(_choice(STYLES) if key == "base" else _TYPES[kind], description)
            for key, (kind, description) in STYLE_KEYS.items()
        }
    )


def _item(built_in: dict[str, ConfiguredComponent]) -> Schema:
    """A table that uses a component: in place in a line, or under a name of one's own."""
    # What tells which built-in draws a table. If nothing does, a plugin's does, by its own options.
    tests: list[tuple[Schema, str]] = [
        ({"properties": {"use": {"const": name}}, "required": ["use"]}, name) for name in built_in
    ]
    for at, (key, use) in enumerate(IMPLIED.items()):
        stronger = [{"required": [one]} for one in ("use", *list(IMPLIED)[:at])]
        tests.append(({"required": [key], "not": {"anyOf": stronger}}, use))
    return {
        "type": "object",
        "properties": {
            "use": _about(_ref("component-name"), "The component that draws it"),
            **{key: _about({}, built_in[use].description) for key, use in IMPLIED.items()},
            **{name: _about({}, one.description) for name, one in SHARED_OPTIONS.items()},
        },
        "allOf": [{"if": test, "then": _ref(_definition_of(name))} for test, name in tests],
    }


def _components(built_in: dict[str, ConfiguredComponent]) -> Schema:
    own = {"allOf": [_ref("item")], "properties": {"use": _choice(built_in)}}
    return {
        "description": "A built-in's options, or a component of your own, named owner:name",
        "type": "object",
        "properties": {name: _ref(_definition_of(name)) for name in built_in},
        "additionalProperties": own,
        "propertyNames": _ref("component-name"),
    }


def _component(component: ConfiguredComponent) -> Schema:
    options = {"use": _TEXT, "id": _about(_TEXT, "A name for this one item, for only_with")}
    for name, default in component.options.items():
        if component.shared(name):
            options[name] = _ref(f"option-{name}")
        else:
            allowed = component.allowed(name)
            kind = _choice(allowed) if isinstance(allowed, tuple) else _TYPES[allowed]
            options[name] = kind if default is None else kind | {"default": default}
    return _about(_table(**options), component.description)


def _shared_option(option: Option) -> Schema:
    kind = _TYPES[option.type] | ({"maximum": option.most} if option.most else {})
    return _about(_colour(COLOUR_NAMES) if option.kind == "colour" else kind, option.description)


def _colour(names: Iterable[str]) -> Schema:
    spellings = [name.replace("-", " ") for name in (*names, "gray", "grey")]
    loose = "|".join(_any_case(name).replace(" ", "[-_ ]?") for name in spellings)
    kind = _choice(names, f"{_HEX}|[0-9]{{1,3}}|{loose}")
    kind["anyOf"].append(_TYPES[int] | {"maximum": 255})
    return kind


def _choice(valid: Iterable[str], others: str | None = None) -> Schema:
    """Editors offer the names as they are, and take them in any letter case, or the `others`."""
    listed = [*valid]
    pattern = "|".join([*map(_any_case, listed), *([others] if others else [])])
    return {"anyOf": [{"enum": listed}, {"type": "string", "pattern": f"^({pattern})$"}]}


def _any_case(name: str) -> str:
    """A pattern for the name. JSON Schema has no flag for letter case."""
    return re.sub(r"[^0-9 /-]", lambda one: f"[{one[0]}{one[0].upper()}]", name)


def _table(**keys: Schema) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _tables(description: str, each: Schema) -> Schema:
    return {"description": description, "type": "object", "additionalProperties": each}


def _about(kind: Schema, description: str) -> Schema:
    return {"description": description, **kind}


def _ref(definition: str) -> Schema:
    return {"$ref": f"#/definitions/{definition}"}


def _definition_of(component: str) -> str:
    return f"built-in-{component.replace('/', '.')}"
