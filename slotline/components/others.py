"""The person's other live sessions, in any harness."""

from __future__ import annotations

from slotline.components.base import Segment, component
from slotline.text import cells, figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.session.context import Context
    from slotline.session.live import LiveSession


@component("others/waiting", "⚑\uf0f3", priority=85)
def waiting(ctx: Context, *, most: int = 3) -> Segment | None:
    """Waiting sessions: Which of your other sessions wait for you, and for how long.

    Synonyms: needs me, attention, blocked, permission prompt
    most: How many sessions are named
    """
    if not (found := [one for one in ctx.others if one.state == "waiting"]):
        return None
    named = [_waits(one, ctx.now, 32) for one in found[: max(most, 1)]]
    return Segment(
        ", ".join(named) + _more(len(found) - len(named)),
        "warning",
        short=_waits(found[0], ctx.now, 12) + _more(len(found) - 1),
    )


@component("others/summary", "▣\uf2d2", priority=45)
def summary(ctx: Context) -> Segment | None:
    """Other sessions: How many of your other sessions are working, waiting and idle.

    Synonyms: agents, parallel, panes, live sessions
    """
    states = [one.state for one in ctx.others]
    order = ("working", "waiting", "idle", "unknown")
    counts = [f"{states.count(state)} {state}" for state in order if state in states]
    short = f"{len(states)} other{'s' * (len(states) > 1)}"
    return Segment(", ".join(counts), "muted", short=short) if counts else None


def _waits(session: LiveSession, now: float, room: int) -> str:
    time = "" if session.since is None else f" {figures.span(max(now - session.since, 0))}"
    return f"{cells.clip(session.name, room)} waits{time}"


def _more(number: int) -> str:
    return f" +{number}" if number else ""
