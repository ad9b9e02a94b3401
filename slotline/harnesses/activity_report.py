"""The shape of the activity that our plugins put in a payload. Its times are in milliseconds."""

from __future__ import annotations

from slotline.system.quickjson import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_TEXT = 200
_MOST_ENTRIES = 1000
# A list holds the shape of its entries, each of which must have its first field.
# fmt: off
_SHAPE = {
    "state": str, "since": float, "pid": float, "todos_changed": float,
    "calls": [{"name": str, "target": str, "started": float}],
    "tools": [{"name": str, "done": float, "failed": float, "stopped": float}],
    "agents": [{
        "started": float, "ended": float, "ending": str, "tokens": float,
        "type": str, "description": str, "model": str,
    }],
    "todos": [{"title": str, "status": str}],
}
# fmt: on


def shaped(value: Any, shape: Any = _SHAPE) -> Any:
    """`value` with the fields of `shape` and no others. One of the wrong type is None, or empty."""
    if shape is str:
        return value[:_LONGEST_TEXT] if type(value) is str else None
    if shape is float:
        return value if is_number(value) else None
    if type(shape) is list:
        found = value[:_MOST_ENTRIES] if type(value) is list else ()
        entries, first = [shaped(one, shape[0]) for one in found], next(iter(shape[0]))
        return [one for one in entries if one and one[first]]
    if type(value) is not dict:
        return None
    return {name: shaped(value.get(name), kind) for name, kind in shape.items()}
