"""Subagents' own transcripts. One index stands for them all, so that only a changed one is read."""

from __future__ import annotations

import os

from slotline import cache, paths
from slotline.quickjson import dig
from slotline.session.transcript.dialects import description_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from slotline.session.transcript.dialects import AgentFile
    from slotline.session.transcript.summary import Summary


def read_agent_files(folder: str, read: Callable[[str], Summary | None]) -> dict[str, AgentFile]:
    found = [
        f"{parent}/{name}"
        for parent, _, names in os.walk(folder)
        for name in names
        if name.endswith(".jsonl")
    ]
    index = f"transcripts/{paths.digest(folder)}.agents"
    stored: dict[str, AgentFile] = (found and cache.load(index)) or {}
    files: dict[str, AgentFile] = {}
    for path in found:
        known, stamp = stored.get(path), cache.stamp(path)
        if known and known["stamp"] == stamp:
            files[path] = known
        elif summary := read(path):
            call = (known and known["call"]) or dig(description_of(path), ("toolUseId",))
            files[path] = {
                "stamp": stamp,
                "call": call if isinstance(call, str) else None,
                "tokens": summary.tokens,
                "last_reply": summary.last_reply,
                "model": summary.model,
            }
    if files != stored:
        cache.store(index, files)
    return files
