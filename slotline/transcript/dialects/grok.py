"""Grok Build's updates."""

from __future__ import annotations

import os

from slotline.system.quickjson import dig, first_value
from slotline.transcript.dialects import Dialect, Process, ending_of, read_json, time_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Ending, Summary

_LAST_EVENT_BYTES = 400


class Grok(Dialect):
    targets = {
        **dict.fromkeys(("search_replace", "write"), ("file_path", "file")),
        "read_file": ("target_file", "file"),
        "run_terminal_command": ("command", "command"),
        "web_fetch": ("url", "url"),
    }
    asking = ("ask_user_question", "exit_plan_mode")
    longest_silence = 60

    def locate(self, profile: str, facts: Facts) -> str | None:
        if "transcript" in facts or not ("cwd" in facts and "session_id" in facts):
            return super().locate(profile, facts)
        # It names the file only once the first turn has ended.
        folder = "".join(
            chr(byte) if bytes([byte]).isalnum() or byte in b"-._~" else f"%{byte:02X}"
            for byte in facts["cwd"].encode("utf-8", "replace")
        )
        return f"{profile}/sessions/{folder}/{facts['session_id']}/updates.jsonl"

    def time_of(self, row: Row) -> float | None:
        return time_in(dig(row, ("params", "_meta", "agentTimestampMs")) or row.get("timestamp"))

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        update = row["params"]["update"]
        kind = update["sessionUpdate"]
        if kind == "user_message_chunk":
            summary.begin_turn() if summary.calls else summary.new_turn()
        elif kind == "tool_call":
            name = dig(update, ("_meta", "x.ai/tool", "name")) or update["title"].partition(" ")[0]
            self.start_call(summary, update["toolCallId"], name, update.get("rawInput"))
        elif kind == "tool_call_update" and update["status"] in ("completed", "failed"):
            summary.end_call(update["toolCallId"], _ending_of_call(update))
        elif kind == "plan":
            summary.set_todos((todo["content"], todo["status"]) for todo in update["entries"])
        elif kind == "subagent_spawned":
            named = update.get("subagent_type"), update.get("description"), update.get("model")
            # The row does not say whether the turn waits for it, but its end always gets a row.
            summary.start_agent(update["subagent_id"], *named, background=True)
        elif kind == "subagent_finished":
            ending = ending_of(update.get("status"))
            summary.end_agent(update["subagent_id"], ending, update.get("tokens_used"))
        elif kind == "turn_completed":
            is_restart = update.get("stop_reason") == "interrupted"
            summary.end_process() if is_restart else summary.end_turn()

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        folder = os.path.dirname(path)
        active = read_json(f"{folder}/../../../active_sessions.json")
        own = [
            one
            for one in (active if isinstance(active, list) else [])
            if dig(one, ("session_id",)) == facts.get("session_id")
        ]
        pid = dig(own[-1], ("pid",)) if own else None
        event = _last_row(f"{folder}/events.jsonl") if summary.calls else None
        if dig(event, ("type",)) == "permission_requested":
            return Process(pid, state="waiting", since=dig(event, ("ts",)))
        return Process(pid)


def _ending_of_call(update: Row) -> Ending:
    if update["status"] == "completed":
        return "failed" if dig(update, ("rawOutput", "exit_code")) else "done"
    # Only its words tell a refusal from a failure.
    said = (dig(block, ("content", "text")) for block in update.get("content") or ())
    return "stopped" if any(str(one).startswith("User rejected") for one in said) else "failed"


def _last_row(path: str) -> object:
    try:
        size = os.stat(path).st_size
        with open(path if size else os.devnull, "rb") as file:  # A FIFO has no size.
            file.seek(max(size - _LAST_EVENT_BYTES, 0))
            return first_value(file.read().rstrip().rpartition(b"\n")[2])
    except (OSError, ValueError):
        return None


DIALECT = Grok()
