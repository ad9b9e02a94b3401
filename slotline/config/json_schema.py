"""The config's JSON Schema, for TOML editors. It is made from the table of keys."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from slotline import harnesses
from slotline.config import keys
from slotline.config.builtin import LINES
from slotline.config.definitions import Definitions
from slotline.config.keys import SHARED_OPTIONS, Key
from slotline.config.model import IMPLIED, ConfiguredComponent
from slotline.looks.colour_names import ANSI_COLOURS, COLOUR_NAMES, EVERYDAY_COLOURS
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_HEX = "#([0-9a-fA-F]{3}){1,2}"
_OWNED = "[^:]+:.+"


@cache
def as_text() -> str:
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


def schema() -> Schema:
    built_in = Definitions({}, "").built_in_components
    root = _table(keys.ROOT)
    # Editors offer the harnesses' ids as names.
    harness = root["properties"]["harness"]
    harness["properties"] = {one.id: _ref("harness") for one in harnesses.every()}
    definitions = {
        "harness": harness["additionalProperties"],
        "placement": _placement(),
        "item": _item(built_in),
        "components": _components(built_in),
        "component-name": _choice(built_in, _OWNED),
        **{f"option-{name}": _key(key) for name, key in SHARED_OPTIONS.items()},
        **{_definition_of(name): _component(one) for name, one in built_in.items()},
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "slotline's config.toml"}
    return {**head, **root, "definitions": definitions}


def _key(key: Key) -> Schema:
    return _about(_kind(key), key.help)


def _kind(key: Key) -> Schema:
    match key.kind:
        case "switch":
            return {"type": "boolean"}
        case "whole" | "number":
            limits = {"minimum": key.least} | ({"maximum": key.most} if key.most else {})
            return {"type": "integer" if key.kind == "whole" else "number", **limits}
        case "text" | "icon":
            return _TEXT
        case "glyphs":
            return {"type": ["string", "array"], "items": _TEXT, "minItems": 2, "maxItems": 2}
        case "choice":
            numbers = [int(one) for one in key.choices if one.isdecimal()]  # They need no quotes.
            names = _choice(key.choices)
            return {"anyOf": [{"enum": numbers}, *names["anyOf"]]} if numbers else names
        case "colour":
            return _colour(COLOUR_NAMES)
        case "hex":
            return _choice(EVERYDAY_COLOURS, _HEX)
        case "hues":
            return _array(_colour((*ANSI_COLOURS, *EVERYDAY_COLOURS)))
        case "style" | "theme":  # A schema cannot see the names that the file itself defines.
            return _choice(STYLES if key.kind == "style" else THEMES, ".+")
        case "top":
            return {"anyOf": [_ref("placement"), {"enum": [False, ""]}]}
        case "stack":
            return _array(_ref("placement"))
        case "side":
            section = _array({"anyOf": [_ref("component-name"), _ref("item")]})
            return {"anyOf": [section, _array(section)]}
        case "texts":
            return _entries(_TEXT)
        case "table":
            return _table(key.keys)
        case "tables":
            return _entries(_table(key.keys))
        case "lines":
            line = {"anyOf": [_table(key.keys), _kind(key.keys["left"])]}
            return _entries(line) | {"propertyNames": {"pattern": f"^{_OWNED}$"}}
        case "components":
            return _ref("components")
        case "lists":
            return _entries(_array(_TEXT))


def _placement() -> Schema:
    name, table = _choice(LINES, _OWNED), _table(keys.PLACEMENT)
    table["properties"]["line"] = _about(name, keys.PLACEMENT["line"].help)
    return {"anyOf": [*name["anyOf"], table | {"required": ["line"]}]}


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
            "use": _about(_ref("component-name"), keys.ITEM["use"].help),
            **{key: _about({}, built_in[use].description) for key, use in IMPLIED.items()},
            **{name: _about({}, one.help) for name, one in SHARED_OPTIONS.items()},
        },
        "allOf": [{"if": test, "then": _ref(_definition_of(name))} for test, name in tests],
    }


def _components(built_in: dict[str, ConfiguredComponent]) -> Schema:
    own = {"allOf": [_ref("item")], "properties": {"use": _choice(built_in)}}
    return {
        "description": keys.ROOT["components"].help,
        "type": "object",
        "properties": {name: _ref(_definition_of(name)) for name in built_in},
        "additionalProperties": own,
        "propertyNames": _ref("component-name"),
    }


def _component(component: ConfiguredComponent) -> Schema:
    table = _table(keys.ITEM)
    for name, default in component.options.items():
        if component.is_shared(name):
            table["properties"][name] = _ref(f"option-{name}")
        else:
            table["properties"][name] = _key(component.key(name)) | {"default": default}
    return _about(table, component.description)


def _colour(names: Iterable[str]) -> Schema:
    spellings = [name.replace("-", " ") for name in (*names, "gray", "grey")]
    loose = "|".join(_any_case(name).replace(" ", "[-_ ]?") for name in spellings)
    kind = _choice(names, f"{_HEX}|[0-9]{{1,3}}|{loose}")
    kind["anyOf"].append(_kind(Key("whole", most=255)))
    return kind


def _choice(valid: Iterable[str], others: str | None = None) -> Schema:
    """Editors offer the names as they are, and take them in any letter case, or the `others`."""
    listed = [*valid]
    pattern = "|".join([*map(_any_case, listed), *([others] if others else [])])
    return {"anyOf": [{"enum": listed}, {"type": "string", "pattern": f"^({pattern})$"}]}


def _any_case(name: str) -> str:
    """A pattern for the name. JSON Schema has no flag for letter case."""
    return re.sub(r"[^0-9 /-]", lambda one: f"[{one[0]}{one[0].upper()}]", name)


def _table(known: Mapping[str, Key]) -> Schema:
    properties = {name: _key(key) for name, key in known.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _entries(each: Schema) -> Schema:
    return {"type": "object", "additionalProperties": each}


def _array(each: Schema) -> Schema:
    return {"type": "array", "items": each}


def _about(kind: Schema, description: str) -> Schema:
    return {"description": description, **kind}


def _ref(definition: str) -> Schema:
    return {"$ref": f"#/definitions/{definition}"}


def _definition_of(component: str) -> str:
    return f"built-in-{component.replace('/', '.')}"
