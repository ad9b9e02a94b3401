"""Records in a home folder that has been renamed or copied. Their paths name the old one."""

from __future__ import annotations

import os

from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def follow(record: Any, slot_id: str) -> None:
    """Point the paths that are inside the record's own home folder at this one instead."""
    old, new = record.get("home") or _old_home(str(record.get("path")), slot_id), paths.home()
    if not isinstance(old, str) or old == new:
        return

    def moved(path: Any) -> Any:
        inside = isinstance(path, str) and path.startswith(old + os.sep)
        return new + path[len(old) :] if inside else path

    def moved_target(target: Any) -> Any:
        # A link with an absolute path still leads into the old home.
        return target if target == os.path.realpath(record["path"]) else moved(target)

    if moved(record.get("path")) != record.get("path") or not _is_another(old):
        record["home"] = new
    for key in record.keys() & {"path", "project", "config"}:
        record[key] = moved(record[key])
    if record.get("target"):
        record["target"] = moved_target(record["target"])
    for chain in (record["chain"], *record.get("shelved", ())):
        for link in chain:
            if "target" in link:
                link["target"] = moved_target(link["target"])
            if folders := link["displaced"].get("created_folders"):
                link["displaced"]["created_folders"] = [*map(moved, folders)]


def is_another_homes(record: Any) -> bool:
    """After `follow`: whether its slot belongs to the home folder that this one is a copy of."""
    return bool(record.get("home", paths.home()) != paths.home())


def _is_another(home: str) -> bool:
    return os.path.isdir(home) and os.path.realpath(home) != os.path.realpath(paths.home())


def _old_home(path: str, slot_id: str) -> str | None:
    """A record without `home` still tells it: its id is of the path as written from `~`."""
    parts = path.split(os.sep)
    for depth in range(2, len(parts)):
        if paths.digest("/".join(["~", *parts[depth:]])) == slot_id:
            return os.sep.join(parts[:depth])
    return None
