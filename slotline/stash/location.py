"""Where a slot's stash record is, and the little of it that `render` reads."""

from __future__ import annotations

import os

from slotline.system import cache, paths, quickjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OUR_HOST = "slotline"
VERSION = 1


def folder() -> str:
    return f"{paths.folder('state')}/stash"


def slot_id(settings_path: str) -> str:
    """Relative to the home folder, so that it is the same wherever dotfiles are synced to."""
    return paths.digest(paths.tilde(os.path.normpath(settings_path)).replace(os.sep, "/"))


def path(harness_id: str, slot: str) -> str:
    return f"{folder()}/{harness_id}-{slot}.json"


def peek(harness_id: str, slot: str) -> dict[str, Any] | None:
    """The record as plain data, or None if there is none that we understand."""
    data = cache.read_bytes(path(harness_id, slot))
    try:
        record: Any = quickjson.first_value(data) if data else None
        if record["version"] != VERSION or not isinstance(record["chain"], list):
            return None
        if record.get("home") != paths.home():
            from slotline.stash import moved_home

            moved_home.follow(record, slot)
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    return dict(record)
