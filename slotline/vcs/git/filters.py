"""Which changes are real, when git was kept from running a repository's own filters.

Without its filter, a file that was only saved again differs from its blob.
"""

from __future__ import annotations

import os

from slotline.system import cache
from slotline.vcs.git.discovery import MOST_INDEX_BYTES
from slotline.vcs.git.proof.checking import is_changed
from slotline.vcs.git.proof.prover import entry_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.vcs.git.proof.prover import AskGit


def sure_changes(
    status: dict[str, Any], filters: set[str], root: str | None, index: str, ask: AskGit
) -> int:
    """How many of the unstaged files git would call changed with those `filters` too."""
    edited = status["clues"]["edited"]
    names = [os.fsdecode(path) for path, _ in edited]
    used = names and ask(["check-attr", "-z", "filter", "--", *names], None, "attribute_values")
    if not used:
        return 0
    entries = cache.read_bytes(index, MOST_INDEX_BYTES) or b""
    sure = 0
    for (path, blob), name, its_filter in zip(edited, names, used, strict=False):
        if blob and its_filter in filters:
            # Git takes another size for a change, without reading the file. A size of 0 is unknown.
            _, size = entry_in(entries, path, like=blob) or (b"", 0)
            sure += bool(size) and is_changed((f"{root}/{name}", size))
        else:
            sure += 1
    return sure
