"""Proofs that a value of the last `git status` still stands, checked without running git.

`prover` makes one when git's answer is no longer fresh, and every session then uses it.
"""

from __future__ import annotations

import os
import time

from slotline.system import cache
from slotline.vcs.git.discovery import LONGEST_S

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Stamps = list[tuple[str, Any]]  # Files, each with the stamp that it must keep.
    Witness = tuple[str, int]  # A file that counts as a change while it has any size but this.
    # The value, when git was asked for it, and what it rests on.
    Proof = tuple[Any, float, Stamps, Witness | None]

NEVER_PROVED = {"status", "unstaged", "untracked"}  # An edit to any file could change them.


def value_in(status: dict[str, Any], name: str) -> Any:
    if name == "dirty":
        return any(map(status.get, ("staged", "unstaged", "untracked", "conflicts")))
    return (status["ahead"], status["behind"]) if name == "ahead_behind" else status[name]


def holds(proof: Proof | None) -> bool:
    if proof is None:
        return False
    _, asked, stamps, witness = proof
    if not 0 <= time.time() - asked < LONGEST_S or (witness and not is_changed(witness)):
        return False
    return all(stamp(file) == kept for file, kept in stamps)


def is_changed(witness: Witness) -> bool:
    try:
        status = os.lstat(witness[0])
    except OSError:
        return False
    # The index keeps only 32 bits of a size.
    return status.st_mode & 0o170000 == 0o100000 and witness[1] != status.st_size < 1 << 31


def stamp(file: str) -> tuple[Any, ...] | None:
    """Like `cache.stamp`, with what tells of a `chmod`, or of an edit whose time was set back."""
    try:
        status = os.lstat(file)
    except OSError:
        return None
    target = cache.stamp(file) if status.st_mode & 0o170000 == 0o120000 else None  # Of a link.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino, target
