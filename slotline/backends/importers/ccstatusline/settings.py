"""Reading ccstatusline's settings file, versions 3 and 4. What is returned has the right types."""

import json
from typing import Any

from slotline.backends.importers.json_settings import NUMBER, expect, read_json

# The versions differ only in how they say when a widget is hidden.
VERSIONS = (3, 4)

_TOP = {
    "lines": list,
    "powerline": dict,
    **dict.fromkeys(("defaultSeparator", "defaultPadding", "defaultPaddingSide", "flexMode"), str),
    **dict.fromkeys(("overrideForegroundColor", "overrideBackgroundColor"), str),
    "colorLevel": int,
    "numberFormat": dict,
    "minimalistMode": bool,
    "customCommandCacheTtlSeconds": NUMBER,
}
_GLYPHS = ("separators", "startCaps", "endCaps")
_POWERLINE = {
    "enabled": bool,
    "theme": str,
    **dict.fromkeys((*_GLYPHS, "separatorInvertBackground"), list),
}
_ITEM = {
    **dict.fromkeys(("type", "character", "customText", "customSymbol", "commandPath"), str),
    **dict.fromkeys(("color", "backgroundColor"), str),
    "maxWidth": int,
    "numberFormat": dict,
    "rawValue": bool,
    "merge": (bool, str),
    "metadata": dict,
}


def read_settings(path: str) -> dict[str, Any]:
    return read_json(path, "ccstatusline", _checked)


def _checked(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict) or value.get("lines") is None:
        raise ValueError('it has no "lines", so it is not a settings file of ccstatusline')
    version = value.get("version", 1)
    expect("version", version, NUMBER)
    if version not in VERSIONS:
        older = isinstance(version, int) and version < VERSIONS[0]
        raise ValueError(
            f"it has version {json.dumps(version)}, and only 3 and 4 can be imported"
            + (" (ccstatusline upgrades the file when it runs)" if older else "")
        )
    settings = _object("", value, _TOP)
    settings["powerline"] = _object("powerline.", settings.get("powerline", {}), _POWERLINE)
    for key in _GLYPHS:
        for glyph in settings["powerline"].get(key, ()):
            expect(f"each of powerline.{key}", glyph, str)
    if settings.setdefault("colorLevel", 2) not in range(4):
        raise ValueError("colorLevel must be 0, 1, 2 or 3")
    settings["numberFormat"] = {
        kind: _number_format(f"numberFormat.{kind}", given)
        for kind, given in settings.get("numberFormat", {}).items()
    }
    for number, row in enumerate(settings["lines"], 1):
        expect(f"row {number}", row, list)
        row[:] = [_item(f"row {number}, item {at}", item) for at, item in enumerate(row, 1)]
    return settings


def _item(where: str, value: Any) -> dict[str, Any]:
    expect(where, value, dict)
    item = _object(f"{where}: ", value, _ITEM)
    if "type" not in item:
        raise ValueError(f'{where} has no "type"')
    item["numberFormat"] = _number_format(f"{where}: numberFormat", item.get("numberFormat", {}))
    # Its values are all text, but an edit by hand easily leaves the quotes off.
    item["metadata"] = {
        key: one if isinstance(one, str) else json.dumps(one)
        for key, one in item.get("metadata", {}).items()
        if one is not None
    }
    for key, one in item["metadata"].items():
        expect(f"{where}: metadata.{key}", one, str)
    return item


def _number_format(where: str, value: Any) -> dict[str, Any]:
    expect(where, value, dict)
    given = _object(f"{where}.", value, {"decimals": int})
    if type(decimals := given.get("decimals", 0)) is not int or decimals not in range(7):
        raise ValueError(f"{where}.decimals must be from 0 to 6")
    return given


def _object(prefix: str, value: dict[str, Any], kinds: dict[str, Any]) -> dict[str, Any]:
    given = {key: one for key, one in value.items() if one is not None}
    for key, kind in kinds.items():
        if key in given:
            expect(prefix + key, given[key], kind)
    return given
