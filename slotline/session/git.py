"""A git repository. What files can tell is read each time; what needs git is cached briefly."""

from __future__ import annotations

import os

from slotline import cache, paths
from slotline.session import git_proof
from slotline.session.git_discovery import discover, is_plain, options_for, read_head, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from slotline.jobs.query import Query
    from slotline.session.git_discovery import Ask, Place
    from slotline.session.git_proof import Proof

# The id of a tree with nothing in it, which depends on the repository's hash.
_EMPTY_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_EMPTY_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
_STATUS = ("status", "--porcelain=v2", "--branch", "--show-stash", "-z")
_NEVER_PROVED = {"unstaged", "untracked"}  # An edit to any file could change them.
# With these, another session's git may have other settings than ours.
_SETTINGS_VARIABLES = (
    *("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
    *("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT"),
)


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
        moved = os.environ.get("GIT_INDEX_FILE")
        self._index = os.path.join(self.root, moved) if moved else f"{self._own}/index"
        files = [self._index, f"{self.common_folder}/{self._ref}"]
        if self._reftable:
            files += [f"{folder}/reftable/tables.list" for folder in place[1:3]]
        self._tag = (head, _settings_in_environment(), *map(cache.stamp, files))
        self._status: Query | None = None
        self._proved: dict[str, Proof | None] = {}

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
        answer = self._status_answer()
        return answer and {name: value for name, value in answer.items() if name != "clues"}

    def status_of(self, name: str) -> Any:
        """One of `status`, `dirty` or `ahead_behind`. Git is run only if it may have changed."""
        if proof := self._proof(name):
            return proof[0]
        answer = self._status_answer()
        return answer and _value(answer, name)

    def prepare(self, names: Sequence[str]) -> None:
        """Start git, if `status_of` will need it for any of these."""
        if not _NEVER_PROVED.isdisjoint(names) or not all(map(self._proof, names)):
            self._ask_status()

    @property
    def lines_changed(self) -> tuple[int, int] | None:
        base = "HEAD"
        if self.status_of("commit") == "":
            long_ids = "objectformat = sha256" in read_text(f"{self.common_folder}/config")
            base = _EMPTY_SHA256 if long_ids else _EMPTY_SHA1
        # Not `git diff`, which rewrites the index whatever it is told.
        arguments = ("--numstat", "-M", "--no-ext-diff", "--no-textconv", base, "--")
        argv = self._guarded("diff-index", *arguments)
        changed: tuple[int, int] | None = self._answer(argv, self._tag, "summarise_lines")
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
        text: str | None = self._answer(argv, self._tag, "summarise_text", exact=True)
        return text

    def _answer(self, argv: list[str] | None, tag: Any, summarise: str, exact: bool = False) -> Any:
        return argv and self._ask(argv, tag, f"{__name__}_output:{summarise}").answer(exact=exact)

    def _ask_status(self) -> None:
        if not self._status and (argv := self._guarded(*_STATUS)):
            self._status = self._ask(argv, self._tag, f"{__name__}_output:summarise_status")

    def _status_answer(self) -> dict[str, Any] | None:
        self._ask_status()
        return self._status.answer() if self._status else None

    def _proof(self, name: str) -> Proof | None:
        if self._status or name in _NEVER_PROVED:  # Once git has been asked, all is from it.
            return None
        if name not in self._proved:
            self._proved[name] = self._find_proof(name)
        return self._proved[name]

    def _find_proof(self, name: str) -> Proof | None:
        """One that holds now: the stored one, or else a new one from git's last answer."""
        file = f"jobs/{name}-{paths.digest(f'{self.root} {self._own}')}"
        stored: tuple[Any, Proof] | None = cache.load(file)
        if stored and stored[0] == self._tag and git_proof.holds(stored[1]):
            return stored[1]
        from slotline.jobs.query import expired

        last = (argv := self._guarded(*_STATUS)) and expired(argv, self._tag)
        if not last or (name == "dirty" and not _value(last["output"], name)):
            return None
        from slotline.session.git_prover import Prover

        def ask(arguments: list[str], tag: Any, summarise: str) -> Any:
            return self._answer(self._guarded(*arguments), tag, summarise, exact=True)

        prover = Prover(self._place, self._index, self._ref, last, ask)
        proof = prover.prove(name, _value(last["output"], name))
        if not (proof and git_proof.holds(proof)):
            return None
        cache.store(file, (self._tag, proof))
        return proof

    def _guarded(self, command: str, *arguments: str) -> list[str] | None:
        """A command that may read the work tree's files, kept from running their filters."""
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
        compares = command in ("status", "diff-index")
        return [*git, *options, command, *(submodules if compares else ()), *arguments]


def _settings_in_environment() -> str:
    """As a digest, since they may hold a token."""
    values = [*map(os.environ.get, _SETTINGS_VARIABLES)]
    if values[-1]:  # It counts numbered variables.
        values += [os.environ[name] for name in sorted(os.environ) if "GIT_CONFIG_" in name]
    return paths.digest(str(values))


def _value(status: dict[str, Any], name: str) -> Any:
    if name == "dirty":
        return any(map(status.get, ("staged", "unstaged", "untracked", "conflicts")))
    return (status["ahead"], status["behind"]) if name == "ahead_behind" else status[name]
