"""Finding the repository that git would: the usual kinds from files, the rest by asking git."""

from __future__ import annotations

import os
import sys

from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from slotline.jobs.query import Query

    class Ask(Protocol):
        """Runs a query, and remembers it."""

        def __call__(
            self,
            argv: list[str],
            tag: Any,
            summarise: str | None,
            lasts: float = 0,
            since: float = 0,
            last: Any = None,
        ) -> Query: ...

    # Whether the agent is so idle that an answer, asked for at that time, may still be used.
    # A change by hand must show within that many seconds.
    Idle = Callable[[float, float], bool]
    # The work tree if there is one, the checkout's own git folder, the git folder that all
    # worktrees share, and the config in lower case if it is the repository's only one.
    Checkout = tuple[str | None, str, str, bytes | None]

# No answer of git's is kept for longer: no file shows that git itself, or a filter, was replaced.
LONGEST_S = 300
MOST_INDEX_BYTES = 64 << 20
_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
# What moves the work tree, takes it away, or brings in a config that may.
_UNUSUAL = (b"worktreeconfig", b"\tworktree", b" worktree", b"\nworktree", b"]worktree")
# Git must not take the index lock from under the person's own commit, nor start a program.
_OPTIONS = [
    *("--no-optional-locks", "--no-pager"),
    *("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}"),
]
# A config with none of these names no other program that reading a work tree would run, and no
# remote to fetch from. Git allows no escapes in these names, so a search cannot miss one.
_NEEDS_GUARD = (b"[filter", b"[lfs", b"[include", b"promisor", b"partialclone")


def discover(folder: str, ask: Ask) -> Checkout | None:
    """Where the repository of `folder` is. `folder` has its links resolved."""
    if any(map(os.environ.get, _VARIABLES)):
        return _ask_git(folder, ask)
    root = folder
    ceilings = _ceilings() if "GIT_CEILING_DIRECTORIES" in os.environ else ()
    while True:
        own, common = git_folders(root)
        if own and not common and not os.path.isdir(f"{root}/.git"):
            return None  # At a `.git` file that leads nowhere, git looks no further.
        if common:
            config = (cache.read_bytes(f"{common}/config") or b"").lower()
            usual = config and not any(key in config for key in _UNUSUAL)
            bare = own == common and b"bare" in config.replace(b"bare = false", b"")
            if not _is_at_hand(folder, root, own):
                return _ask_git(folder, ask)
            if usual and not bare:
                return root, own, common, config
            more = cache.read_bytes(f"{own}/config.worktree") or b""
            return _ask_git(folder, ask, (own, common, paths.digest(config + more)))
        if os.access(f"{root}/HEAD", os.F_OK) and _common_folder(root):  # Inside a git folder.
            return _ask_git(folder, ask)
        if root == (root := os.path.dirname(root)) or root in ceilings:
            return None


def git_folders(root: str) -> tuple[str, str]:
    """The own and the shared git folder of a `.git` in `root`. Each is "" if there is none."""
    own = f"{root}/.git"
    if not os.access(own, os.F_OK):
        return "", ""
    if not os.path.isdir(own):  # A linked worktree or a submodule.
        own = _named_in(own, root, "gitdir: ") or own
    return own, _common_folder(own)


def options_for(checkout: Checkout) -> list[str]:
    """Git's options for a checkout. It is named, so that git uses the config that we have read."""
    tree = [f"--work-tree={checkout[0]}"] if checkout[0] else []
    return [*_OPTIONS, "-C", checkout[0] or checkout[1], f"--git-dir={checkout[1]}", *tree]


def is_plain(config: bytes | None) -> bool:
    """Whether a checkout's config is safe with no more than those options."""
    return config is not None and not any(word in config for word in _NEEDS_GUARD)


def read_text(path: str) -> str:
    """One of git's small files, or "" if it is missing."""
    return (cache.read_bytes(path) or b"").decode("utf-8", "replace").strip()


def read_head(own: str) -> str:
    """The checkout's ref or its commit, or "" if its HEAD is not one that git accepts."""
    head = read_text(f"{own}/HEAD")
    if head.startswith("ref:"):
        head = head[4:].lstrip()
    elif os.path.islink(f"{own}/HEAD"):  # As with core.preferSymlinkRefs.
        head = os.readlink(f"{own}/HEAD")
    elif len(head) >= 40 and not head.strip("0123456789abcdef"):
        return head
    return head if head.startswith("refs/") else ""


def _common_folder(own: str) -> str:
    """The shared git folder that goes with `own`, or "" if `own` is no git folder."""
    common = _named_in(f"{own}/commondir", own) or own
    whole = os.access(f"{common}/objects", os.X_OK) and os.access(f"{common}/refs", os.X_OK)
    return common if whole and read_head(own) else ""


def _named_in(file: str, base: str, prefix: str = "") -> str:
    """The folder that a file points to. Spaces count, and git stops at a NUL."""
    text = os.fsdecode((cache.read_bytes(file) or b"").rstrip(b"\r\n").partition(b"\0")[0])
    name = text.removeprefix(prefix) if text.startswith(prefix) else ""
    return name and os.path.realpath(os.path.join(base, name))


def _ceilings() -> list[str]:
    """The folders that git does not go up into."""
    ceilings, resolve = [], True
    for entry in os.environ.get("GIT_CEILING_DIRECTORIES", "").split(os.pathsep):
        resolve = resolve and entry != ""  # Those after an empty entry are taken as written.
        if os.path.isabs(entry):
            ceilings.append(os.path.realpath(entry) if resolve else os.path.normpath(entry))
    return ceilings


def _is_at_hand(folder: str, root: str, own: str) -> bool:
    """Whether it is ours and on this file system. Git's settings decide about any other."""
    try:
        start, top, inner = os.stat(folder), os.stat(root), os.stat(own)
    except OSError:
        return False
    user = 0  # On Windows every file's owner reads as that.
    if sys.platform != "win32":
        user = os.geteuid()
    return start.st_dev == top.st_dev and top.st_uid == inner.st_uid == user


def _ask_git(folder: str, ask: Ask, evidence: Any = None) -> Checkout | None:
    """`evidence` is all that the answer depends on, where that is known."""
    wanted = ("--absolute-git-dir", "--git-common-dir", "--show-cdup")
    tag = [os.environ.get(name) for name in (*_VARIABLES, "GIT_CEILING_DIRECTORIES")]
    argv = ["git", "-C", folder, "rev-parse", *wanted]
    output = ask(argv, [*tag, evidence], None, LONGEST_S if evidence else 0).answer(exact=True)
    lines = os.fsdecode(output or b"").split("\n")[:-1]
    if len(lines) not in (2, 3):
        return None
    own, common, *root = (os.path.realpath(os.path.join(folder, line)) for line in lines)
    return root[0] if root else None, own, common, None
