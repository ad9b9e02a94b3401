"""Reading a slot out of a settings file, as quickly as its format allows."""

from __future__ import annotations

from slotline.system import cache, quickjson
from slotline.system.errors import SlotlineError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_slot(path: str, key: tuple[str, ...]) -> dict[str, Any] | None:
    """The slot as a `Displaced` of plain data. None if there is none, or the file is broken."""
    if not (data := cache.read_bytes(path)):
        return None
    try:
        settings = quickjson.first_value(data if path.endswith(".json") else b"")
    except ValueError:
        import json

        from slotline.formats.settings import parse_settings

        try:
            # Through JSON, since TOML's dates cannot be cached.
            settings = json.loads(json.dumps(parse_settings(data, path).value, default=str))
        except SlotlineError:
            return None
    parent = quickjson.dig(settings, key[:-1])
    present = isinstance(parent, dict) and key[-1] in parent
    return {"text": "", "value": parent[key[-1]]} if present else None
