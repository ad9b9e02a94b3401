"""Finding the files on which a value of `git status` rests, to make a proof of it.

A clean tree has no proof, nor has a count of changed files: either rests on every file there is.
"""

from __future__ import annotations

import os
import time

from slotline.system import cache, paths
from slotline.vcs.git.discovery import MOST_INDEX_BYTES, read_text
from slotline.vcs.git.proof.checking import is_changed, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from slotline.jobs.outcome import Outcome
    from slotline.vcs.git.discovery import Checkout
    from slotline.vcs.git.proof.checking import Proof, Stamps, Witness

    # Runs a git command, given its tag and the function of `git/output` that summarises it.
    AskGit = Callable[[list[str], Any, str], Any]
    # Each piece of evidence that would be enough, the cheapest and most lasting first.
    Evidence = Iterator[tuple[Stamps | None, Witness | None]]

# Two writes within one tick of a file system's clock leave the same stamp.
_TICK_S = 0.02
_COARSE_TICK_S = 2.0  # Where times are in whole seconds, as on FAT and HFS+.
_FILE_MODES = (0o100644.to_bytes(4), 0o100755.to_bytes(4))


class Prover:
    """`last` is how the last `git status` ended. `ref` is the branch that HEAD names."""

    def __init__(
        self, checkout: Checkout, index: str, ref: str | None, last: Outcome, ask: AskGit
    ) -> None:
        self._root, self._own, self._common = str(checkout[0]), checkout[1], checkout[2]
        self._index, self._ref, self._ask = index, ref, ask
        self._asked, self._clues = last["started"], last["output"]["clues"]

    def prove(self, name: str, value: Any, same_index: bool) -> Proof | None:
        refs = [self._ref] if self._ref else []
        if name == "ahead_behind" and (upstream := self._clues["upstream"]):
            refs += [f"refs/{kind}{upstream}" for kind in ("remotes/", "heads/", "")]
        if (history := self._history(refs)) is not None:
            for stamps, witness in self._evidence(name, same_index):
                if stamps is not None:
                    return value, self._asked, history + stamps, witness
        return None

    def _history(self, refs: list[str]) -> Stamps | None:
        """What every value rests on: the commits that HEAD and `refs` lead to."""
        files = [f"{self._common}/{ref}" for ref in refs]
        if any(read_text(file).startswith("ref:") for file in files):  # It leads to another.
            return None
        files += [f"{self._own}/HEAD", f"{self._common}/refs/replace"]
        if os.path.isdir(f"{self._common}/reftable"):
            files += [f"{folder}/reftable/tables.list" for folder in (self._own, self._common)]
        if os.path.lexists(packed := f"{self._common}/packed-refs"):
            return self._unchanged([*files, packed])
        # Git never deletes that file, so it was not there. Its folder changes with every `git add`.
        stamps = self._unchanged(files)
        return stamps and [*stamps, (packed, None)]

    def _evidence(self, name: str, same_index: bool) -> Evidence:
        if name == "commit":
            yield [], None
        elif name == "stashes":
            yield self._unchanged([f"{self._common}/logs/refs/stash"]), None
        elif name == "ahead_behind":
            yield self._with_settings([f"{self._common}/shallow"]), None
        elif same_index and (index := self._unchanged([self._index])):
            for stamps, witness in self._under_the_same_index(name):
                yield None if stamps is None else index + stamps, witness
        elif name == "dirty":
            yield from self._under_a_new_index()

    def _under_the_same_index(self, name: str) -> Evidence:
        if name == "conflicts" or (name == "dirty" and self._clues["in_index"]):
            yield [], None
        elif name == "staged":  # Settings decide whether a rename is one change or two.
            yield self._with_settings([f"{self._root}/.gitmodules"]), None
        elif name == "dirty":
            yield from self._changes()

    def _under_a_new_index(self) -> Evidence:
        """`git add` rewrites the index, and so may anyone's `git status`."""
        if not (stamps := self._unchanged([self._index], since=time.time())):
            return
        index = self._read_index()
        for path, blob in self._clues["edited"]:
            if blob and (entry := entry_in(index, path, like=blob)):
                if entry[0] != blob:  # That was HEAD's blob too, so the edit is now staged.
                    yield stamps, None
                elif witness := self._resized(path, entry[1]):
                    yield stamps, witness

    def _resized(self, path: bytes, size: int) -> Witness | None:
        """Git takes another size than the index's for a change, without reading the file.

        So this holds through further edits, and whatever the settings say. A size of 0 is unknown.
        """
        witness = self._file(path), size
        return witness if size and is_changed(witness) else None

    def _changes(self) -> Evidence:
        edited = self._clues["edited"]
        index = self._read_index()
        for path, blob in edited:
            file = self._file(path)
            entry = entry_in(index, path, like=blob) if blob else None
            if entry and entry[0] == blob and (witness := self._resized(path, entry[1])):
                yield [], witness
            if not (blob or os.path.lexists(file)):
                yield [(file, None)], None
        for path in self._clues["untracked"]:
            if path.endswith(b"/") and not os.path.lexists(self._file(path + b".git")):
                path = self._untracked_in(path) or path
            file = self._file(path)
            if is_changed((file, -1)):
                yield self._with_settings(self._rules_above(path)), (file, -1)
            elif os.path.lexists(marker := f"{file}.git") and path.endswith(b"/"):  # A repository.
                files = [marker, f"{marker}/HEAD", *self._rules_above(path[:-1])]
                yield self._with_settings(files), None
        for path, _ in edited:
            yield self._with_settings([self._file(path), *self._rules_above(path)]), None

    def _read_index(self) -> bytes:
        """Only edited files are looked up in it, so without any it is not read."""
        return (self._clues["edited"] and cache.read_bytes(self._index, MOST_INDEX_BYTES)) or b""

    def _file(self, path: bytes) -> str:
        return f"{self._root}/{os.fsdecode(path)}"

    def _untracked_in(self, folder: bytes) -> bytes | None:
        """Git reports a new folder as a whole, though some of its files may be ignored."""
        rules = self._rules_above(folder)
        if not (os.path.isdir(self._file(folder)) and self._with_settings(rules)):
            return None  # No file in it could serve, and asking would use up the wait for git.
        pattern = f":(literal){os.fsdecode(folder)}"
        arguments = ["ls-files", "--others", "--exclude-standard", "-z", "--", pattern]
        path: bytes | None = self._ask(arguments, self._asked, "first_path")
        return path

    def _rules_above(self, path: bytes) -> list[str]:
        """The repository's own files that could ignore `path`, or change how it is compared."""
        files = [f"{self._common}/info/exclude", f"{self._common}/info/attributes"]
        files += [f"{self._root}/.gitignore", f"{self._root}/.gitattributes"]
        while path := path.rpartition(b"/")[0]:
            folder = self._file(path)  # Its `.git` is missing, so the folder's own time counts.
            files += [f"{folder}/{name}" for name in (".gitignore", ".gitattributes", ".git")]
        return files

    def _with_settings(self, files: list[str]) -> Stamps | None:
        """The stamps of `files`, and of all that git reads its settings and global rules from."""
        if (stamps := self._unchanged(files)) is None or "GIT_CONFIG" in os.environ:
            return None  # With that variable, `git config` lists another file than git reads.
        arguments = ["config", "--list", "--show-origin", "-z"]
        if (named := self._ask(arguments, self._asked, "settings_files")) is None:
            return None
        named = {os.path.join(self._root, file) for file in (*named, *self._usual_settings())}
        settings = self._unchanged([*named - {os.devnull}])
        return None if settings is None else stamps + settings

    def _usual_settings(self) -> list[str]:
        """Those that git looks for unasked. It lists none that is missing or empty."""
        home = os.environ.get("HOME") or paths.home()
        folder = os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config"
        files = [f"{folder}/git/{name}" for name in ("config", "ignore", "attributes")]
        files += [f"{home}/.gitconfig", f"{self._common}/config", f"{self._own}/config.worktree"]
        files += filter(None, map(os.environ.get, ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")))
        programs = os.environ.get("PATH", "").split(os.pathsep)
        prefixes = [os.path.dirname(one) for one in programs if os.path.exists(f"{one}/git")]
        for prefix in ("", *prefixes[:1]):
            files += [f"{prefix}/etc/gitconfig", f"{prefix}/etc/gitattributes"]
        return files

    def _unchanged(self, files: list[str], since: float = 0) -> Stamps | None:
        """The files' stamps, if none has changed since that time, or else since git was started."""
        stamps = [(file, stamp(file)) for file in files]  # First, so that no change goes unseen.
        return stamps if all(_settled_at(file) < (since or self._asked) for file in files) else None


def _settled_at(file: str) -> float:
    """A time after which `file` was not changed, and any change would have shown in its stamp."""
    try:
        status = os.lstat(file)
    except OSError:  # It may have been deleted, but no later than its folder was changed.
        folder = os.path.dirname(file)
        return _settled_at(folder) if folder != file else float("inf")
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    settled = changed / 1e9 + (_TICK_S if changed % 10**9 else _COARSE_TICK_S)
    if os.path.islink(file) and not os.path.islink(target := os.path.realpath(file)):
        return max(settled, _settled_at(target))
    return settled


def entry_in(index: bytes, path: bytes, like: bytes) -> tuple[bytes, int] | None:
    """A file's blob and size in git's index, by a search of its bytes: parsing would take too long.

    `like` is any blob's id, in hex, for the length that ids have.
    None unless the entry is in the usual, plain form, with no flag such as `assume-unchanged`.
    """
    # An entry ends with the mode, the owner, the group and the size, of four bytes each, and then
    # the blob's id, the length of the path, and the path.
    end = index.find(len(path).to_bytes(2) + path + b"\0")
    start = end - len(like) // 2
    # A short path may also turn up by chance, in some other field.
    if start < 16 or index[start - 16 : start - 12] not in _FILE_MODES:
        return None
    return index[start:end].hex().encode(), int.from_bytes(index[start - 4 : start])
