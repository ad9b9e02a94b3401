"""The git commands that are run for one checkout. A render that needs none never loads this."""

from __future__ import annotations

import os

from slotline.jobs import query
from slotline.vcs.git.discovery import is_plain, options_for, read_text
from slotline.vcs.git.proof.checking import holds, value_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.vcs.git.discovery import Ask, Checkout
    from slotline.vcs.git.proof.checking import Proof

# The id of a tree with nothing in it, which depends on the repository's hash.
_EMPTY_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_EMPTY_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
_STATUS = ("status", "--porcelain=v2", "--branch", "--show-stash", "-z")
_OUTPUT = "slotline.vcs.git.output"


class Commands:
    """`tag` has a part for HEAD and one for the index. An answer is None if git has given none."""

    def __init__(self, checkout: Checkout, tag: Any, ask: Ask) -> None:
        self._checkout = checkout
        self._tag = tag
        self._ask = ask
        self.status_query: query.Query | None = None

    def start_status(self) -> None:
        if not self.status_query and (argv := self._guarded(*_STATUS)):
            self.status_query = self._ask(argv, self._tag, f"{_OUTPUT}:summarise_status")

    def status(self) -> dict[str, Any] | None:
        self.start_status()
        return self.status_query.answer() if self.status_query else None

    def prove(self, name: str, index: str, ref: str | None) -> Proof | None:
        """A proof of that value, if git's last answer cannot be used without one."""
        last = (argv := self._guarded(*_STATUS)) and query.outdated(argv, self._tag)
        if not last or last["tag"][0] != self._tag[0]:
            return None
        if (value := value_in(last["output"], name)) is False:  # A clean tree has none.
            return None
        from slotline.vcs.git.proof.prover import Prover

        prover = Prover(self._checkout, index, ref, last, self._ask_for_proof)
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
        return self._ask(argv, self._tag, f"{_OUTPUT}:summarise_lines").answer() if argv else None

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

    def _ask_for_proof(self, arguments: list[str], tag: Any, summarise: str) -> Any:
        argv = self._guarded(*arguments)
        return argv and self._ask(argv, tag, f"{_OUTPUT}:{summarise}").answer(exact=True)

    def _guarded(self, command: str, *arguments: str) -> list[str] | None:
        """A command that may read the work tree's files, kept from running their filters."""
        if not (work_tree := self._checkout[0]):
            return None
        git, options = ["git"], options_for(self._checkout)
        # A repository inside this one has a config of its own, so git enters none unchecked.
        submodules = ["--ignore-submodules=dirty"] if command in ("status", "diff-index") else []
        has_submodules = os.access(f"{work_tree}/.gitmodules", os.F_OK)
        if has_submodules or not is_plain(self._checkout[3]):
            from slotline.vcs.git import guard

            if (own := guard.own_settings(self._checkout, self._tag, self._ask)) is None:
                return None
            git, options = [*guard.OFFLINE, "git"], options + own
            inner = None
            if has_submodules:
                inner = guard.submodule_settings(self._checkout, own, self._ask)
            if inner is not None:
                options, submodules = options + inner, []
        return [*git, *options, command, *submodules, *arguments]
