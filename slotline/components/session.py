"""What the session is called, and what it has done."""

import os

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells, figures


@component("session/duration", "◷\uf43a", priority=35, needs=["duration_ms"])
def duration(ctx: Context) -> Segment | None:
    """Duration: How long the session has run.

    Synonyms: elapsed, session time, timer, uptime
    Common: yes
    """
    seconds = ctx.cost.seconds
    if seconds is None:
        return None
    return Segment(figures.span(seconds), short=figures.span(seconds, short=True))


@component("session/lines", "±\uf440", priority=35, needs=["lines_added"])
def lines(ctx: Context) -> str | None:
    """Agent's edits: Lines that the agent has added and removed.

    Synonyms: diff, lines changed, added, removed
    """
    return figures.changes(ctx.cost.lines_added, ctx.cost.lines_removed)


@component("session/compactions", "⇲\uf066", priority=30, needs=["compactions"], label="compacted")
def compactions(ctx: Context, *, unit: str = "x", zero: bool = False) -> str | None:
    """Compactions: How often the context has been compacted.

    Synonyms: compacted, summarised, summarized
    unit: Goes after the number
    zero: Show it even when it is 0
    """
    number = ctx.totals.compactions
    return f"{number}{unit}" if number or (zero and number == 0) else None


@component("session/skills", "✦\uf0d0", priority=28, needs=["skills"], label="skills")
def skills(ctx: Context, *, most: int = 0, count: bool = False) -> Segment | None:
    """Skills used: The session's skills, latest first: all, the `most` latest, or their `count`.

    Synonyms: slash commands, history
    most: How many skills are named, or 0 for all
    count: Show their number in place of their names
    """
    used = ctx.activity.skills[::-1]
    text = str(len(used)) if count else ", ".join(used[: most or None])
    return Segment(text, short=cells.clip(text, 16)) if used else None


@component("session/name", "❝\uf075", priority=30, needs=["session_name"])
def name(ctx: Context) -> Segment | None:
    """Session name: The session's name.

    Synonyms: title, conversation, chat
    """
    title = ctx.session_name
    return Segment(cells.clip(title, 40), short=cells.clip(title, 16)) if title else None


@component("session/id", "#\uf02b", priority=10, needs=["session_id"])
def session_id(ctx: Context) -> Segment | None:
    """Session id: The session's id.

    Synonyms: uuid, resume
    """
    return Segment(ctx.session_id, "muted", short=ctx.session_id[:8]) if ctx.session_id else None


@component("dir/added", "⊕\uf067", priority=45, needs=["added_dirs"])
def added(ctx: Context) -> Segment | None:
    """Added folders: The folders that were added to the session, as with /add-dir.

    Synonyms: directories, add-dir, workspace, extra
    """
    names = [os.path.basename(path.rstrip("/\\")) or path for path in ctx.added_dirs or ()]
    return Segment("+" + " +".join(names), short=f"+{len(names)}") if names else None
