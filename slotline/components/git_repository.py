"""The git repository itself: its name, worktree, remotes and pull request."""

import os

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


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
