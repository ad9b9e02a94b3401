"""Values in a harness's own settings. Parsing is slow, so a render keeps what this returns."""

from __future__ import annotations

from slotline.system import cache
from slotline.system.quickjson import dig, first_value, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def settings_in(path: str, needed: bytes = b"") -> Any:
    """The file's settings. None if it is missing or broken, or if its text lacks `needed`."""
    if not (data := cache.read_bytes(path)) or needed not in data:
        return None
    try:
        return first_value(data if path.endswith(".json") else b"")
    except ValueError:
        from slotline.formats.settings import parse_settings
        from slotline.system.errors import SlotlineError

        try:
            return parse_settings(data, path).value
        except SlotlineError:
            return None


def strongest(files: list[str], keys: tuple[tuple[str, ...], ...]) -> float | None:
    """The value at the first of `keys`, in the last of `files` that has one.

    Only a number or a switch is given, so no secret beside it can reach the cache.
    """
    for file in reversed(files):
        for key in keys:
            value = dig(settings_in(file, key[-1].encode()), key)
            if type(value) is bool or is_number(value):
                return value  # type: ignore[no-any-return]
    return None
