"""The folder that the session is in."""

import os

from slotline import paths
from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("dir", priority=75)
def folder(ctx: Context, *, depth: int = 1) -> Segment | None:
    """The current folder: its last `depth` parts, or all of them for 0."""
    if not ctx.cwd:
        return None
    path = paths.tilde(ctx.cwd).replace(os.sep, "/").rstrip("/") or "/"
    parts = path.split("/")
    shown = "/".join(parts[-depth:]) if 0 < depth < len(parts) else path
    return Segment(shown or "/", short=cells.clip(parts[-1] or "/", 14))


@component("project", priority=60)
def project(ctx: Context) -> Segment | None:
    """The project's folder."""
    path = ctx.project_dir or (ctx.git.root if ctx.git else ctx.cwd)
    name = os.path.basename(path.rstrip("/\\")) if path else ""
    return Segment(name, short=cells.clip(name, 14)) if name else None
