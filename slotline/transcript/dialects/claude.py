"""Claude Code's transcript, and the file in which it states what its process is doing."""

from __future__ import annotations

from slotline.system.quickjson import dig
from slotline.transcript.dialects import (
    Dialect,
    Process,
    ending_of,
    read_json,
    tagged,
    tagged_count,
)
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import AgentFile, Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Ending, Summary

_STATES = {"busy": "working", "waiting": "waiting", "idle": "idle", "shell": "background"}
# The tools and the reminders that begin plan mode, or end it.
_PLANNING = {
    "EnterPlanMode": True,
    "plan_mode": True,
    "ExitPlanMode": False,
    "plan_mode_exit": False,
}
_NOTICE = "<task-notification>"


class Claude(Dialect):
    noise = (b'{"type":"api-request',)
    targets = {
        **dict.fromkeys(("Read", "Edit", "MultiEdit", "Write"), ("file_path", "file")),
        **dict.fromkeys(("Bash", "PowerShell"), ("command", "command")),
        "NotebookEdit": ("notebook_path", "file"),
        "WebFetch": ("url", "url"),
    }
    asking = ("AskUserQuestion", "ExitPlanMode")

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        kind, subtype = row.get("type"), row.get("subtype")
        if kind == "assistant":
            _count_reply(row["message"], summary, seen)
        if row.get("isSidechain"):
            return
        if kind == "assistant":
            self._reply(row, summary, seen)
        elif kind == "user":
            summary.permission = text(row.get("permissionMode")) or summary.permission
            _message(row, summary)
        elif kind == "call-started":
            self._started(row, summary, seen)
        elif kind == "permission-mode":
            summary.permission = text(row["permissionMode"])
        elif kind == "attachment" and row["attachment"]["type"] in _PLANNING:
            _plan(_PLANNING[row["attachment"]["type"]], summary)
        elif kind == "queue-operation" and row["operation"] == "enqueue":
            _notice(row["content"], summary)
        elif kind == "cost-state":  # Written when it leaves the session.
            summary.end_process()
        elif subtype == "turn_duration":
            _turn_over(row, summary)
        elif subtype == "compact_boundary" and ("uuid" not in row or seen.is_new(row["uuid"])):
            summary.compactions += 1
            summary.compacted = True

    def _reply(self, row: Row, summary: Summary, seen: Seen) -> None:
        message = row["message"]
        # It writes an API error as a reply, though no model was called.
        if message.get("model") == "<synthetic>":
            return summary.end_turn()
        summary.compacted = False
        summary.begin_turn()
        if summary.in_turn:
            summary.use_skill(row.get("attributionSkill"))
        for block in message.get("content", ()):
            if block["type"] == "tool_use" and seen.is_new(f"call {block['id']}"):
                # A tool whose starts it has announced before is waiting until this one is.
                queued = block["name"] in summary.notes.get("announced", ())
                self._call(summary, block["id"], block["name"], block.get("input"), queued)
        if message.get("stop_reason") == "end_turn":
            summary.end_turn()
        return None

    def _started(self, row: Row, summary: Summary, seen: Seen) -> None:
        """This row can come before the reply that asks for the call, or after it."""
        id, name = row["toolUseId"], row["name"]
        if name in self.targets:
            summary.notes["announced"] = sorted({*summary.notes.get("announced", ()), name})
        if id in summary.calls:
            summary.calls[id].update(queued=False, started=summary.at)
        elif seen.is_new(f"call {id}"):
            self._call(summary, id, name, row.get("input"), queued=False)

    def _call(self, summary: Summary, id: str, name: str, given: Any, queued: bool) -> None:
        self.start_call(summary, id, name, given, queued)
        if name in ("Agent", "Task"):
            kind = given.get("subagent_type") or "general-purpose"
            summary.start_agent(id, kind, given.get("description"), given.get("model"), False)
        elif name == "Skill":
            summary.use_skill(given["skill"])
        elif name == "TodoWrite":
            summary.set_todos((todo["content"], todo["status"]) for todo in given["todos"])
        elif name == "TaskUpdate":  # Its result says only which fields have changed.
            summary.calls[id]["todo"] = text(given.get("subject"))

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        if "process_file" not in facts:
            return Process()
        said = read_json(facts["process_file"])
        if dig(said, ("sessionId",)) != facts.get("session_id") or said is None:
            return Process()
        state = _STATES.get(str(said.get("status")), "")
        return Process(said.get("pid"), said.get("startedAt"), state, said.get("statusUpdatedAt"))

    def agent_folder(self, path: str) -> str:
        return path.removesuffix(".jsonl") + "/subagents"

    def complete_agent(self, agent: Row, path: str, file: AgentFile) -> Row:
        # Its own figure for an agent is the last request's.
        tokens = (agent["ending"] and agent["tokens"]) or file["last_reply"]
        return agent | {"tokens": tokens, "model": file["model"] or agent["model"]}


