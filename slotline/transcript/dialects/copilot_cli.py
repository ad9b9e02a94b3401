"""Copilot CLI's events, among which are its subagents'. Its todos are in a database beside them."""

from __future__ import annotations

import os

from slotline.system.quickjson import dig
from slotline.transcript.dialects import Dialect, Process, read_json, time_in
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Summary


class CopilotCli(Dialect):
    noise = (b'{"type":"system.message"',)
    targets = {
        **dict.fromkeys(("view", "edit", "create"), ("path", "file")),
        **dict.fromkeys(("bash", "powershell"), ("command", "command")),
        "web_fetch": ("url", "url"),
    }
    asking = ("ask_user", "exit_plan_mode")

    def locate(self, profile: str, facts: Facts) -> str | None:
        return f"{facts['transcript']}/events.jsonl" if "transcript" in facts else None

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        kind, data = row["type"], row["data"]
        if kind == "permission.requested":
            summary.ask(data["requestId"])
        elif kind == "permission.completed":
            summary.questions.pop(data["requestId"], None)
        elif "agentId" in row:
            _of_agent(kind, row["agentId"], data, summary)
        elif kind.startswith("tool."):
            self._of_tool(kind, data, summary)
        elif kind in ("user.message", "assistant.turn_start"):
            summary.begin_turn()
        elif kind == "assistant.message":
            summary.notes["goes on"] = bool(data.get("toolRequests"))
        elif kind == "assistant.turn_end":  # What it calls a turn is one request to the model.
            if not summary.notes.pop("goes on", False):
                summary.end_turn()
        elif kind in ("abort", "session.error"):
            summary.end_turn()
        elif kind in ("session.resume", "session.shutdown"):
            summary.end_process()
        elif kind == "session.compaction_complete":
            summary.compactions += data["success"] is True
        elif kind == "session.mode_changed":
            summary.permission = text(data["newMode"])
        elif kind == "skill.invoked":
            summary.use_skill(data["name"])

    def _of_tool(self, kind: str, data: Row, summary: Summary) -> None:
        id = data["toolCallId"]
        if kind == "tool.execution_start":
            self.start_call(summary, id, data["toolName"], data.get("arguments"))
        elif kind == "tool.execution_complete":
            if summary.calls[id]["name"] == "sql":
                summary.notes["last sql"] = summary.at
            failed = not data["success"] or dig(data, ("shellExecution", "exitCode"))
            refused = dig(data, ("error", "code")) == "denied"
            summary.end_call(id, "stopped" if refused else "failed" if failed else "done")

    def finish(self, summary: Summary, path: str) -> None:
        database = f"{os.path.dirname(path)}/session.db"
        if "last sql" in summary.notes and os.path.isfile(database):
            todos = _todos_in(database)
            if todos is not None:
                summary.set_todos(todos)
                summary.todos_changed = summary.notes.pop("last sql")

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        folder = os.path.dirname(path)
        try:
            names = os.listdir(folder)
        except OSError:
            names = []
        pids = [name.split(".")[1] for name in names if name.startswith("inuse.")]
        pid = int(pids[0]) if len({*pids}) == 1 and pids[0].isdecimal() else None
        # A resume reaches the transcript only with the next prompt. Until then this file tells.
        sessions = read_json(f"{os.path.dirname(os.path.dirname(folder))}/open-sessions-state.json")
        opened = time_in(dig(sessions, (os.path.basename(folder), "openedAt"))) or 0
        return Process(pid, opened if opened > summary.latest else None)


def _of_agent(kind: str, id: str, data: Row, summary: Summary) -> None:
    if kind == "subagent.started":
        named = data.get("agentName"), data.get("agentDescription"), data.get("model")
        summary.start_agent(id, *named, data.get("executionMode") == "background")
    elif kind == "session.usage_record":
        usage = data["usage"]
        summary.agents[id]["tokens"] += count(usage["inputTokens"]) + count(usage["outputTokens"])
    elif kind == "subagent.failed":
        summary.end_agent(id, "failed", data.get("totalTokens"))
    elif kind == "subagent.completed":
        ending = data.get("cancelled")
        summary.end_agent(id, "stopped" if ending else "done", data.get("totalTokens"))


def _todos_in(database: str) -> list[tuple[object, object]] | None:
    """These imports are slow, so this is asked only after a call of the `sql` tool."""
    import sqlite3
    from contextlib import closing
    from pathlib import Path

    address = f"{Path(database).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, timeout=0.05, uri=True)) as connection:
            query = "SELECT title, status FROM todos ORDER BY rowid LIMIT 200"
            return connection.execute(query).fetchall()
    except sqlite3.Error:
        return None


DIALECT = CopilotCli()
