"""The git repository that the session is in.

words: Say what is counted: "3 staged", not "3"
zero: Show it even when it is 0
between: Goes between the two counts
"""

import os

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


@component("git/marks", priority=52, asks_git="unstaged")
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


@component("git/operation", "⇄\uf419", priority=85)
def operation(ctx: Context) -> Segment | None:
    """Git operation: A rebase, merge, cherry-pick, revert, bisect or `git am` in progress.

    Synonyms: rebase, merge, cherry-pick, bisect
    """
    name = ctx.git and ctx.git.operation
    return Segment(name, "warning", short=name.split()[0]) if name else None


@component("git/root", "⌂\uf401", priority=40)
def root(ctx: Context) -> str | None:
    """Checkout: The checkout's folder.

    Synonyms: repo folder, top level
    """
    return os.path.basename(ctx.git.root) if ctx.git else None


@component("git/repository", "⌂\uf401", priority=42)
def repository(ctx: Context) -> Segment | None:
    """Repository: The repository's name, which is the same in all its worktrees.

    Synonyms: repo name, project
    """
    return Segment(ctx.git.name, short=cells.clip(ctx.git.name, 14)) if ctx.git else None


@component("git/worktree", "⋔\uf1bb", priority=45, label="worktree")
def worktree(ctx: Context, *, mark: str = "", main: str = "") -> Segment | None:
    """Worktree: The linked worktree that the session is in, or a `mark` for it. Elsewhere in git,
    `main`.

    Synonyms: linked checkout, tree
    mark: Shown in place of the worktree's name
    main: Shown in the main checkout
    """
    name = ctx.worktree or (ctx.git.worktree if ctx.git else None)
    name = (mark or name) if name else main if ctx.git else None
    return Segment(name, short=cells.clip(name, 14)) if name else None


@component("git/worktree-origin", "⋔\uf1bb", priority=25, needs=["worktree_origin"], label="from")
def worktree_origin(ctx: Context) -> str | None:
    """Worktree's origin: The branch that the harness's worktree was started from.

    Synonyms: base branch, original branch
    """
    return ctx.worktree_origin


@component("git/remote", "⇡\uf0c2", priority=25, allowed={"part": ("owner/name", "owner", "name")})
def remote(ctx: Context, *, remote: str = "origin", part: str = "owner/name") -> Segment | None:
    """Remote: A `remote`, as a link where its site is known. `part` is "owner/name", "owner" or
    "name".

    Synonyms: origin, owner, github, gitlab
    remote: The remote's name in git
    part: Which part of its address is shown
    """
    address = ctx.git and ctx.git.remote(remote)
    if not address:
        return None
    host, path = address
    owner, _, name = path.rpartition("/")
    text = {"owner": owner, "name": name}.get(part, path)
    link = f"https://{host}/{path}" if host else None
    return Segment(text, short=text.rpartition("/")[2], link=link)


@component("git/fork", "⋔\uf402", priority=20)
def fork(ctx: Context, *, mark: str = "fork", otherwise: str = "") -> str | None:
    """Fork: A `mark` when the remotes origin and upstream are different repositories.

    Synonyms: upstream, forked
    mark: Shown in a fork
    otherwise: Shown in any other repository
    """
    origin, upstream = (ctx.git and ctx.git.remote(name) for name in ("origin", "upstream"))
    if not (origin and upstream):
        return otherwise if ctx.git else None
    # An SSH alias may stand for either host.
    other_host = origin[0] and upstream[0] and origin[0] != upstream[0]
    return mark if other_host or origin[1].lower() != upstream[1].lower() else otherwise


@component("git/pr", "⇄\uf407", priority=60, needs=["pr_number"])
def pull_request(ctx: Context, *, review: bool = True) -> Segment | None:
    """Pull request: The branch's pull or merge request and, with `review`, the state of that.

    Synonyms: merge request, mr, review, github, gitlab
    Common: yes
    review: Show the state of its review
    """
    request = ctx.pull_request
    if not request:
        return None
    number = f"{'!' if request.kind == 'mr' else '#'}{request.number}"
    state = (request.state or "").replace("_", " ") if review else ""
    segment = Segment(f"{number} {state}".rstrip(), short=number, link=request.url)
    if state in ("approved", "changes requested"):
        segment.tone = "good" if state == "approved" else "warning"
    return segment
