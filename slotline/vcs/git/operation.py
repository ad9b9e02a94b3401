"""The operation that is in progress in a checkout, by the files that `git status` goes by."""

from __future__ import annotations

import os

from slotline.vcs.git.discovery import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Each one's name, the ref that marks it, and its commands in the list of what is left to do.
_SERIES = (
    ("cherry-picking", "CHERRY_PICK_HEAD", ("pick", "p")),
    ("reverting", "REVERT_HEAD", ("revert",)),
)


def in_progress(own: str, ask_ref: Callable[[str], bool] | None) -> str | None:
    """`own` is the checkout's git folder. `ask_ref` is for a reftable, whose refs are no files."""

    def has(name: str) -> bool:
        return os.access(f"{own}/{name}", os.F_OK)

    if has("rebase-merge") or has("rebase-apply"):
        name = "applying" if has("rebase-apply/applying") else "rebasing"
        step = rebase_file(own, "msgnum") or rebase_file(own, "next")
        steps = rebase_file(own, "end") or rebase_file(own, "last")
        return f"{name} {step}/{steps}" if step and steps else name
    if has("MERGE_HEAD"):
        return "merging"
    # Between two commits of a series, only that list says which it is.
    following = read_text(f"{own}/sequencer/todo").partition(" ")[0]
    for name, ref, commands in _SERIES:
        # The message is still a file, which saves asking git at every render.
        if has(ref) or following in commands or (ask_ref and has("MERGE_MSG") and ask_ref(ref)):
            return name
    return "bisecting" if has("BISECT_LOG") else None


def rebase_file(own: str, name: str) -> str:
    return read_text(f"{own}/rebase-merge/{name}") or read_text(f"{own}/rebase-apply/{name}")
