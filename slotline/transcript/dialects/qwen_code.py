"""Qwen Code's chat file."""

from __future__ import annotations

import os

from slotline.system.quickjson import dig
from slotline.transcript.dialects import (
    Dialect,
    Process,
    description_of,
    ending_of,
    read_json,
    tagged,
    tagged_count,
    time_in,
)
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import AgentFile, Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Ending, Summary

_ENDINGS: dict[object, Ending] = {"error": "failed", "cancelled": "stopped"}
_COMPRESSED = 1


class QwenCode(Dialect):
    targets = {
        **dict.fromkeys(("read_file", "edit", "write_file"), ("file_path", "file")),
        "run_shell_command": ("command", "command"),
        "web_fetch": ("url", "url"),
    }
    asking = ("ask_user_question", "exit_plan_mode")
    longest_silence = 60

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        kind, subtype = row["type"], row.get("subtype")
        if kind == "assistant":
            self._reply(row, summary)
        elif row.get("isSidechain"):
            return
        elif kind == "tool_result":
            _result(row["toolCallResult"], summary)
        elif subtype == "notification":
            _notice(row["message"]["parts"][0]["text"], summary)
        elif kind == "user" and not subtype:
            summary.new_turn()
        elif subtype == "chat_compression":
            summary.compactions += row["systemPayload"]["info"]["compressionStatus"] == _COMPRESSED
        elif subtype == "ui_telemetry" and not summary.calls:
            event = row["systemPayload"]["uiEvent"]
            # A subagent's requests are in here too, under a prompt id of another form.
            if event["event.name"] == "qwen-code.api_error" and "########" in event["prompt_id"]:
                summary.end_turn()

    def _reply(self, row: Row, summary: Summary) -> None:
        if usage := row.get("usageMetadata"):
            names = ("promptTokenCount", "candidatesTokenCount", "cachedContentTokenCount")
            summary.add_tokens(*[count(usage.get(name)) for name in names])
        if row.get("isSidechain"):
            return
        calls = [part["functionCall"] for part in row["message"]["parts"] if "functionCall" in part]
        if not calls:
            summary.end_turn()
        for call in calls:
            id, name, given = call["id"], call["name"], call.get("args") or {}
            if name == "tool_call":  # It stands for a tool that is loaded on demand.
                name, given = given["name"], given.get("arguments") or {}
            self.start_call(summary, id, name, given)
            if name in ("agent", "task"):
                kind = given.get("subagent_type") or "general-purpose"
                summary.start_agent(id, kind, given.get("description"), None, False)
            elif name == "skill":
                summary.use_skill(given.get("skill"))

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        # Not the file under `sessions`, which says the same and also holds a token.
        said = read_json(path.removesuffix(".jsonl") + ".runtime.json")
        return Process(dig(said, ("pid",)), dig(said, ("started_at",)))

    def agent_folder(self, path: str) -> str:
        chats, name = os.path.split(path)
        return f"{os.path.dirname(chats)}/subagents/{name.removesuffix('.jsonl')}"

    def complete_agent(self, agent: Row, path: str, file: AgentFile) -> Row:
        said = description_of(path)
        model = dig(said, ("model",)) or dig(said, ("persistedCliFlags", "model"))
        agent = agent | {"tokens": sum(file["tokens"][:2]), "model": text(model)}
        # The notice of its end waits until the session is idle.
        status = dig(said, ("status",))
        if not agent["ending"] and status in ("completed", "failed", "cancelled"):
            ended = time_in(dig(said, ("lastUpdatedAt",))) or agent["started"]
            agent |= {"ending": ending_of(status), "ended": ended}
        return agent


def _result(result: Row, summary: Summary) -> None:
    id, shown = result["callId"], result.get("resultDisplay")
    shown = shown if isinstance(shown, dict) else {}
    ending = _ENDINGS.get(result.get("status"), "done")
    summary.end_call(id, ending)
    if shown.get("type") == "todo_list":
        summary.set_todos((todo["content"], todo["status"]) for todo in shown["todos"])
    elif shown.get("status") == "background":
        summary.agents[id]["background"] = True
    else:
        agent_ending = ending_of(shown["status"]) if "status" in shown else ending
        summary.end_agent(id, agent_ending, dig(shown, ("executionSummary", "totalTokens")))
    if ending == "stopped" and not summary.calls:
        summary.end_turn()


def _notice(notice: str, summary: Summary) -> None:
    summary.begin_turn()
    task, status = tagged(notice, "task-id"), tagged(notice, "status")
    for id in [id for id in summary.agents if task.endswith(id)]:
        summary.end_agent(id, ending_of(status), tagged_count(notice, "total_tokens"))


DIALECT = QwenCode()
