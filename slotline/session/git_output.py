"""Parsing git's output into the values that are cached."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def summarise_text(output: bytes) -> str:
    return output.decode("utf-8", "replace").strip()


def summarise_lines(output: bytes) -> tuple[int, int]:
    rows = [row for line in output.splitlines() if (row := line.split(b"\t"))[0].isdigit()]
    return sum(int(row[0]) for row in rows), sum(int(row[1]) for row in rows)


def summarise_status(output: bytes) -> dict[str, Any]:
    counts = ("staged", "unstaged", "untracked", "conflicts", "stashes", "ahead", "behind")
    status: dict[str, Any] = {**dict.fromkeys(counts, 0), "commit": ""}
    entries = iter(output.split(b"\0"))
    for entry in entries:
        kind = entry[:1]
        if kind in (b"1", b"2"):
            status["staged"] += entry[2:3] != b"."
            status["unstaged"] += entry[3:4] != b"."
            if kind == b"2":
                next(entries, None)  # A rename's old path.
        elif kind in (b"?", b"u"):
            status["untracked" if kind == b"?" else "conflicts"] += 1
        elif entry.startswith(b"# branch.oid ") and not entry.endswith(b")"):
            status["commit"] = entry.split()[2].decode()
        elif entry.startswith(b"# branch.ab "):
            status["ahead"], status["behind"] = (abs(int(word)) for word in entry.split()[2:])
        elif entry.startswith(b"# stash "):
            status["stashes"] = int(entry.split()[2])
    return status
