"""A git repository. What files can tell is read each time; git is asked as seldom as can be."""

from __future__ import annotations

import os
import time

from slotline import jobs
from slotline.system import cache, paths
from slotline.vcs.git.discovery import discover, read_head
from slotline.vcs.git.proof.checking import NEVER_PROVED, holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from slotline.vcs.git.commands import Commands
    from slotline.vcs.git.discovery import Ask, Checkout, Idle
    from slotline.vcs.git.proof.checking import Proof

# With these, another session's git may have other settings than ours.
_SETTINGS_VARIABLES = (
    *("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
    *("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT"),
)


def find(
    folder: str, ask: Ask, since: Callable[[], float], idle: Idle, doubt: Callable[[], None]
) -> Repository | None:
    """The repository that holds `folder`. `ask` runs a query, and remembers it.

    Files may have changed as late as `since()`. `doubt` is called with a value that may be wrong.
    """
    checkout = discover(folder, ask)
    return (
        Repository(checkout, head, ask, since, idle, doubt)
        if checkout and (head := read_head(checkout[1]))
        else None
    )


class Repository:
    """`root` is its work tree or, where there is none, its git folder."""

    def __init__(
        self,
        checkout: Checkout,
        head: str,
        ask: Ask,
        since: Callable[[], float],
        idle: Idle,
        doubt: Callable[[], None],
    ) -> None:
        self._work_tree, self._own, self.common_folder, _ = self._checkout = checkout
        self.root = self._work_tree or self._own
        self._head = head
        self._ask, self._since, self._idle, self._doubt = ask, since, idle, doubt
        self._ref = head if head.startswith("refs/") else None
        self._reftable = self._ref == "refs/heads/.invalid"  # Its HEAD file is a decoy.
        moved = os.environ.get("GIT_INDEX_FILE")
        self._index = os.path.join(self.root, moved) if moved else f"{self._own}/index"
        files = [f"{self.common_folder}/{self._ref}"]
        if self._reftable:
            files += [f"{folder}/reftable/tables.list" for folder in checkout[1:3]]
        # A commit or a checkout changes the first part, and an add the second.
        self._tag = (
            (head, _settings_in_environment(), *map(cache.stamp, files)),
            cache.stamp(self._index),
        )
        self._commands: Commands | None = None
        self._proved: dict[str, Proof | None] = {}
        self._digest = paths.digest(f"{self.root} {self._own}")
        # By name: a value, when git was asked for it, and its `Commands.idle_delay`.
        self._answers: dict[str, tuple[Any, float, float]] | None = None

    @property
    def branch(self) -> str | None:
        if self._reftable and (current := self._git().about_refs("branch", "--show-current")) != "":
            return current
        ref = self._ref
        if not ref or self._reftable:
            from slotline.vcs.git.operation import rebase_file

            ref = rebase_file(self._own, "head-name")
        return ref.removeprefix("refs/heads/") if ref.startswith("refs/") else None

    @property
    def detached_at(self) -> str | None:
        """The commit, if no branch is checked out or being rebased."""
        if self.branch:
            return None
        if not self._reftable:
            return None if self._ref else self._head
        detached = self._git().about_refs("branch", "--show-current") == ""
        return self._git().about_refs("rev-parse", "HEAD") if detached else None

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
        from slotline.vcs.git.operation import in_progress

        return in_progress(self._own, self._git().has_ref if self._reftable else None)

    @property
    def status(self) -> dict[str, Any] | None:
        """`commit`, and the counts that `output.summarise_status` makes."""
        status: dict[str, Any] | None = self._value("status", lambda git: git.values())
        return status

    def status_of(self, name: str) -> Any:
        """One of `status`, `dirty` or `ahead_behind`. Git is run only if it may have changed."""
        if not self._is_recent(name) and (proof := self._proof(name)):
            return proof[0]
        return self._value(name, lambda git: git.value(name))

    def prepare(self, names: Sequence[str]) -> None:
        """Start git, if `status_of` will need it for any of these."""
        names = [name for name in names if not self._is_recent(name)]
        if not (NEVER_PROVED.isdisjoint(names) and all(map(self._proof, names))):
            self._git().start_status()

    @property
    def lines_changed(self) -> tuple[int, int] | None:
        lines: tuple[int, int] | None = self._value(
            "lines", lambda git: git.lines_changed(has_commit=self.status_of("commit") != "")
        )
        return lines

    def remote(self, name: str) -> tuple[str, str] | None:
        """The remote's web host, or "" if that is not known, and its path."""
        config = cache.stamp(f"{self.common_folder}/config")
        remote: tuple[str, str] | None = self._value(
            f"remote {name} {config}", lambda git: git.remote(name, config)
        )
        return remote

    def _value(self, name: str, ask: Callable[[Commands], Any]) -> Any:
        """A value that git has lately given any session, or else its answer now."""
        if self._is_recent(name):
            return self._recent_answers()[name][0]
        value = ask(git := self._git())
        asked, delay, answers = git.asked_at(), git.idle_delay(), self._recent_answers()
        self._answers = {}
        if self._will_do(asked, delay):  # It may be in doubt, or an old one of the app's.
            # An older answer must not come back once a newer one has been shown.
            self._answers = {one: kept for one, kept in answers.items() if kept[1] >= asked}
            self._answers[name] = value, asked, delay
        cache.store(f"jobs/answers-{self._digest}", (self._tag, self._answers))
        return value

    def _will_do(self, asked: float, delay: float) -> bool:
        return 0 <= time.time() - asked < jobs.FRESH_S or self._idle(asked, delay)

    def _is_recent(self, name: str) -> bool:
        # Once git has been asked, every value is from its answer.
        return name in self._recent_answers() and not self._has_status()

    def _recent_answers(self) -> dict[str, tuple[Any, float, float]]:
        if self._answers is None:
            stored = None if self._since() else cache.load(f"jobs/answers-{self._digest}")
            answers = stored[1] if stored and stored[0] == self._tag else {}
            self._answers = {name: one for name, one in answers.items() if self._will_do(*one[1:])}
        return self._answers

    def _has_status(self) -> bool:
        return bool(self._commands and self._commands.status_query)

    def _git(self) -> Commands:
        if self._commands is None:
            from slotline.vcs.git.commands import Commands

            self._commands = Commands(
                self._checkout,
                self._index,
                self._tag,
                self._ask,
                self._since(),
                self._idle,
                self._doubt,
            )
        return self._commands

    def _proof(self, name: str) -> Proof | None:
        if name in NEVER_PROVED or self._has_status():
            return None
        if name not in self._proved:
            file = f"jobs/{name}-{self._digest}"
            self._proved[name] = cache.remembered(
                file, self._tag, lambda: self._git().prove(name, self._ref), holds
            )
        return self._proved[name]


def _settings_in_environment() -> str:
    """As a digest, since they may hold a token."""
    values = [*map(os.environ.get, _SETTINGS_VARIABLES)]
    if values[-1]:  # It counts numbered variables.
        values += [os.environ[name] for name in sorted(os.environ) if "GIT_CONFIG_" in name]
    return paths.digest(str(values))
