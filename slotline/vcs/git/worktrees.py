"""A repository's linked worktrees."""

import os

from slotline.vcs.git.discovery import read_head, read_text


def worktree_on(common_folder: str, branch: str) -> str | None:
    """The folder of the linked worktree that has `branch` checked out."""
    folder = f"{common_folder}/worktrees"
    for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
        if read_head(own := f"{folder}/{name}") == f"refs/heads/{branch}":
            return os.path.dirname(os.path.join(own, read_text(f"{own}/gitdir")))
    return None
