"""Kimi Code's wire file."""

from __future__ import annotations

import os

from slotline.system import cache, lineage, liveness, paths
from slotline.system.quickjson import dig, first_value
from slotline.transcript.dialects import Dialect, Process, ending_of, read_json, time_in
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Summary

_WIRE = "/agents/main/wire.jsonl"
_AGENT_ENDS = ("subagent.completed", "subagent.failed", "subagent.cancelled")


class KimiCode(Dialect):
    noise = (b'{"message":', b'{"type":"llm.', b'{"type":"context.append_message"')
    targets = {
        **dict.fromkeys(("Read", "ReadMediaFile", "Edit", "Write"), ("path", "file")),
        "Bash": ("command", "command"),
        "FetchURL": ("url", "url"),
    }

    def locate(self, profile: str, facts: Facts) -> str | None:
        index = cache.read_bytes(f"{profile}/session_index.jsonl") or b""
        found = index.rfind(f'"{facts.get("session_id")}"'.encode("utf-8", "replace"))
        if found < 0:
            return None
        try:
            entry = first_value(index[index.rfind(b"\n", 0, found) + 1 :].partition(b"\n")[0])
        except ValueError:
            return None
        folder = dig(entry, ("sessionDir",))
        return folder + _WIRE if isinstance(folder, str) else None

    def time_of(self, row: Row) -> float | None:
        return time_in(row.get("time"))

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        kind = row["type"]
        if kind == "context.append_loop_event":
            self._of_tool(row["event"], summary)
        elif kind == "turn.prompt":
            summary.new_turn()
        elif kind in ("turn.cancel", "turn.ended") and row.get("target") != "queued":
            summary.end_turn()
        elif kind == "usage.record":
            summary.add_tokens(*_tokens(row["usage"]))
        elif kind == "interaction.request":
            summary.ask(row["id"])
        elif kind == "interaction.resolved":
            summary.questions.pop(row["id"], None)
        elif kind == "permission.record_approval_result":
            if row["result"]["decision"] != "approved":
                summary.notes["refused"] = text(row["toolCallId"])
        elif kind == "tools.update_store" and row["key"] == "todo":
            summary.set_todos((todo["title"], todo["status"]) for todo in row["value"])
        elif kind == "full_compaction.complete":
            summary.compactions += 1
        elif kind.startswith(("subagent.", "task.")):
            _of_agent(kind, row, summary)

    def _of_tool(self, event: Row, summary: Summary) -> None:
        if event["type"] == "tool.call":
            self.start_call(summary, event["toolCallId"], event["name"], event.get("args"))
            if event["name"] == "Skill":
                summary.use_skill(event["args"]["skill"])
        elif event["type"] == "tool.result":
            id = event["toolCallId"]
            if summary.notes.get("refused") == id:
                summary.end_call(summary.notes.pop("refused"), "stopped")
            else:
                summary.end_call(id, "failed" if event["result"].get("isError") else "done")

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        """A resume writes no row, but each start notes when it opened the session's workspace."""
        workspace = os.path.dirname(path.removesuffix(_WIRE))
        listed = read_json(f"{workspace}/../../workspaces.json")
        entry = dig(listed, ("workspaces", os.path.basename(workspace)))
        opened = time_in(dig(entry, ("last_opened_at",))) or 0
        if "pid" in facts:  # The register knows its process, and since when that has the session.
            started = min(opened, facts["started_at"])
            return Process(facts["pid"], started if started > summary.latest else None)
        # It was another session that started there if rows have come since, or if the process that
        # wrote the last of them lives. No file names that process, but it is what runs the bar.
        pid = cache.load(name := f"transcripts/{paths.digest(path)}.pid")
        if opened > summary.latest:
            return Process(pid, None if pid and liveness.is_alive(pid) else opened)
        if "KIMI_CODE_STATUS_LINE" in os.environ and (caller := lineage.caller()) != pid:
            cache.store(name, pid := caller)
        return Process(pid)


def _of_agent(kind: str, row: Row, summary: Summary) -> None:
    if kind == "subagent.spawned":
        model = None if str(row.get("model")).startswith("__") else row.get("model")  # An alias.
        named = row.get("subagentName"), row.get("description"), model
        summary.start_agent(row["subagentId"], *named, row.get("runInBackground") is True)
    elif kind in _AGENT_ENDS:
        ending = ending_of(kind.partition(".")[2])
        summary.end_agent(row["subagentId"], ending, row.get("contextTokens"))
        summary.add_tokens(*_tokens(row["usage"]))
    elif kind == "task.terminated" and row["info"]["status"] == "lost":  # Found at a resume.
        summary.end_process()
    elif kind == "task.terminated":
        summary.end_agent(row["info"]["agentId"], ending_of(row["info"]["status"]))


def _tokens(usage: Row) -> list[int]:
    names = ("inputOther", "output", "inputCacheRead", "inputCacheCreation")
    fresh, output, cached, written = (count(usage.get(name)) for name in names)
    return [fresh + cached + written, output, cached, written]


DIALECT = KimiCode()
