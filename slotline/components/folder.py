"""The folder that the session is in."""

import os

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.system import paths
from slotline.text import cells


@component("dir", "▸\uf07c", priority=75)
def folder(
    ctx: Context, *, depth: int = 1, tilde: bool = True, initials: bool = False, ellipsis: str = ""
) -> Segment | None:
    """Folder: The current folder: its last `depth` parts, or all of them for 0.

    Synonyms: directory, cwd, pwd, path
    Common: yes
    depth: How many folders of the path are shown, or 0 for all
    tilde: Write the home folder as ~
    initials: Cut the folders above the current one to a letter, as in ~/p/shop
    ellipsis: Stands for the folders that depth leaves out
    """
    if not ctx.cwd:
        return None
    path = (paths.tilde(ctx.cwd) if tilde else ctx.cwd).replace(os.sep, "/")
    parts = path.rstrip("/").split("/")
    first = 1 if parts[0] else 2  # The root has no name.
    if initials:  # As the fish shell has it: ~/p/.c/app.
        parts[first:-1] = [part[: 1 + part.startswith(".")] for part in parts[first:-1]]
    if ellipsis and 0 < depth <= len(parts) - first:
        parts = [*(["~"] if parts[0] == "~" else []), ellipsis, *parts[-depth:]]
    elif depth and not ellipsis:
        parts = parts[-depth:]
    return Segment("/".join(parts) or "/", short=cells.clip(parts[-1] or "/", 14))


@component("project", "⌂\uf1b2", priority=60)
def project(ctx: Context) -> Segment | None:
    """Project: The project's folder.

    Synonyms: workspace, root folder
    """
    path = ctx.project_dir or (ctx.git.root if ctx.git else ctx.cwd)
    name = os.path.basename(path.rstrip("/\\")) if path else ""
    return Segment(name, short=cells.clip(name, 14)) if name else None
