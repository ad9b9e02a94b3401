"""Asking jj about a Jujutsu repository."""

from __future__ import annotations

import os

from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.vcs.git.discovery import Ask

# Without these, jj would snapshot the working copy or merge concurrent operations: either is an
# entry in the person's log, and the one that their next `jj undo` would take back.
_JJ = ["jj", "--ignore-working-copy", "--at-op=@", "--color=never", "--no-pager"]
_TEMPLATE = 'change_id.short(8) ++ "\\n" ++ bookmarks ++ "\\n" ++ description.first_line()'
# A repository's config can redefine a word of that template to check a signature, and name the
# program that does so. Nothing else that it names is run by a log with no snapshot and no pager.
_NO_PROGRAMS = [f'--config=signing.backends.{one}.program=""' for one in ("gpg", "gpgsm", "ssh")]


def change(folder: str, ask: Ask) -> list[str] | None:
    """The working copy's change id, bookmarks and description."""
    root = paths.upward(folder, ".jj")
    if root is None:
        return None
    store = f"{root}/.jj/repo"
    if pointer := cache.read_bytes(store):  # A further workspace names the first one's.
        store = os.path.join(root, ".jj", os.fsdecode(pointer).strip())
    configs = (f"{store}/config.toml", f"{store}/config-id", f"{root}/.jj/workspace-config.toml")
    # Only where it is needed, since a jj before 0.25 does not know the flag.
    guard = _NO_PROGRAMS if any(map(os.path.lexists, configs)) else []
    argv = [*_JJ, *guard, "-R", root, "log", "--no-graph", "-r", "@", "-T", _TEMPLATE]
    output = ask(argv, cache.stamp(f"{store}/op_heads/heads"), None).answer()
    return [*output.decode("utf-8", "replace").split("\n"), "", ""] if output else None
