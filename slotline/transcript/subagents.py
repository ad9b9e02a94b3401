"""Subagents' own transcripts. One index stands for them all, so that only a changed one is read."""

from __future__ import annotations

import os

from slotline.system import cache, paths
from slotline.system.quickjson import dig
from slotline.transcript.dialects import description_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from slotline.transcript.dialects import AgentFile, Read


def read_agent_files(folder: str, read: Read) -> dict[str, AgentFile]:
    found = [
        f"{parent}/{name}"
        for parent, _, names in os.walk(folder)
        for name in names
        if name.endswith(".jsonl")
    ]
    index = f"transcripts/{paths.digest(folder)}.agents"
    stored: dict[str, AgentFile] = (found and cache.load(index)) or {}
    if (files := _up_to_date(found, stored, read)) != stored:
        cache.store(index, files)
    return files


def read_files_of(calls: set[str], folder: str, read: Read) -> dict[str, AgentFile]:
    """Only the files of the agents that these calls started. A session may have had thousands."""
    index = f"transcripts/{paths.digest(folder)}.shown"
    stored: dict[str, AgentFile] = cache.load(index) or {}
    known = {path: file["call"] for path, file in stored.items() if file["call"] in calls}
    if calls.issubset(known.values()):
        files = _up_to_date(known, stored, read)
    else:
        every = read_agent_files(folder, read)
        files = {path: file for path, file in every.items() if file["call"] in calls}
    if files != stored:
        cache.store(index, files)
    return files


def _up_to_date(
    found: Iterable[str], stored: dict[str, AgentFile], read: Read
) -> dict[str, AgentFile]:
    files: dict[str, AgentFile] = {}
    for path in found:
        known, stamp = stored.get(path), cache.stamp(path)
        if known and known["stamp"] == stamp:
            files[path] = known
        elif summary := read(path):
            call = (known and known["call"]) or dig(description_of(path), ("toolUseId",))
            files[path] = {
                "stamp": stamp,
                "call": call if isinstance(call, str) else os.path.basename(path),
                "tokens": summary.tokens,
                "last_reply": summary.last_reply,
                "model": summary.model,
            }
    return files