def _count_reply(message: Row, summary: Summary, seen: Seen) -> None:
    usage = message.get("usage")
    if isinstance(usage, dict) and message.get("model") != "<synthetic>":
        fresh, written, cached, output = (
            count(usage.get(f"{kind}_tokens"))
            for kind in ("input", "cache_creation_input", "cache_read_input", "output")
        )
        tokens = [fresh + written + cached, output, cached, written]
        summary.add_reply(text(message.get("id")), tokens, seen)
        summary.model = text(message.get("model"))


def _message(row: Row, summary: Summary) -> None:
    content = row["message"]["content"]
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    results = [block for block in blocks if block["type"] == "tool_result"]
    for result in results:
        _result(result, row, summary)
    if results or row.get("isMeta") or row.get("isCompactSummary"):
        return
    said = blocks[0].get("text", "")
    if said.startswith("[Request interrupted"):
        summary.end_turn()
    elif said.startswith(_NOTICE):
        _notice(said, summary)
    elif not said.startswith("<"):  # As the echoes of commands do, which start no turn.
        summary.new_turn()


def _result(result: Row, row: Row, summary: Summary) -> None:
    id, details = result["tool_use_id"], row.get("toolUseResult")
    details = details if isinstance(details, dict) else {}
    if not (call := summary.calls.get(id)):
        return
    ending: Ending = "done"
    if result.get("is_error") or details.get("success") is False:
        ending = "stopped" if row.get("toolDenialKind") else "failed"
    summary.end_call(id, ending, text(details.get("backgroundTaskId")))
    if agent := summary.agents.get(id):
        agent["model"] = text(details.get("resolvedModel")) or agent["model"]
        if details.get("status") == "async_launched":
            agent.update(background=True, task=text(details["agentId"]))
        else:
            summary.end_agent(id, ending, details.get("totalTokens"))
    elif ending == "done" and call["name"] in _PLANNING:
        _plan(_PLANNING[call["name"]], summary)
    elif ending == "done" and call["name"] == "TaskCreate":
        if all(state == "done" for _, state in summary.todos.values()):
            summary.set_todos([])  # A finished list is cleared.
        summary.set_todo(details["task"]["id"], details["task"]["subject"], "pending")
    elif ending == "done" and call["name"] == "TaskUpdate":
        summary.set_todo(details["taskId"], call["todo"], dig(details, ("statusChange", "to")))
    elif ending == "done" and call["name"] in ("TaskStop", "KillShell"):
        _end_task(details["task_id"], "stopped", None, summary)


def _plan(begins: bool, summary: Summary) -> None:
    if begins:
        summary.permission = "plan"
    elif summary.permission == "plan":
        # The person has chosen the next mode, and no row says which until a later one names it.
        summary.permission = None


def _notice(notice: str, summary: Summary) -> None:
    status = tagged(notice, "status") if notice.startswith(_NOTICE) else None
    if status and status != "running":
        tokens = tagged_count(notice, "subagent_tokens")
        _end_task(tagged(notice, "task-id"), ending_of(status), tokens, summary)


def _end_task(task: str, ending: Ending, tokens: int | None, summary: Summary) -> None:
    """End an agent or a command that runs in the background."""
    summary.end_call(task, ending)
    for id in [id for id, agent in summary.agents.items() if agent.get("task") == task]:
        summary.end_agent(id, ending, tokens)


def _turn_over(row: Row, summary: Summary) -> None:
    summary.end_turn()
    # The count is left out at zero, and always by older versions.
    if "pendingBackgroundAgentCount" in row:
        summary.notes["counts agents"] = True
    elif summary.notes.get("counts agents") and summary.at >= summary.latest:
        summary.stop_agents(background=True)


DIALECT = Claude()
