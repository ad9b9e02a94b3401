"""A git repository. What files can tell is read each time; what needs git is cached briefly."""

from __future__ import annotations

import os

from slotline import cache
from slotline.session.git_discovery import discover, is_plain, options_for, read_head, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.query import Query
    from slotline.session.git_discovery import Ask, Place

# The id of a tree with nothing in it, which depends on the repository's hash.
_EMPTY_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_EMPTY_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"


def find(folder: str, ask: Ask) -> Repository | None:
    """The repository that holds `folder`. `ask` runs a query, and remembers it."""
    place = discover(folder, ask)
    return Repository(place, head, ask) if place and (head := read_head(place[1])) else None


class Repository:
    """`root` is its work tree or, where there is none, its git folder."""

    def __init__(self, place: Place, head: str, ask: Ask) -> None:
        self._work_tree, self._own, self.common_folder, _ = self._place = place
        self.root = self._work_tree or self._own
        self._head = head
        self._ask = ask
        self._ref = head if head.startswith("refs/") else None
        self._reftable = self._ref == "refs/heads/.invalid"  # Its HEAD file is a decoy.
        # A commit, a checkout or an add changes one of these, and so shows at once.
        index = os.environ.get("GIT_INDEX_FILE") or f"{self._own}/index"
        files = [index, f"{self.common_folder}/{self._ref}"]
        if self._reftable:
            files += [f"{folder}/reftable/tables.list" for folder in place[1:3]]
        self._tag = (head, *map(cache.stamp, files))

    @property
    def branch(self) -> str | None:
        if self._reftable and (current := self._ask_refs("branch", "--show-current")) != "":
            return current
        ref = self._ref
        if not ref or self._reftable:
            from slotline.session.git_operation import rebase_file

            ref = rebase_file(self._own, "head-name")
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
        return os.path.basename(self.root) if self._own != self.common_folder else None

    @property
    def name(self) -> str:
        """What the repository is called, in a linked worktree too."""
        if self._work_tree and not self.worktree:
            return os.path.basename(self.root)
        parent, name = os.path.split(self.common_folder)
        hidden = name in (".git", ".bare")
        return os.path.basename(parent) if hidden else name.removesuffix(".git")

    @property
    def operation(self) -> str | None:
        from slotline.session.git_operation import in_progress

        return in_progress(self._own, self._has_ref if self._reftable else None)

    @property
    def status(self) -> dict[str, Any] | None:
        """`commit`, and the counts that `git_output.summarise_status` makes."""
        query = self.ask_status()
        status: dict[str, Any] | None = query.answer() if query else None
        return status

    def ask_status(self) -> Query | None:
        arguments = ("--porcelain=v2", "--branch", "--show-stash", "-z")
        return self._compare("summarise_status", "status", *arguments)

    @property
    def lines_changed(self) -> tuple[int, int] | None:
        base = "HEAD"
        if self.status is not None and not self.status["commit"]:
            long_ids = "objectformat = sha256" in read_text(f"{self.common_folder}/config")
            base = _EMPTY_SHA256 if long_ids else _EMPTY_SHA1
        # Not `git diff`, which rewrites the index whatever it is told.
        arguments = ("--numstat", "-M", "--no-ext-diff", "--no-textconv", base, "--")
        query = self._compare("summarise_lines", "diff-index", *arguments)
        changed: tuple[int, int] | None = query.answer() if query else None
        return changed

    def remote(self, name: str) -> tuple[str, str] | None:
        """The remote's web host, or "" if that is not known, and its path."""
        argv = ["git", *options_for(self._place), "remote", "get-url", "--", name]
        tag = cache.stamp(f"{self.common_folder}/config")
        found: tuple[str, str] | None = self._ask(argv, tag, f"{__name__}_remote:locate").answer()
        return found

    def worktree_on(self, branch: str) -> str | None:
        """The folder of the linked worktree that has `branch` checked out."""
        folder = f"{self.common_folder}/worktrees"
        for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
            if read_head(own := f"{folder}/{name}") == f"refs/heads/{branch}":
                return os.path.dirname(os.path.join(own, read_text(f"{own}/gitdir")))
        return None

    def _has_ref(self, name: str) -> bool:
        return bool(self._ask_refs("rev-parse", "--verify", name))

    def _ask_refs(self, *arguments: str) -> str | None:
        """Ask git, since a reftable cannot be read directly. A stale answer is never used."""
        argv = ["git", *options_for(self._place), *arguments]
        query = self._ask(argv, self._tag, f"{__name__}_output:summarise_text")
        text: str | None = query.answer(exact=True)
        return text

    def _compare(self, summarise: str, command: str, *arguments: str) -> Query | None:
        """Start a command that reads the work tree's files, and so could run their filters."""
        if not self._work_tree:
            return None
        git, options = ["git"], options_for(self._place)
        # A repository inside this one has a config of its own, so git enters none unchecked.
        submodules = ["--ignore-submodules=dirty"]
        has_submodules = os.access(f"{self.root}/.gitmodules", os.F_OK)
        if has_submodules or not is_plain(self._place[3]):
            from slotline.session import git_guard

            if (own := git_guard.own_settings(self._place, self._tag, self._ask)) is None:
                return None
            git, options = [*git_guard.OFFLINE, "git"], options + own
            inner = None
            if has_submodules:
                inner = git_guard.submodule_settings(self._place, own, self._ask)
            if inner is not None:
                options, submodules = options + inner, []
        argv = [*git, *options, command, *submodules, *arguments]
        return self._ask(argv, self._tag, f"{__name__}_output:{summarise}")
