"""Parsing git's output into the values that are cached."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_CLUES = 8


def summarise_text(output: bytes) -> str:
    return output.decode("utf-8", "replace").strip()


def summarise_lines(output: bytes) -> tuple[int, int]:
    rows = [row for line in output.splitlines() if (row := line.split(b"\t"))[0].isdigit()]
    return sum(int(row[0]) for row in rows), sum(int(row[1]) for row in rows)


def summarise_status(output: bytes) -> dict[str, Any]:
    """The counts and the commit, and under `clues` what `proof/prover` starts from."""
    counts = ("staged", "unstaged", "untracked", "conflicts", "stashes", "ahead", "behind")
    status: dict[str, Any] = {**dict.fromkeys(counts, 0), "commit": ""}
    edited: list[tuple[bytes, bytes]] = []  # Each path, and unless it is deleted its blob.
    untracked: list[bytes] = []
    clues = {"in_index": False, "edited": edited, "untracked": untracked, "upstream": ""}
    entries = iter(output.split(b"\0"))
    for entry in entries:
        kind = entry[:1]
        if kind in (b"1", b"2"):
            status["staged"] += entry[2:3] != b"."
            status["unstaged"] += entry[3:4] != b"."
            if kind == b"2":
                next(entries, None)  # A rename's old path.
            if entry[5:6] == b"S":  # A submodule's state rests on a whole repository.
                continue
            if entry[2:3] != b".":
                clues["in_index"] = True
            elif kind == b"1" and len(edited) < _MOST_CLUES:
                *_, blob, path = entry.split(b" ", 8)
                edited.append((path, b"" if entry[3:4] == b"D" else blob))
        elif kind == b"?":
            status["untracked"] += 1
            if len(untracked) < _MOST_CLUES:
                untracked.append(entry[2:])
        elif kind == b"u":
            status["conflicts"] += 1
            clues["in_index"] = True
        elif entry.startswith(b"# branch.upstream "):
            clues["upstream"] = os.fsdecode(entry.split()[2])
        elif entry.startswith(b"# branch.oid ") and not entry.endswith(b")"):
            status["commit"] = entry.split()[2].decode()
        elif entry.startswith(b"# branch.ab "):
            status["ahead"], status["behind"] = (abs(int(word)) for word in entry.split()[2:])
        elif entry.startswith(b"# stash "):
            status["stashes"] = int(entry.split()[2])
    return status | {"clues": clues}


def first_path(output: bytes) -> bytes:
    return output.partition(b"\0")[0]


def attribute_values(output: bytes) -> list[str]:
    """From `git check-attr -z` of one attribute, its value for each path."""
    return os.fsdecode(output).split("\0")[2::3]


def settings_files(output: bytes) -> list[str]:
    """From `git config --list --show-origin`, the files that it read or that its settings name."""
    fields = os.fsdecode(output).split("\0")
    files = []
    for origin, entry in zip(fields[::2], fields[1::2], strict=False):
        key, _, value = entry.partition("\n")
        source = origin.removeprefix("file:") if origin.startswith("file:") else ""
        files.append(source)
        if key.startswith(("include.", "includeif.")) and key.endswith(".path"):
            files.append(os.path.join(os.path.dirname(source), os.path.expanduser(value)))
        elif key in ("core.excludesfile", "core.attributesfile"):
            files.append(os.path.expanduser(value))
    return [file for file in dict.fromkeys(files) if file]
