"""What the agent is doing: its state, its tools, its subagents, its todos and its skill."""

from __future__ import annotations

from slotline.components.base import Segment, component
from slotline.text import cells, figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.session.context import Context
    from slotline.transcript.activity import Agent, ToolCount

# For how long an ended agent, or a finished list of todos, stays.
_BRIEFLY_S = 30
# What a style puts around a line's only section.
_FRAME_CELLS = 6
_ENDINGS = {"running": "", "done": "✓", "failed": "✗", "stopped": "stopped"}


@component("activity/state", "◎\uf21e", priority=70, needs=["activity"], live=True)
def state(ctx: Context) -> Segment | None:
    """Agent's state: Whether the agent is working, waiting for you or idle, and for how long.

    Synonyms: status, busy, idle, waiting, working
    Common: yes
    """
    now, time = ctx.activity.state, _span(ctx.activity.seconds)
    if now == "waiting":
        return Segment(_words("waiting for you", time), "warning", short=_words("waiting", time))
    if now is None:
        return None
    return Segment(_words(now, time), "muted" if now == "idle" else "normal", short=now)


@component("activity/tool", "⚙\uf013", priority=75, needs=["activity"], live=True)
def tool(ctx: Context) -> Segment | None:
    """Running tool: The tool that is running, what it works on, and for how long.

    Synonyms: current tool, doing, bash
    """
    if not (calls := ctx.activity.calls):
        return None
    call = calls[0]
    name, target, time = _tool_name(call.name), call.target or "", _span(call.seconds)
    more, where = _more(len(calls) - 1), "in background" if call.background else ""
    return Segment(
        _words(name, cells.clip(target, 32), where, time, more),
        short=_words(_tool_name(call.name, 14), cells.clip(target, 12), time, more),
    )


@component("activity/tools", "⚒\uf0ad", priority=40, needs=["activity"], live=True)
def tools(ctx: Context, *, most: int = 4) -> Segment | None:
    """Tools used: How many calls are done, and how many have failed (✗), for the `most` used tools.

    Synonyms: tool calls, failures, errors
    most: How many tools are named
    """
    used = [one for one in ctx.activity.tools if one.done or one.failed]
    if not used:
        return None
    # One that has failed is never hidden behind one that has not.
    used.sort(key=lambda one: (not one.failed, -one.done - one.failed))
    shown = sorted(used[: max(most, 1)], key=lambda one: -one.done - one.failed)
    done, failed = sum([one.done for one in used]), sum([one.failed for one in used])
    return Segment(
        _words(", ".join(map(_tool_count, shown)), _more(len(used) - len(shown))),
        short=_words("tools", _counts(done, failed)),
    )


@component("activity/agents", "❖\uf0c0", priority=65, needs=["activity"], live=True)
def agents(ctx: Context, *, most: int = 3) -> Segment | None:
    """Subagents: The running subagents, then briefly the ended: as many as fit, up to `most`.

    Synonyms: tasks, workers, background
    most: How many subagents are described, if they fit
    """
    listed = [one for one in ctx.activity.agents if one.ended_at is None or _is_recent(ctx, one)]
    if not listed:
        return None
    room = (ctx.width or 1000) - _FRAME_CELLS
    described = [_agent(one) for one in listed[: max(most, 1)]]
    while True:
        text = _words(" · ".join(described), _more(len(listed) - len(described)))
        if len(described) == 1 or cells.width(text) <= room:
            break
        described.pop()
    first = listed[0]
    ending, time, more = _ENDINGS[first.status], _span(first.seconds), _more(len(listed) - 1)
    name = first.description or first.type or "agent"
    left = min(max(room - len(_words(ending, time, more)) - 1, 12), 28)
    short = _words(ending, cells.clip(name, left), time, more)
    return Segment(text, "normal" if first.ended_at is None else "muted", short=short)


@component("activity/todo", "☐\uf0ae", priority=60, needs=["activity"], live=True)
def todo(ctx: Context) -> Segment | None:
    """Todo: The todo in progress, and how many of the list are done.

    Synonyms: plan, task list, checklist, progress
    """
    todos = ctx.activity.todos
    done = sum([one.status == "done" for one in todos])
    progress = f"{done}/{len(todos)}"
    if done == len(todos):
        is_recent = ctx.now - (ctx.activity.todos_changed_at or 0) < _BRIEFLY_S
        return Segment(f"all done {progress}", "good") if todos and is_recent else None
    title = next((one.title for one in todos if one.status == "doing"), "") or "todos"
    return Segment(
        f"{cells.clip(title, 60)} {progress}", short=f"{cells.clip(title, 22)} {progress}"
    )


@component("activity/skill", "✦\uf0d0", priority=45, needs=["skills"], label="skill", live=True)
def skill(ctx: Context) -> Segment | None:
    """Active skill: The skill that this turn is using.

    Synonyms: slash command, current skill
    """
    name = ctx.activity.skill
    return Segment(cells.clip(name, 40), short=cells.clip(name, 14)) if name else None


def _words(*words: str | None) -> str:
    return " ".join(filter(None, words))


def _span(seconds: float | None) -> str:
    return "" if seconds is None else figures.span(seconds)


def _more(number: int) -> str:
    return f"+{number}" if number else ""


def _tool_name(name: str, room: int = 32) -> str:
    """`mcp__notes__lookup` is `notes:lookup`. The server's name gives way to the tool's own."""
    server, _, own = name.removeprefix("mcp__").partition("__")
    if not (server and own):
        return cells.clip(name, room)
    left = room - cells.width(own) - 1
    fits = left >= min(len(server), 4)
    return f"{cells.clip(server, left)}:{own}" if fits else cells.clip(own, room)


def _counts(done: int, failed: int) -> str:
    return _words(f"×{done}" if done else "", f"✗{failed}" if failed else "")


def _tool_count(tool: ToolCount) -> str:
    return f"{_tool_name(tool.name)} {_counts(tool.done, tool.failed)}"


def _is_recent(ctx: Context, agent: Agent) -> bool:
    return ctx.now - (agent.ended_at or 0) < _BRIEFLY_S


def _agent(agent: Agent) -> str:
    """`Explore (Haiku 5.5): Survey the code 14s 16k`."""
    from slotline.components.model_names import unwrapped

    model = cells.clip(unwrapped(agent.model or ""), 24)
    who = _words(cells.clip(agent.type or "agent", 24), model and f"({model})")
    task = f"{who}: {cells.clip(agent.description, 40)}" if agent.description else who
    tokens = figures.count(agent.tokens) if agent.tokens else ""
    return _words(_ENDINGS[agent.status], task, _span(agent.seconds), tokens)
