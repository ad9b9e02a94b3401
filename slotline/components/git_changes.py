"""What has changed in the git repository: files, lines and commits.

words: Say what is counted: "3 staged", not "3"
zero: Show it even when it is 0
between: Goes between the two counts
"""

from slotline.components.base import Segment, component
from slotline.session.context import Context


def _count(
    ctx: Context, kind: str, word: str, sign: str, words: bool, zero: bool
) -> Segment | None:
    number = ctx.git and ctx.git.status_of(kind)
    if number is None or not (number or zero):
        return None
    return Segment(f"{number} {word}", short=f"{sign}{number}") if words else Segment(str(number))


@component("git/staged", "●\uf046", priority=50, asks_git="staged")
def staged(ctx: Context, *, words: bool = True, zero: bool = False) -> Segment | None:
    """Staged files: How many files are staged.

    Synonyms: index, added files
    """
    return _count(ctx, "staged", "staged", "+", words, zero)


@component("git/unstaged", "✎\uf040", priority=50, asks_git="unstaged")
def unstaged(ctx: Context, *, words: bool = True, zero: bool = False) -> Segment | None:
    """Changed files: How many files are changed and not staged.

    Synonyms: modified, edited files
    """
    return _count(ctx, "unstaged", "changed", "~", words, zero)


@component("git/untracked", "◌\uf059", priority=40, asks_git="untracked")
def untracked(ctx: Context, *, words: bool = True, zero: bool = False) -> Segment | None:
    """Untracked files: How many files and folders are untracked.

    Synonyms: new files, unknown files
    """
    return _count(ctx, "untracked", "untracked", "?", words, zero)


@component("git/conflicts", "✗\uf071", priority=85, asks_git="conflicts")
def conflicts(ctx: Context, *, words: bool = True, zero: bool = False) -> Segment | None:
    """Conflicts: How many files are in conflict.

    Synonyms: merge conflicts, unmerged
    """
    segment = _count(ctx, "conflicts", "in conflict", "!", words, zero)
    if segment and segment.text[0] != "0":
        segment.tone = "critical"
    return segment


@component("git/stashes", "≡\uf187", priority=25, asks_git="stashes")
def stashes(ctx: Context, *, words: bool = True, zero: bool = False) -> Segment | None:
    """Stashes: How many stashes there are.

    Synonyms: shelved, saved changes
    """
    return _count(ctx, "stashes", "stashed", "$", words, zero)


@component("git/marks", priority=52, asks_git="status")
def marks(
    ctx: Context,
    *,
    conflicts: str = "!",
    staged: str = "+",
    unstaged: str = "*",
    untracked: str = "?",
) -> str:
    """Change marks: A mark for each kind of change that there is.

    Synonyms: git status, symbols, flags
    conflicts: The mark for files in conflict
    staged: The mark for staged files
    unstaged: The mark for files that are changed and not staged
    untracked: The mark for untracked files
    """
    status = ctx.git and ctx.git.status
    kinds = {"conflicts": conflicts, "staged": staged, "unstaged": unstaged, "untracked": untracked}
    return "".join(mark for kind, mark in kinds.items() if status[kind]) if status else ""


@component("git/commit", "◉\uf417", priority=30, asks_git="commit")
def commit(ctx: Context) -> Segment | None:
    """Commit: The short id of the current commit.

    Synonyms: sha, hash, revision
    """
    found = ctx.git and ctx.git.status_of("commit")
    return Segment(found[:7], "muted") if found else None


@component("git/ahead-behind", priority=55, asks_git="ahead_behind")
def ahead_behind(
    ctx: Context, *, ahead: str = "↑", behind: str = "↓", between: str = " ", both: bool = False
) -> str | None:
    """Ahead and behind: Commits ahead of and behind the upstream. With `both`, one that is 0 is
    shown too.

    Synonyms: push, pull, sync, upstream, unpushed
    ahead: Goes before the number of commits ahead
    behind: Goes before the number of commits behind
    both: Show both numbers when one of them is 0
    """
    numbers = ctx.git and ctx.git.status_of("ahead_behind")
    if not (numbers and any(numbers)):
        return None
    counts = zip((ahead, behind), numbers, strict=True)
    return between.join(f"{mark}{number}" for mark, number in counts if number or both)


@component("git/lines", "±\uf440", priority=45, asks_git="commit")
def lines(
    ctx: Context, *, added: str = "+", removed: str = "-", between: str = " ", zero: bool = False
) -> str | None:
    """Lines changed: Lines added and removed since the last commit.

    Synonyms: diff, insertions, deletions, changes
    added: Goes before the number of lines added
    removed: Goes before the number of lines removed
    """
    changed = ctx.git and ctx.git.lines_changed
    if not (changed and (zero or any(changed))):
        return None
    return f"{added}{changed[0]}{between}{removed}{changed[1]}"


@component("git/added", priority=45, asks_git="commit")
def added(ctx: Context, *, mark: str = "+", zero: bool = False) -> Segment | None:
    """Lines added: Lines added since the last commit.

    Synonyms: insertions, diff, plus
    mark: Goes before the number
    """
    changed = ctx.git and ctx.git.lines_changed
    return Segment(f"{mark}{changed[0]}", "good") if changed and (changed[0] or zero) else None


@component("git/removed", priority=45, asks_git="commit")
def removed(ctx: Context, *, mark: str = "-", zero: bool = False) -> Segment | None:
    """Lines removed: Lines removed since the last commit.

    Synonyms: deletions, diff, minus
    mark: Goes before the number
    """
    changed = ctx.git and ctx.git.lines_changed
    return Segment(f"{mark}{changed[1]}", "critical") if changed and (changed[1] or zero) else None
