"""What the session is called, and what it has done."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells, figures


@component("session/duration", priority=35, needs=["duration_ms"])
def duration(ctx: Context) -> Segment | None:
    """How long the session has run."""
    seconds = ctx.cost.seconds
    if seconds is None:
        return None
    return Segment(figures.span(seconds), short=figures.span(seconds, short=True))


@component("session/lines", priority=35, needs=["lines_added"])
def lines(ctx: Context) -> str | None:
    """Lines that the agent has added and removed."""
    return figures.changes(ctx.cost.lines_added, ctx.cost.lines_removed)


@component("session/compactions", priority=30, needs=["compactions"], label="compacted")
def compactions(ctx: Context, *, unit: str = "x", zero: bool = False) -> str | None:
    """How often the context has been compacted."""
    number = ctx.totals.compactions
    return f"{number}{unit}" if number or (zero and number == 0) else None


@component("session/skills", priority=28, needs=["skills"], label="skills")
def skills(ctx: Context, *, most: int = 0, count: bool = False) -> Segment | None:
    """The session's skills, latest first: all, the `most` latest, or their `count`."""
    used = ctx.activity.skills[::-1]
    text = str(len(used)) if count else ", ".join(used[: most or None])
    return Segment(text, short=cells.clip(text, 16)) if used else None


@component("session/name", priority=30, needs=["session_name"])
def name(ctx: Context) -> Segment | None:
    """The session's name."""
    title = ctx.session_name
    return Segment(cells.clip(title, 40), short=cells.clip(title, 16)) if title else None


@component("session/id", priority=10, needs=["session_id"])
def session_id(ctx: Context) -> Segment | None:
    """The session's id."""
    return Segment(ctx.session_id, "muted", short=ctx.session_id[:8]) if ctx.session_id else None
