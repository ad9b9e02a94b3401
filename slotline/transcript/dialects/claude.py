"""Claude Code's transcript, and the file in which it states what its process is doing."""

from __future__ import annotations

import os

from slotline.harnesses.known.claude import STATES, process_record
from slotline.system import cache, paths
from slotline.system.quickjson import dig, first_value
from slotline.transcript.dialects import (
    Dialect,
    Process,
    ending_of,
    read_json,
    tagged,
    tagged_count,
)
from slotline.transcript.summary import Summary, count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import AgentFile, Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Ending

# The tools and the reminders that begin plan mode, or end it.
_PLANNING = {
    "EnterPlanMode": True,
    "plan_mode": True,
    "ExitPlanMode": False,
    "plan_mode_exit": False,
}
_NOTICE = "<task-notification>"
_TEAMMATE = '<teammate-message teammate_id="'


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
        elif kind == "attachment" and row["attachment"]["type"] == "task_reminder":
            if row["attachment"]["content"] == []:
                _whole_list([], summary)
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
            _whole_list([(todo["content"], todo["status"]) for todo in given["todos"]], summary)
        elif name == "TaskUpdate":  # Its result says only which fields have changed.
            summary.calls[id]["todo"] = text(given.get("subject"))

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        said = process_record(facts)
        state = STATES.get(str(said.get("status")), "")
        return Process(said.get("pid"), said.get("startedAt"), state, said.get("statusUpdatedAt"))

    def complete_todos(self, path: str, facts: Facts, summary: Summary) -> None:
        """Subagents and other sessions change the tasks too, which only their files tell."""
        home, id = path.rpartition(f"{os.sep}projects{os.sep}")[0], facts.get("session_id", "")
        given = os.environ.get("CLAUDE_CODE_TASK_LIST_ID", "")
        shared = "".join(c if c.isascii() and (c.isalnum() or c == "_") else "-" for c in given)
        for name in (shared,) if shared else (id, f"session-{id[:8]}"):  # The last is a team's.
            stamp = cache.stamp(folder := f"{home}/tasks/{name}")
            if stamp and stamp[0] / 1e9 > summary.notes.get("listed", 0):
                todos = _tasks_in(folder)
                # It deletes a finished list within seconds, and the bar shows one for longer.
                if todos or shared or not _is_finished(summary):
                    summary.todos, summary.todos_changed = todos, stamp[0] / 1e9
                    return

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
    for message in said.split(_TEAMMATE)[1:]:
        _from_teammate(message, summary)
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
    command = details.get("taskId" if call["name"] == "Monitor" else "backgroundTaskId")
    summary.end_call(id, ending, text(command))
    if ending == "done" and _goes_on_as_agent(id, details, summary):
        return
    if agent := summary.agents.get(id):
        agent["model"] = text(details.get("resolvedModel")) or agent["model"]
        agent["task"] = text(details.get("agentId"))  # By which it may be resumed.
        summary.end_agent(id, ending, details.get("totalTokens"))
    elif ending == "done" and call["name"] in _PLANNING:
        _plan(_PLANNING[call["name"]], summary)
    elif ending == "done" and call["name"] == "TaskCreate":
        if _is_finished(summary):
            summary.set_todos([])  # A finished list is cleared.
        summary.set_todo(details["task"]["id"], details["task"]["subject"], "pending")
    elif ending == "done" and call["name"] == "TaskUpdate":
        summary.set_todo(details["taskId"], call["todo"], dig(details, ("statusChange", "to")))
    elif ending == "done" and call["name"] == "TaskList" and details["tasks"] == []:
        _whole_list([], summary)
    elif ending == "done" and call["name"] in ("TaskStop", "KillShell"):
        _end_task(details["task_id"], "stopped", None, summary)


def _goes_on_as_agent(id: str, details: Row, summary: Summary) -> bool:
    """Whether the call has returned with an agent at work, under a task id that its end names."""
    status, task = details.get("status"), text(details.get("agentId"))
    # Only some agents' files name the call, and `_turn_over` has a count of only some.
    more: Row = {"file": task and f"agent-{task}.jsonl"}
    if status == "async_launched" and id in summary.agents:
        more = {}
    elif status == "teammate_spawned":
        task, more["uncounted"] = text(f"@{details['name']}"), True
    elif status == "async_launched":
        task, more["uncounted"] = text(details["taskId"]), True
        summary.start_agent(id, "workflow", details.get("workflowName"), None, True)
    elif status == "forked" and details.get("background"):
        summary.start_agent(id, "skill", details.get("commandName"), None, True)
    elif task := text(details.get("resumedAgentId") or dig(details, ("routing", "target"))):
        known = [one for one in summary.agents.values() if one.get("task") == task][-1:]
        if known and known[0]["ending"]:
            known[0].update(started=summary.at, ended=None, ending=None, background=True)
        if known or "resumedAgentId" not in details:
            return bool(known)
        summary.start_agent(id, None, None, None, True)  # It ended too long ago to be described.
    else:
        return False
    agent = summary.agents[id]
    model = text(details.get("resolvedModel")) or agent["model"]
    agent.update(more, task=task, model=model, background=True)
    return True


def _from_teammate(message: str, summary: Summary) -> None:
    body = message.partition(">")[2].partition("</teammate-message>")[0].strip()
    try:
        is_idle = dig(first_value(body.encode()), ("type",)) == "idle_notification"
    except ValueError:  # It is prose.
        return
    if is_idle:
        _end_task("@" + message.partition('"')[0], "done", None, summary)


def _whole_list(todos: list[tuple[object, object]], summary: Summary) -> None:
    """Task files that are older than this are no longer the session's."""
    summary.set_todos(todos)
    summary.notes["listed"] = summary.at


def _is_finished(summary: Summary) -> bool:
    return all(state == "done" for _, state in summary.todos.values())


def _tasks_in(folder: str) -> dict[str, list[str]]:
    def read() -> dict[str, list[str]]:
        listed = Summary()
        for name in sorted(stamps, key=lambda name: (len(name), name)):
            if isinstance(task := read_json(f"{folder}/{name}"), dict):
                listed.set_todo(name, task.get("subject"), task.get("status"))
        return listed.todos

    try:
        names = [name for name in os.listdir(folder) if name.removesuffix(".json").isdecimal()]
    except OSError:
        return {}
    stamps = {name: cache.stamp(f"{folder}/{name}") for name in names}
    return cache.remembered(f"transcripts/{paths.digest(folder)}.tasks", stamps, read)


def _plan(begins: bool, summary: Summary) -> None:
    if begins:
        summary.permission = "plan"
    elif summary.permission == "plan":
        # The person has chosen the next mode, and no row says which until a later one names it.
        summary.permission = None


def _notice(notice: str, summary: Summary) -> None:
    # A monitor's event is its command's output, which may hold any tag.
    status = notice.startswith(_NOTICE) and tagged(notice.partition("<event>")[0], "status")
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
        for id in [id for id, agent in summary.agents.items() if "uncounted" not in agent]:
            summary.end_agent(id, "stopped")


DIALECT = Claude()
