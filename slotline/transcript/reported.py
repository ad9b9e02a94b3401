"""Activity that comes in the payload, from a plugin of ours that sees the harness's own state."""

from __future__ import annotations

from slotline.transcript.activity import Activity, Agent, Call, Todo, ToolCount
from slotline.transcript.summary import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENDINGS = ("done", "failed", "stopped")
_TODO_STATES = {"pending": "pending", "in_progress": "doing", "completed": "done"}


def reported_activity(report: dict[str, Any], now: float, past: bool) -> Activity:
    """With `past`, the report is that of an earlier render, and the harness may have died."""
    activity = Activity()
    is_over = past and not _is_alive(report["pid"] or 0)
    if report["state"] in ("working", "waiting", "idle"):
        activity.state = "idle" if is_over else report["state"]
        if report["since"] and activity.state == report["state"]:
            activity.seconds = max(now - report["since"] / 1000, 0)
    # A call counts as running while the person is asked whether it may.
    for call in report["calls"] if activity.state == "working" else ():
        named = {"name": text(call["name"]) or "?", "target": text(call["target"])}
        state = {"started": _seconds(call["started"]), "background": False}
        activity.calls.append(Call(named | state, now))
    for tool in report["tools"]:
        counts = [int(tool[ending] or 0) for ending in _ENDINGS]
        activity.tools.append(ToolCount(text(tool["name"]) or "?", *counts))
    for agent in report["agents"]:
        has_ended = agent["ending"] in _ENDINGS and agent["ended"]
        if has_ended or not (is_over or agent["ending"] or agent["ended"]):
            named = {key: text(agent[key]) for key in ("type", "description", "model")}
            times = {key: _seconds(agent[key]) for key in ("started", "ended")}
            activity.agents.append(Agent(agent | named | times, now))
    ends = [report["since"], *[agent["ended"] for agent in report["agents"]]]
    if report["state"] == "idle" and all(ends):
        activity.quiet_since = max(ends) / 1000
    todos = [todo for todo in report["todos"] if todo["status"] in _TODO_STATES]
    activity.todos = [Todo(text(one["title"]) or "", _TODO_STATES[one["status"]]) for one in todos]
    activity.todos_changed_at = _seconds(report["todos_changed"])
    return activity


def _seconds(milliseconds: float | None) -> float | None:
    return milliseconds / 1000 if milliseconds else None


def _is_alive(pid: float) -> bool:
    from slotline.system.liveness import is_alive

    return 1 <= pid < 1 << 31 and is_alive(int(pid))
