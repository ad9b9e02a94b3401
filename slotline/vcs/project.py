"""A session's project: its repository, or else the folder that it started in."""

from __future__ import annotations

import os

from slotline.system import paths
from slotline.vcs.git.discovery import git_folders, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts


def project_of(facts: Facts) -> str | None:
    """The project's folder, with its links resolved. None if the session names no folder.

    A linked worktree counts for its main repository. Only files are read, and no git is run.
    A render asks `SessionMemory.project`, which remembers the answer.
    """
    start = facts.get("project_dir") or facts.get("launch_dir") or facts.get("cwd")
    if not start or "\0" in start:
        return None
    try:
        root = work_tree_of(os.path.realpath(start))
    except UnicodeEncodeError:  # JSON can spell a name that no file has.
        return None
    own, common = git_folders(root)
    return _main_of(common) if common and own != common else root


def in_main_work_tree(folder: str) -> str | None:
    """For a folder in a linked worktree, the same place in its main repository."""
    root = work_tree_of(folder := os.path.realpath(folder))
    own, common = git_folders(root)
    if not common or own == common:
        return None
    # Any folder can claim to be a worktree. Only the repository can say that it is.
    listed = os.path.dirname(os.path.join(own, read_text(f"{own}/gitdir")))
    is_inside = os.path.dirname(os.path.realpath(own)) == os.path.realpath(f"{common}/worktrees")
    if not is_inside or os.path.realpath(listed) != root:
        return None
    return _main_of(common) + folder[len(root) :]


def _main_of(common: str) -> str:
    # A bare repository has no main work tree, and stands for itself unless it is hidden in one.
    parent, name = os.path.split(common)
    return parent if name in (".git", ".bare") else common


def work_tree_of(folder: str) -> str:
    """The top of the work tree that holds `folder`, or else `folder`, whose links are resolved.

    A repository of dotfiles does not make one project of the whole home folder.
    """
    root = paths.upward(folder, ".git")
    # Git passes over a `.git` that is no repository, such as the one that Codex CLI leaves in /tmp.
    while root and not git_folders(root)[1]:
        parent = os.path.dirname(root)
        root = paths.upward(parent, ".git") if parent != root else None
    return root if root and root != os.path.realpath(paths.home()) else folder
