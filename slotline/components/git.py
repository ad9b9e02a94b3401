"""The branch and the dirty mark, which nearly every bar has."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("git/branch", "⎇\uf418", priority=80)
def branch(ctx: Context) -> Segment | None:
    """Branch: The branch, or the commit when HEAD is detached.

    Synonyms: git, head, ref, vcs
    Common: yes
    """
    if ctx.git and (commit := ctx.git.detached_at):
        if ctx.git.is_shared_with_jj:
            return Segment(f"on {commit[:7]}", short=commit[:7])
        return Segment(f"detached {commit[:7]}", "warning", short=f"@{commit[:7]}")
    name = (ctx.git.branch if ctx.git else None) or ctx.branch
    return Segment(name, short=cells.clip(name.rpartition("/")[2], 14)) if name else None


@component("git/dirty", priority=78, follows="git/branch", asks_git="dirty")
def dirty(ctx: Context, *, mark: str = "*", clean: str = "") -> Segment | None:
    """Dirty mark: A `mark` when anything is uncommitted, and the text `clean` when nothing is.

    Synonyms: uncommitted, modified, clean, git status
    Common: yes
    mark: Shown when anything is uncommitted
    clean: Shown when nothing is uncommitted
    """
    is_dirty = ctx.git and ctx.git.status_of("dirty")
    if is_dirty is None:
        return Segment("", "muted")  # It is drawn only if it is doubted, as a mark alone.
    return Segment(mark, "warning") if is_dirty else Segment(clean, "good")
