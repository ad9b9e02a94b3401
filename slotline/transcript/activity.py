"""What the agent is doing now: a transcript's summary, less whatever can no longer be running."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.transcript import Transcript
    from slotline.transcript.dialects import Process
    from slotline.transcript.summary import Summary

# With no word from the harness, nothing is believed to run on after this long without a row.
_LONGEST_WAIT_S = 3600


class Call:
    """A tool that is running. `target` is a file's base name, a program or a host."""

    def __init__(self, call: dict[str, Any], now: float) -> None:
        self.name: str = call["name"]
        self.target: str | None = call["target"]
        self.background: bool = call["background"]
        self.seconds = _between(call["started"], now)


class ToolCount:
    """A tool's calls that have ended. One that was refused or interrupted counts as stopped."""

    def __init__(self, name: str, done: int = 0, failed: int = 0, stopped: int = 0) -> None:
        self.name = name
        self.done = done
        self.failed = failed
        self.stopped = stopped


class Agent:
    """A subagent. Its `status` is "running", "done", "failed" or "stopped"."""

    def __init__(self, agent: dict[str, Any], now: float) -> None:
        self.type: str | None = agent["type"]
        self.description: str | None = agent["description"]
        self.model: str | None = agent["model"]
        self.status: str = agent["ending"] or "running"
        self.tokens: int | None = agent["tokens"] or None
        self.ended_at: float | None = agent["ended"]
        self.seconds = _between(agent["started"], agent["ended"] or now)


class Todo:
    """Its `status` is "pending", "doing" or "done"."""

    def __init__(self, title: str, status: str) -> None:
        self.title = title
        self.status = status


class Activity:
    """One session's activity, the same on every harness. With no transcript, all of it is empty.

    Attributes:
        state: "working", "waiting" for the person, "idle", or None if that is unknown.
        seconds: For how long it has been in that state.
        quiet_since: Since when nothing of the agent's has run, if that is known for sure.
        calls: The running tools, oldest first, and those in the background last.
        tools: The counts of each tool, in the order of their first use.
        agents: The running subagents, oldest first, then the ended ones, newest first.
        skill: The skill that this turn uses.
        skills: Every skill that the session has used, the latest last.
    """

    def __init__(self) -> None:
        self.state: str | None = None
        self.seconds: float | None = None
        self.quiet_since: float | None = None
        self.calls: list[Call] = []
        self.tools: list[ToolCount] = []
        self.agents: list[Agent] = []
        self.todos: list[Todo] = []
        self.todos_changed_at: float | None = None
        self.skill: str | None = None
        self.skills: list[str] = []


def activity_of(transcript: Transcript | None, facts: Facts, now: float, past: bool) -> Activity:
    """With `past`, the facts are those of an earlier render, and the harness may have died."""
    if not (transcript and (summary := transcript.summary)):
        return Activity()
    process = transcript.dialect.process(transcript.path, facts, summary)
    silence = now - summary.latest if summary.latest else 0
    is_over = process.state == "idle" or (not process.state and silence > _LONGEST_WAIT_S)
    if past and process.pid:
        from slotline.system.liveness import is_alive

        if not is_alive(process.pid):
            is_over, process.state, process.since = True, "idle", None
    alive_since = float("inf") if is_over else process.started
    agents = _agents(transcript, summary, alive_since if process.state != "background" else now)
    if not past:
        _end_lost_work(transcript, summary, agents, alive_since)
    transcript.dialect.complete_todos(transcript.path, facts, summary)
    activity = summarised(summary, [*agents.values()], process, alive_since, now)
    is_thinking = activity.state == "working" and not (process.state or activity.calls)
    no_agent_runs = all(agent["ending"] for agent in agents.values())
    if is_thinking and no_agent_runs and silence > transcript.dialect.longest_silence:
        activity.state = activity.seconds = activity.skill = None
    return activity


def summarised(
    summary: Summary, agents: list[dict[str, Any]], process: Process, alive_since: float, now: float
) -> Activity:
    """What began before `alive_since` has ended, whether or not a row says so."""
    activity = Activity()
    running = [agent for agent in agents if not agent["ending"]]
    ended = sorted((agent for agent in agents if agent["ending"]), key=lambda one: -one["ended"])
    state, since = _state(summary, running, process, alive_since)
    activity.state, activity.seconds = state, _between(since, now)
    calls = [
        Call(call, now)
        for call in summary.calls.values()
        if call["started"] >= alive_since and not call["queued"]
        if call["background"] or state == "working"
    ]
    activity.calls = sorted(calls, key=lambda call: call.background)
    # A turn that is only presumed to be over may still have a command running.
    is_over = process.state == "idle" if process.state else summary.in_turn is False
    if is_over and not (calls or running):
        activity.quiet_since = max([since or 0, summary.latest, *[one["ended"] for one in ended]])
    activity.tools = [ToolCount(name, **endings) for name, endings in summary.tools.items()]
    activity.agents = [Agent(agent, now) for agent in running + ended]
    activity.todos = [Todo(*todo) for todo in summary.todos.values()]
    activity.todos_changed_at = summary.todos_changed or None
    activity.skill = summary.skill if state in ("working", "waiting") else None
    activity.skills = [*summary.skills]
    return activity


def _end_lost_work(
    transcript: Transcript, summary: Summary, agents: dict[str, Any], alive_since: float
) -> None:
    """End for good the background work that is gone, or the next prompt would bring it back."""
    began = summary.calls.items()
    calls = [id for id, call in began if call["background"] and call["started"] < alive_since]
    lost = [id for id, agent in agents.items() if agent["background"] and "lost" in agent]
    for id in calls:
        summary.end_call(id, "stopped")
    for id in lost:
        summary.end_agent(id, "stopped")
        summary.agents[id].update(ended=agents[id]["ended"], presumed=True)
    if calls or lost:
        transcript.reader.keep()


def _state(
    summary: Summary, agents: list[dict[str, Any]], process: Process, alive_since: float
) -> tuple[str | None, float | None]:
    """The state, and when it began. The harness's own word goes before its transcript."""
    in_turn = summary.in_turn and summary.since >= alive_since
    if process.state:
        state = "idle" if process.state == "background" else process.state
        return state, process.since or summary.latest
    if in_turn and summary.questions:
        return "waiting", min(summary.questions.values())
    if in_turn:
        return "working", summary.since
    if agents:
        return "working", agents[0]["started"]
    if summary.in_turn is None:
        return None, None
    return "idle", summary.latest if summary.in_turn else summary.since


def _agents(transcript: Transcript, summary: Summary, alive_since: float) -> dict[str, Any]:
    # A dialect names an agent's "file" where no call's id leads to it, or None if it has none.
    wanted = {agent.get("file", id) for id, agent in summary.agents.items()}
    files = transcript.files_of(wanted - {None})
    by_call = {file["call"]: (path, file) for path, file in files.items()}
    agents = {}
    for id, agent in summary.agents.items():
        agent = transcript.dialect.follow_agent(id, agent, transcript.path, transcript.read_agent)
        if found := by_call.get(agent.get("file", id)):
            agent = transcript.dialect.complete_agent(agent, *found)
        if not agent["ending"] and agent["started"] < alive_since:
            ended = min(summary.latest, alive_since)
            agent = agent | {"ending": "stopped", "ended": ended, "lost": True}
        agents[id] = agent
    return agents


def _between(start: float | None, end: float) -> float | None:
    return max(end - start, 0) if start else None
