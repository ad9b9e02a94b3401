"""A git repository. What files can tell is read each time; what needs git is cached briefly."""

from __future__ import annotations

import os

from slotline import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.jobs.query import Query

    Ask = Callable[[list[str], Any, str | None], Query]

# Without the first, git would take the index lock from under the person's own commit. The second
# keeps a repository's config from naming a program to run.
_GIT = ["git", "--no-optional-locks", "-c", "core.fsmonitor="]
_EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_OPERATIONS = (
    ("rebase-merge", "rebasing"),
    ("rebase-apply", "rebasing"),
    ("MERGE_HEAD", "merging"),
    ("CHERRY_PICK_HEAD", "cherry-picking"),
    ("REVERT_HEAD", "reverting"),
    ("BISECT_LOG", "bisecting"),
)
_KEPT_AS_REFS = ("CHERRY_PICK_HEAD", "REVERT_HEAD")


def _text(path: str) -> str:
    return (cache.read_bytes(path) or b"").decode("utf-8", "replace").strip()


def find(folder: str, ask: Ask) -> Repository | None:
    """The repository that holds `folder`. `ask` runs a query, and remembers it."""
    root = paths.upward(folder, ".git")
    if root is None:
        return None
    own = common = f"{root}/.git"
    if not (head := _text(f"{own}/HEAD")):  # A linked worktree or a submodule.
        own = os.path.join(root, _text(own).removeprefix("gitdir:").strip())
        common = os.path.normpath(os.path.join(own, _text(f"{own}/commondir")))
        head = _text(f"{own}/HEAD")
    return Repository(root, own, common, head, ask) if head else None


class Repository:
    def __init__(self, root: str, own: str, common: str, head: str, ask: Ask) -> None:
        self.root = root
        self._own = own
        self._common = common
        self._head = head
        self._ask = ask
        self._ref = head[5:] if head.startswith("ref: ") else None
        self._reftable = self._ref == "refs/heads/.invalid"  # Its HEAD file is a decoy.
        # A commit, a checkout or an add changes one of these, and so shows at once.
        files = [f"{own}/index", f"{common}/{self._ref}"]
        if self._reftable:
            files += [f"{folder}/reftable/tables.list" for folder in (own, common)]
        self._tag = (head, *map(cache.stamp, files))

    @property
    def branch(self) -> str | None:
        if self._reftable and (current := self._ask_refs("branch", "--show-current")) != "":
            return current
        ref = self._ref if self._ref and not self._reftable else self._rebase_file("head-name")
        return ref.removeprefix("refs/heads/") if ref.startswith("refs/") else None

    @property
    def detached_at(self) -> str | None:
        """The commit, if no branch is checked out or being rebased."""
        if self.branch:
            return None
        if not self._reftable:
            return None if self._ref else self._head
        detached = self._ask_refs("branch", "--show-current") == ""
        return self._ask_refs("rev-parse", "HEAD") if detached else None

    @property
    def is_shared_with_jj(self) -> bool:
        """Whether jj shares the working copy. It keeps HEAD detached, as a matter of course."""
        return os.path.isdir(f"{self.root}/.jj")

    @property
    def worktree(self) -> str | None:
        return os.path.basename(self.root) if os.path.exists(f"{self._own}/commondir") else None

    @property
    def operation(self) -> str | None:
        for marker, name in _OPERATIONS:
            if self._has(marker):
                step = self._rebase_file("msgnum") or self._rebase_file("next")
                steps = self._rebase_file("end") or self._rebase_file("last")
                return f"{name} {step}/{steps}" if step and steps else name
        return None

    @property
    def status(self) -> dict[str, Any] | None:
        """`commit`, and the counts that `git_output.summarise_status` makes."""
        status: dict[str, Any] | None = self.ask_status().answer()
        return status

    def ask_status(self) -> Query:
        arguments = ("status", "--porcelain=v2", "--branch", "--show-stash", "-z")
        return self._git("summarise_status", *arguments)

    @property
    def lines_changed(self) -> tuple[int, int] | None:
        unborn = self.status is not None and not self.status["commit"]
        # Not `git diff`, which rewrites the index whatever it is told.
        arguments = ("diff-index", "--numstat", "-M", _EMPTY_TREE if unborn else "HEAD", "--")
        changed: tuple[int, int] | None = self._git("summarise_lines", *arguments).answer()
        return changed

    def remote(self, name: str) -> tuple[str, str] | None:
        """The remote's host and path. A user name or token in its address is left behind."""
        inside = False
        for line in map(str.strip, _text(f"{self._common}/config").splitlines()):
            key, _, value = (part.strip() for part in line.partition("="))
            if line.startswith("["):
                inside = line == f'[remote "{name}"]'
            elif inside and key == "url":
                address = value.strip('"').rstrip("/").removesuffix(".git")
                if "://" in address:
                    host, _, path = address.partition("://")[2].rpartition("@")[2].partition("/")
                else:
                    host, _, path = address.rpartition("@")[2].rpartition(":")
                return host.partition(":")[0], path if host else os.path.basename(path)
        return None

    def _has(self, marker: str) -> bool:
        if self._reftable and marker in _KEPT_AS_REFS:
            # The message is still a file, which saves asking git at every render.
            return self._has("MERGE_MSG") and bool(self._ask_refs("rev-parse", "--verify", marker))
        return os.access(f"{self._own}/{marker}", os.F_OK)

    def _ask_refs(self, *arguments: str) -> str | None:
        """Ask git, since a reftable cannot be read directly. A stale answer is never used."""
        text: str | None = self._git("summarise_text", *arguments).answer(exact=True)
        return text

    def _rebase_file(self, name: str) -> str:
        return _text(f"{self._own}/rebase-merge/{name}") or _text(
            f"{self._own}/rebase-apply/{name}"
        )

    def _git(self, summarise: str, *arguments: str) -> Query:
        return self._ask(
            [*_GIT, "-C", self.root, *arguments], self._tag, f"{__name__}_output:{summarise}"
        )
