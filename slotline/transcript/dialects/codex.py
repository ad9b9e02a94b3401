"""Codex CLI's rollout. Each subagent has one of its own, which is found in the same way."""

from __future__ import annotations

import os
import time

from slotline.harnesses.known.codex import thread_start
from slotline.system.quickjson import dig
from slotline.transcript.dialects import Dialect, Process, ending_of
from slotline.transcript.scripts import Script
from slotline.transcript.summary import count, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import Read, Row
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Summary

# These tools are counted by their items, since a call's output does not say how they ended.
_ITEMS = {"CommandExecution": "exec_command", "FileChange": "apply_patch"}
_FOLLOWED_S = 60  # An agent that ended longer ago is no longer shown, so its file is not read.


class Codex(Dialect):
    targets = {"exec_command": ("cmd", "command"), "apply_patch": ("path", "file")}
    asking = ("request_user_input",)

    def locate(self, profile: str, facts: Facts) -> str | None:
        return _rollout(f"{profile}/sessions", facts.get("session_id", ""))

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        if count(row.get("ordinal")) < summary.notes.get("first own row", 0):
            return  # A subagent's file begins with a copy of its parent's.
        data = row["payload"]
        kind = data["type"] if row["type"] in ("event_msg", "response_item") else row["type"]
        if kind == "session_meta":
            summary.notes["first own row"] = count(data.get("subagent_history_start_ordinal"))
            summary.is_fork = "forked_from_id" in data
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
        name, given = call["name"], call.get("input") or call.get("arguments") or ""
        script = Script("" if name == "apply_patch" else given)
        names = script.tools if name == "exec" else [name]
        name = min(names, key=lambda one: one not in self.targets, default=name)
        patches = (one for one in (given, *script.values()) if one.startswith("*** Begin Patch"))
        path = next(patches, "").partition(" File: ")[2].partition("\n")[0]
        command = next(iter(script.values("cmd")), None)
        self.start_call(summary, call["call_id"], name, {"cmd": command, "path": path})
        if names.count("update_plan") == 1 and (steps := script.values("step")):
            plan = [*zip(map(text, steps), map(text, script.values("status")), strict=True)]
            summary.notes["plan"] = call["call_id"], plan

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        """A kill and a resume write no row, but the new Codex starts a new server."""
        process = Process(facts.get("pid"), facts.get("started_at"))
        if summary.in_turn and facts.get("in_turn", True):
            # A look at a subagent starts one too, in the middle of that agent's turn.
            process.started, process.since = min(process.started, summary.since), summary.since
            process.state = "" if summary.questions else "working"
        elif summary.in_turn and all(agent["ending"] for agent in summary.agents.values()):
            process.state = "idle"  # Codex also says "ready" while its agents work on.
        if facts.get("title_state") == "waiting":
            process.state, process.since = "waiting", facts.get("title_since")
        return process

    def follow_agent(self, id: str, agent: Row, path: str, read: Read) -> Row:
        """Only an agent's own file tells that it has failed."""
        is_shown = not agent["ending"] or time.time() - agent["ended"] < _FOLLOWED_S
        file = _rollout(path.rsplit("/", 4)[0], id) if is_shown else None
        if not (own := file and read(file)):
            return agent
        if "ending" in own.notes and not (own.in_turn or agent["ending"]):
            agent = agent | {"ending": own.notes["ending"], "ended": own.since}
        return agent | {"tokens": own.tokens[0] + own.tokens[1]}


def _rollout(sessions: str, id: str) -> str | None:
    """It is filed under the day of the thread's start in Codex's time zone, which is not told."""
    start = thread_start(id)
    for moment in (start, start - 86400, start + 86400) if start else ():
        try:
            folder = sessions + time.strftime("/%Y/%m/%d/", time.gmtime(moment))
            return folder + next(one for one in os.listdir(folder) if one[-42:-6] == id)
        except (OSError, StopIteration, ValueError):
            continue
    return None


def _end(id: str, output: object, summary: Summary) -> None:
    said = str(dig(output[0], ("text",)) if output and isinstance(output, list) else output)
    planned_by, plan = summary.notes.get("plan", (None, []))
    if planned_by == id and said.startswith(("Script completed", "Plan updated")):
        summary.set_todos(plan)
    if summary.calls[id]["name"] in _ITEMS.values():
        del summary.calls[id]
    failed, stopped = said.startswith("Script failed"), said.startswith("aborted by user")
    summary.end_call(id, "failed" if failed else "stopped" if stopped else "done")


def _of_item(item: Row, summary: Summary) -> None:
    if name := _ITEMS.get(item["type"]):
        # -1 is the code of a command that the person has stopped.
        ending = "stopped" if item.get("exit_code") == -1 else ending_of(item["status"])
        endings = summary.tools.setdefault(name, {})
        endings[ending] = endings.get(ending, 0) + 1
    elif item["type"] == "SubAgentActivity":
        id, task = item["agent_thread_id"], item["agent_path"].rpartition("/")[2]
        if item["kind"] == "started":
            summary.start_agent(id, None, task, item.get("model"), background=True)
        elif item["kind"] in ("completed", "interrupted"):
            summary.end_agent(id, ending_of(item["kind"]))


DIALECT = Codex()
