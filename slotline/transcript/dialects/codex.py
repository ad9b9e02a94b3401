"""Codex CLI's rollout. Each subagent has one of its own, which is found in the same way."""

from __future__ import annotations

import os
import time

from slotline.harnesses.known.codex import thread_start
from slotline.system.quickjson import dig
from slotline.transcript.dialects import Dialect, Process, ending_of
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Summary

# These tools are counted by their items, since a call's output does not say how they ended.
_ITEMS = {"CommandExecution": "exec_command", "FileChange": "apply_patch"}
_FOLLOWED_S = 60  # An agent that ended longer ago is no longer shown, so its file is not read.


class Codex(Dialect):
    targets = {"exec_command": ("cmd", "command"), "apply_patch": ("path", "file")}
    asking = ("request_user_input",)

    def locate(self, harness: Harness, facts: Facts) -> str | None:
        return _rollout(f"{harness.folder()}/sessions", facts.get("session_id", ""))

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        if count(row.get("ordinal")) < summary.notes.get("first own row", 0):
            return  # A subagent's file begins with a copy of its parent's.
        data = row["payload"]
        kind = data["type"] if row["type"] in ("event_msg", "response_item") else row["type"]
        if kind == "session_meta":
            summary.notes["first own row"] = count(data.get("subagent_history_start_ordinal"))
        elif kind == "task_started":
            summary.new_turn()
        elif kind in ("task_complete", "turn_aborted"):
            summary.end_turn()
            ending = "failed" if data.get("error") else "done"
            summary.notes["ending"] = "stopped" if kind == "turn_aborted" else ending
        elif kind in ("function_call", "custom_tool_call"):
            self._start(data, summary)
        elif kind in ("function_call_output", "custom_tool_call_output"):
            _end(data["call_id"], data["output"], summary)
        elif kind == "item_completed":
            _of_item(data["item"], summary)
        elif kind == "token_usage_record":
            usage = data["usage"]
            summary.add_tokens(count(usage["input_tokens"]), count(usage["output_tokens"]))
        elif kind == "compacted":
            summary.compactions += 1

    def _start(self, call: Row, summary: Summary) -> None:
        """Most models give `exec` a script, and the calls that it makes have no rows."""
        from slotline.transcript.scripts import Script

        name, given = call["name"], call.get("input") or call.get("arguments") or ""
        script = Script("" if name == "apply_patch" else given)
        names = script.tools if name == "exec" else [name]
        name = min(names, key=lambda one: one not in self.targets, default=name)
        patches = (one for one in (given, *script.values()) if one.startswith("*** Begin Patch"))
        path = next(patches, "").partition(" File: ")[2].partition("\n")[0]
        command = next(iter(script.values("cmd")), None)
        self.start_call(summary, call["call_id"], name, {"cmd": command, "path": path})
        if names.count("update_plan") == 1:
            steps, states = script.values("step"), script.values("status")
            if steps and len(steps) == len(states):
                plan = [*zip(map(text, steps), map(text, states), strict=True)]
                summary.notes["plan"] = call["call_id"], plan

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        """A kill and a resume write no row, but the new Codex starts a new server."""
        process = Process(facts.get("server_pid"), facts.get("started_at"))
        if facts.get("in_turn") and summary.in_turn and not summary.questions:
            process.state, process.since = "working", max(summary.since, process.started)
        # It says that it is ready even while its agents run.
        has_agents = not all(agent["ending"] for agent in summary.agents.values())
        if facts.get("in_turn") is False and summary.in_turn and not has_agents:
            process.state = "idle"
        return process

    def follow_agent(
        self, id: str, summary: Summary, path: str, read: Callable[[str], Summary | None]
    ) -> Row:
        """Only an agent's own file tells that it has failed."""
        agent = summary.agents[id]
        is_old = agent["ending"] and summary.latest - agent["ended"] > _FOLLOWED_S
        file = None if is_old else _rollout(path.rsplit("/", 4)[0], id)
        if not (own := file and read(file)):
            return agent
        if own.in_turn is False and not agent["ending"]:
            agent = agent | {"ending": own.notes.get("ending", "done"), "ended": own.since}
        return agent | {"tokens": own.tokens[0] + own.tokens[1]}


def _rollout(sessions: str, id: str) -> str | None:
    """It is filed under the day of the thread's start in Codex's time zone, which is not told."""
    start, ending = thread_start(id), f"-{id}.jsonl"
    for moment in (start, start - 86400, start + 86400) if start else ():
        try:
            folder = sessions + time.strftime("/%Y/%m/%d", time.gmtime(moment))
            names = os.listdir(folder)
        except (OSError, ValueError):
            continue
        for name in names:
            if name.endswith(ending):
                return f"{folder}/{name}"
    return None


def _end(id: str, output: object, summary: Summary) -> None:
    said = str(dig(output[0], ("text",)) if output and isinstance(output, list) else output)
    if summary.notes.get("plan", [None])[0] == id:
        plan = summary.notes.pop("plan")[1]
        if said.startswith(("Script completed", "Plan updated")):
            summary.set_todos(plan)
    if summary.calls[id]["name"] in _ITEMS.values():
        del summary.calls[id]
    elif said.startswith("aborted by user"):
        summary.end_call(id, "stopped")
    else:
        summary.end_call(id, "failed" if said.startswith("Script failed") else "done")


def _of_item(item: Row, summary: Summary) -> None:
    if name := _ITEMS.get(item["type"]):
        # -1 is the code of a command that the person has stopped.
        ending = "stopped" if item.get("exit_code") == -1 else ending_of(item["status"])
        endings = summary.tools.setdefault(name, {})
        endings[ending] = endings.get(ending, 0) + 1
    elif item["type"] == "SubAgentActivity":
        id = item["agent_thread_id"]
        if item["kind"] == "started":
            task = item["agent_path"].rpartition("/")[2]
            summary.start_agent(id, None, task, item.get("model"), background=True)
        elif item["kind"] in ("completed", "interrupted"):
            summary.end_agent(id, ending_of(item["kind"]))


DIALECT = Codex()
