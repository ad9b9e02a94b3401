"""The Jujutsu repository that the session is in."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("jj/change", "◉\uf417", priority=75, label="jj")
def change(ctx: Context) -> Segment | None:
    """Jujutsu change: The working copy's change id.

    Synonyms: revision, change id
    """
    found = ctx.sources.jj_change()
    return Segment(found[0], short=found[0][:4]) if found else None


@component("jj/bookmarks", "⚑\uf02e", priority=60)
def bookmarks(ctx: Context) -> Segment | None:
    """Jujutsu bookmarks: The bookmarks on the working copy's change.

    Synonyms: jj branch, refs
    """
    found = ctx.sources.jj_change()
    return Segment(found[1], short=cells.clip(found[1], 14)) if found else None


@component("jj/description", "✎\uf040", priority=30)
def description(ctx: Context) -> Segment | None:
    """Jujutsu description: The first line of the change's description.

    Synonyms: jj message, summary
    """
    found = ctx.sources.jj_change()
    return Segment(cells.clip(found[2], 50), short=cells.clip(found[2], 20)) if found else None
