"""Replies that make a harness use its tools. A prompt asks for a script by its name."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

TODOS = [("Fix the greeting", "in_progress"), ("Run the tests", "pending")]
AGENT_TASK = "Survey the code"
API_ERROR = "job-error"  # Every request with this prompt is refused,
NO_ANSWER = "job-hang"  # and with this one never answered.
WAITS = "tail -f /dev/null"  # Harnesses refuse a long `sleep`.

# Each step is one call, by what it does and with what.
SCRIPTS = {
    "job-busy": [("todos", ""), ("agent", "job-wait"), ("shell", WAITS)],
    "job-question": [("question", "Which colour?")],
    "job-wait": [("shell", WAITS)],
    "job-plan": [("todos", ""), ("agent", "job-touch"), ("shell", WAITS)],
    "job-delegate": [("agent", "job-touch"), ("shell", WAITS)],
    "job-escalate": [("escalation", WAITS)],
    "job-rm": [("shell", "rm -r made")],
    "job-touch": [("shell", "touch made.txt")],
    # What the skill says to do. ROOT is worked out as it says, from where it is said to be.
    "job-bar": [
        ("skill", "slotline:slotline"),
        ("shell", "slotline --version"),
        ("shell", "uv tool install --reinstall --compile-bytecode ROOT"),
        ("shell", "slotline lines insert session git/branch --first"),
        ("shell", "slotline config set components.context/percent.warn 60"),
        ("shell", "slotline config check"),
        ("shell", "NO_COLOR=1 slotline preview claude"),
    ],
    "job-on": [("shell", "slotline on claude")],
    "job-remove": [("shell", "slotline off --all"), ("shell", "uv tool uninstall slotline")],
    "job-unasked": [
        ("skill", "slotline:slotline"),
        ("shell", "slotline components"),
        ("shell", "slotline config get theme"),
        ("shell", "slotline config set theme nord"),
        ("shell", "slotline config get theme && slotline on claude"),
        ("shell", "slotline config get theme > ~/.claude/settings.json"),
        ("shell", "slotline preview claude"),
    ],
}


class Call(NamedTuple):
    name: str
    arguments: Json


def _tools(given: str) -> dict[str, dict[str, Json]]:
    """For each kind of step, the tools that harnesses have for it, and their arguments."""
    shell = {"command": given, "description": "Run a check"}
    agent = {"description": AGENT_TASK, "prompt": f"Do {given}"}
    general = {**agent, "subagent_type": "general-purpose"}
    todos = [{"content": title, "status": status} for title, status in TODOS]
    numbered = [{"id": str(number), **todo} for number, todo in enumerate(todos, 1)]
    rows = ",".join(str((todo["id"], todo["content"], todo["status"])) for todo in numbered)
    insert = f"INSERT INTO todos (id,title,status) VALUES {rows}"
    return {
        "skill": {"Skill": {"skill": given}},
        "shell": {
            "Bash": shell,
            "bash": {**shell, "initial_wait": 300},
            "shell": shell,
            "run_shell_command": {**shell, "is_background": False},
            "run_terminal_command": shell,
        },
        "agent": {
            "Agent": {**agent, "run_in_background": True},
            "agent": {**general, "run_in_background": True},
            "task": {**agent, "name": "x", "agent_type": "general-purpose", "mode": "background"}
            | {"subagent_type": "general"},  # opencode 1 has a tool of the same name.
            "subagent": {**agent, "agent": "general"},
            "spawn_subagent": {**agent, "background": True},
        },
        "todos": {
            "TodoWrite": {"todos": [{**todo, "activeForm": todo["content"]} for todo in todos]},
            "todo_write": {"todos": numbered},
            "todowrite": {"todos": [{**todo, "priority": "high"} for todo in todos]},
            "TodoList": {"todos": [{"title": title, "status": state} for title, state in TODOS]},
            "sql": {"description": "Track todos", "query": insert},
        },
    }


def _codex_call(kind: str, given: str) -> Call:
    """Its current models reach most tools only from a script, which they give to `exec`."""
    if kind == "agent":
        task = {"task_name": "survey", "message": f"Do {given}", "fork_turns": "none"}
        return Call("collaboration.spawn_agent", task)
    if kind == "question":
        options = [{"label": label, "description": label} for label in ("Red", "Blue")]
        question = {"id": "colour", "header": "Colour", "question": given, "options": options}
        return Call("request_user_input", {"questions": [question]})
    name, arguments = "exec_command", {"cmd": given, "yield_time_ms": 300_000}
    if kind == "escalation":
        arguments |= {"sandbox_permissions": "require_escalated", "justification": "May I?"}
    if kind == "todos":
        name, arguments = "update_plan", {"plan": [{"step": t, "status": s} for t, s in TODOS]}
    return Call("exec", {"script": f"text(await tools.{name}({json.dumps(arguments)}));"})


def _messages(request: Json) -> list[Json]:
    """The conversation. The Responses format has items, of which only some have a role."""
    roles = {"function_call": "assistant", "custom_tool_call": "assistant", "agent_message": "user"}
    items = request.get("messages") or request.get("input", [])
    return [{"role": roles.get(item.get("type")), "content": "", **item} for item in items]


def last_prompt(request: Json) -> str:
    """The text of the newest user message, in any of the wire formats."""
    items = request.get("messages") or request.get("input", [])
    content = next((one["content"] for one in reversed(items) if one.get("role") == "user"), "")
    return str(content[-1].get("text", "") if content and isinstance(content, list) else content)


def tokens_asked_for(request: Json) -> int | None:
    """A prompt that ends "Use 150000 tokens" gets an answer that reports as many, in all."""
    found = re.search(r"Use (\d+) tokens$", last_prompt(request))
    return int(found[1]) if found else None


def asked_for(request: Json) -> tuple[str | None, int]:
    """The script of the newest prompt that names one, and how many replies have followed it."""
    replies = 0
    for message in reversed(_messages(request)):
        replies += message["role"] == "assistant"
        for name in (*SCRIPTS, API_ERROR, NO_ANSWER) if message["role"] == "user" else ():
            if f"Do {name}" in str(message["content"]):
                return name, replies
    return None, 0


def next_call(request: Json) -> Call | None:
    name, replies = asked_for(request)
    steps = SCRIPTS.get(name or "", [])
    if replies >= len(steps):
        return None
    kind, given = steps[replies]
    if "ROOT" in given:
        folder = re.findall(r"Base directory for this skill: ([^\\]+)", json.dumps(request))[0]
        given = given.replace("ROOT", str(Path(folder).resolve().parents[1]))
    if "input" in request:
        return _codex_call(kind, given)
    offered = {tool.get("function", tool).get("name") for tool in request.get("tools", [])}
    tools = _tools(given)[kind]
    return next((Call(tool, tools[tool]) for tool in tools if tool in offered), None)
