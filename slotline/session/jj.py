"""Asking jj about a Jujutsu repository."""

from __future__ import annotations

import os

from slotline import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.session.git import Ask

# Without these, jj would snapshot the working copy or merge concurrent operations: either is an
# entry in the person's log, and the one that their next `jj undo` would take back.
_JJ = ["jj", "--ignore-working-copy", "--at-op=@", "--color=never"]
_TEMPLATE = 'change_id.short(8) ++ "\\n" ++ bookmarks ++ "\\n" ++ description.first_line()'


def change(folder: str, ask: Ask) -> list[str] | None:
    """The working copy's change id, bookmarks and description."""
    root = paths.upward(folder, ".jj")
    if root is None:
        return None
    store = f"{root}/.jj/repo"
    if pointer := cache.read_bytes(store):  # A further workspace names the first one's.
        store = os.path.join(root, ".jj", os.fsdecode(pointer).strip())
    argv = [*_JJ, "-R", root, "log", "--no-graph", "-r", "@", "-T", _TEMPLATE]
    output = ask(argv, cache.stamp(f"{store}/op_heads/heads"), None).answer()
    return [*output.decode("utf-8", "replace").split("\n"), "", ""] if output else None
