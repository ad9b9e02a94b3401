"""The git commands that are run for one checkout. A render that needs none never loads this."""

from __future__ import annotations

import os

from slotline.jobs import query
from slotline.system import cache
from slotline.vcs.git.discovery import LONGEST_S, is_plain, options_for, read_text
from slotline.vcs.git.proof.checking import holds, value_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.jobs.outcome import Outcome
    from slotline.vcs.git.discovery import Ask, Checkout, Idle
    from slotline.vcs.git.proof.checking import Proof

# The id of a tree with nothing in it, which depends on the repository's hash.
_EMPTY_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_EMPTY_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
_STATUS = ("status", "--porcelain=v2", "--branch", "--show-stash", "-z")
_OUTPUT = "slotline.vcs.git.output"
# A change by hand in an idle session shows within a time that grows as git's cost does:
# 10 s at 2,000 files, 30 s at 20,000, and never more than a minute.
_LEAST_DELAY_S, _FILES_PER_S, _MOST_DELAY_S = 7.7, 900, 60


class Commands:
    """`tag` has a part for HEAD and one for the index. An answer is None if git has given none."""

    def __init__(
        self,
        checkout: Checkout,
        index: str,
        tag: Any,
        ask: Ask,
        since: float,
        idle: Idle,
        doubt: Callable[[], None],
    ) -> None:
        self._checkout = checkout
        self._index = index
        self._tag = tag
        self._run = ask
        self._since = since
        self._idle = idle
        self._on_doubt = doubt
        self._queries: list[query.Query] = []
        self._has_doubted = False
        self._status: tuple[list[str] | None, Outcome | None] | None = None
        self._has_submodules = os.access(f"{checkout[0]}/.gitmodules", os.F_OK)
        self._skips_submodules = False
        self._skipped_filters: set[str] = set()
        self.status_query: query.Query | None = None

    def start_status(self) -> None:
        argv, last = self._status_command()
        if argv and not self.status_query:
            summarise = f"{_OUTPUT}:summarise_status"
            same = last and last["tag"] == self._tag and not self._since
            lasts = (
                LONGEST_S if last and same and self._idle(last["started"], self.idle_delay()) else 0
            )
            self.status_query = self._ask(argv, self._tag, summarise, lasts, self._since, last)

    def asked_at(self) -> float:
        """When git was asked for the oldest of the answers so far. 0 if any is in doubt."""
        return 0 if self._has_doubted else min([one.asked_at for one in self._queries], default=0)

    def idle_delay(self) -> float:
        """The seconds within which git must be asked again, while the agent is idle."""
        try:
            with open(self._index, "rb", buffering=0) as index:
                files = int.from_bytes(index.read(12)[8:])
        except OSError:
            files = 0
        last = self._status and self._status[1]
        delay = min(_LEAST_DELAY_S + files / _FILES_PER_S, _MOST_DELAY_S)
        return delay - (last["took"] if last else 0)

    def _ask(self, *arguments: Any, **keywords: Any) -> query.Query:
        self._queries.append(self._run(*arguments, **keywords))
        return self._queries[-1]

    def _doubt(self) -> None:
        self._has_doubted = True
        self._on_doubt()

    def value(self, name: str) -> Any:
        """One value of the status. If it may be wrong it is doubted, and `dirty` is then None."""
        if not (status := self._answer()):
            return self._doubt() if self._checkout[0] else None
        if self._is_sure(name, status):
            return self._value_in(status, name)
        self._doubt()
        return None if name == "dirty" else status[name]

    def values(self) -> dict[str, Any] | None:
        names = [name for name in self._answer() or () if name != "clues"]
        return {name: self.value(name) for name in names} if names else self.value("dirty")

    def _answer(self) -> dict[str, Any] | None:
        self.start_status()
        return self.status_query.answer() if self.status_query else None

    def _value_in(self, status: dict[str, Any], name: str) -> Any:
        if name == "stashes" and not status[name]:  # Before 2.35, git leaves them out.
            return (cache.read_bytes(f"{self._checkout[2]}/logs/refs/stash") or b"").count(b"\n")
        return value_in(status, name)

    def _is_sure(self, name: str, status: dict[str, Any]) -> bool:
        """Whether a git with no guard on it would have given the same value."""
        if name not in ("dirty", "unstaged"):
            return True
        if name == "dirty" and (status["staged"] or status["untracked"] or status["conflicts"]):
            return True
        sure = status["unstaged"]
        if sure and self._skipped_filters:
            from slotline.vcs.git.filters import sure_changes

            sure = sure_changes(
                status, self._skipped_filters, self._checkout[0], self._index, self._ask_exactly
            )
        if name == "dirty" and sure:
            return True
        return sure == status["unstaged"] and not self._skips_submodules

    def prove(self, name: str, ref: str | None) -> Proof | None:
        """A proof of that value, if git's last answer cannot be used without one."""
        last = self._status_command()[1]
        if not last or last["code"] != 0 or last["tag"][0] != self._tag[0]:
            return None
        if query.is_usable(last, self._tag, self._since):
            return None
        value = self._value_in(last["output"], name)
        if value is False or not self._is_sure(name, last["output"]):  # A clean tree has none.
            return None
        from slotline.vcs.git.proof.prover import Prover

        prover = Prover(self._checkout, self._index, ref, last, self._ask_exactly)
        proof = prover.prove(name, value, same_index=last["tag"] == self._tag)
        return proof if proof and holds(proof) else None

    def lines_changed(self, has_commit: bool) -> tuple[int, int] | None:
        base = "HEAD"
        if not has_commit:
            long_ids = "objectformat = sha256" in read_text(f"{self._checkout[2]}/config")
            base = _EMPTY_SHA256 if long_ids else _EMPTY_SHA1
        # Not `git diff`, which rewrites the index whatever it is told.
        arguments = ("--numstat", "-M", "--no-ext-diff", "--no-textconv", base, "--")
        argv = self._guarded("diff-index", *arguments)
        if self._skipped_filters:
            self.value("unstaged")  # The lines are in doubt if the files are.
        summarise = f"{_OUTPUT}:summarise_lines"
        return self._ask(argv, self._tag, summarise, since=self._since).answer() if argv else None

    def remote(self, name: str, tag: Any) -> tuple[str, str] | None:
        argv = ["git", *options_for(self._checkout), "remote", "get-url", "--", name]
        found: tuple[str, str] | None = self._ask(
            argv, tag, "slotline.vcs.git.remote:locate"
        ).answer()
        return found

    def about_refs(self, *arguments: str) -> str | None:
        """For a reftable, which cannot be read directly. A stale answer is never used."""
        argv = ["git", *options_for(self._checkout), *arguments]
        text: str | None = self._ask(argv, self._tag, f"{_OUTPUT}:summarise_text").answer(
            exact=True
        )
        return text

    def has_ref(self, name: str) -> bool:
        return bool(self.about_refs("rev-parse", "--verify", name))

    def _ask_exactly(self, arguments: list[str], tag: Any, summarise: str) -> Any:
        argv = self._guarded(*arguments)
        return argv and self._ask(argv, tag, f"{_OUTPUT}:{summarise}").answer(exact=True)

    def _status_command(self) -> tuple[list[str] | None, Outcome | None]:
        """The command for the status, and how it last ended."""
        if self._status is None:
            argv = self._guarded(*_STATUS)
            last = query.last_run(argv) if argv else None
            # If it has been run under this very index, the index has been searched.
            is_searched = last and last["tag"][1] == self._tag[1]
            if argv and not (is_searched or self._has_submodules):
                from slotline.vcs.git.nested import may_nest

                if may_nest(self._index):
                    self._has_submodules = True
                    return self._status_command()
            self._status = argv, last
        return self._status

    def _guarded(self, command: str, *arguments: str) -> list[str] | None:
        """A command that may read the work tree's files, kept from running their filters."""
        if not self._checkout[0]:
            return None
        git, options = ["git"], options_for(self._checkout)
        # A repository inside this one has a config of its own, so git enters none unchecked.
        submodules = ["--ignore-submodules=dirty"] if command in ("status", "diff-index") else []
        if self._has_submodules or not is_plain(self._checkout[3]):
            from slotline.vcs.git import guard

            if (own := guard.own_settings(self._checkout, self._tag, self._ask)) is None:
                return None
            git, options = [*guard.OFFLINE, "git"], options + own
            inner = None
            if self._has_submodules:
                inner = guard.submodule_settings(self._checkout, own, self._ask)
            if inner is not None:
                options, submodules = options + inner, []
            self._skips_submodules = self._has_submodules and inner is None
            keys = (one.partition("=")[0] for one in options if one.startswith("filter."))
            self._skipped_filters = {key.partition(".")[2].rpartition(".")[0] for key in keys}
        return [*git, *options, command, *submodules, *arguments]
