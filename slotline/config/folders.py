"""Folder tables: the `[profile]` and `[project]` tables of the config, and which of them apply.

A render loads this only if the config has such a table, so it may import nothing costly.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from slotline.harnesses.facts import Facts

FolderTable = tuple[str, str]  # The kind of table, and its folder as the config has it.
KINDS = ("profile", "project")  # Weakest first.


def spellings(folder: str) -> set[str]:
    """The folder as it is written and with its links resolved, in a form that can be compared."""
    path = os.path.abspath(os.path.expanduser(folder))
    return {_comparable(path), _comparable(os.path.realpath(path))}


def _comparable(path: str) -> str:
    path = os.path.join(path, "")  # So that ~/work is not the start of ~/workshop.
    return path.lower() if sys.platform == "darwin" else os.path.normcase(path)


def applying(
    tables: Mapping[FolderTable, set[str]], profiles: Iterable[str], folder: str | None
) -> tuple[FolderTable, ...]:
    """The tables that hold for those harness folders, in `folder`. The weakest is first.

    `tables` has the `spellings` of each.
    """
    moved = {one for profile in profiles for one in spellings(profile)}
    found = [table for table in tables if table[0] == "profile" and tables[table] & moved]
    projects = {table: starts for table, starts in tables.items() if table[0] == "project"}
    distances: dict[FolderTable, tuple[int, int]] = {}
    for order, place in enumerate(_places(folder) if folder and projects else ()):
        for table, starts in projects.items():
            # How many folders lie between, so that the count means the same by way of a link.
            pairs = ((path, start) for path in place for start in starts if path.startswith(start))
            if between := [path[len(start) :].count(os.sep) for path, start in pairs]:
                distances[table] = min(between), order
    return (*found, *sorted(distances, key=distances.__getitem__, reverse=True))


def _places(folder: str) -> list[set[str]]:
    """The folder's spellings and then, in a linked worktree, those of its place in the repository.

    So a worktree has its repository's bar, unless it has one of its own.
    """
    from slotline.vcs.project import in_main_work_tree

    return [spellings(one) for one in (folder, in_main_work_tree(folder)) if one]


def folder_of(facts: Facts) -> str | None:
    """The folder that chooses a session's bar: a visit outside its project does not change it."""
    start: str | None = facts.get("project_dir") or facts.get("launch_dir")
    current: str | None = facts.get("cwd")
    if start and current and not _comparable(current).startswith(_comparable(start)):
        return start
    return current or start
