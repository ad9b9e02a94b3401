"""The repository roots by which harnesses choose settings files and remember trust.

Harnesses look for a `.git` and nothing else: even an empty one, which git passes over, is their
root. What git itself finds is in `vcs/git/discovery`.
"""

import os

from slotline.system import cache, paths


def repository_root(project: str) -> str:
    return paths.upward(project, ".git") or project


def main_checkout(root: str) -> str:
    """The checkout that `root` is a linked worktree of, or else `root`."""
    own = os.path.join(root, _text(f"{root}/.git").removeprefix("gitdir: "))
    if not (common := _text(f"{own}/commondir")):
        return root
    checkout, name = os.path.split(os.path.realpath(os.path.join(own, common)))
    return checkout if name == ".git" else root


def folders_up(folder: str, last: str | None = None) -> list[str]:
    """`folder` and its parents, as far as `last` or the top."""
    folders = [folder]
    while folder != last and folder != (folder := os.path.dirname(folder)):
        folders.append(folder)
    return folders


def _text(path: str) -> str:
    return os.fsdecode(cache.read_bytes(path) or b"").strip().replace("\0", "")
