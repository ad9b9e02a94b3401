"""Where the session runs."""

from __future__ import annotations

import os
import time

from slotline import places
from slotline.lines import cells
from slotline.lines.segment import Segment, component

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.render.context import Context


@component("dir", priority=75)
def folder(ctx: Context, *, depth: int = 1) -> Segment | None:
    """The current folder: its last `depth` parts, or all of them for 0."""
    if not ctx.cwd:
        return None
    path = places.tilde(ctx.cwd).replace(os.sep, "/").rstrip("/") or "/"
    parts = path.split("/")
    shown = "/".join(parts[-depth:]) if 0 < depth < len(parts) else path
    return Segment(shown or "/", short=cells.clip(parts[-1] or "/", 14))


@component("project", priority=60)
def project(ctx: Context) -> Segment | None:
    """The project's folder."""
    path = ctx.project_dir or (ctx.git.root if ctx.git else ctx.cwd)
    name = os.path.basename(path.rstrip("/\\")) if path else ""
    return Segment(name, short=cells.clip(name, 14)) if name else None


@component("python", priority=30, label="py")
def python(ctx: Context) -> str | None:
    """The active virtual or conda environment."""
    return ctx.machine.python_environment


@component("user", priority=20)
def user(ctx: Context) -> str | None:
    """Your login name."""
    return ctx.machine.user


@component("host", priority=25)
def host(ctx: Context) -> str | None:
    """This machine's name."""
    return ctx.machine.host


@component("user-host", priority=25)
def user_host(ctx: Context) -> Segment | None:
    """Both, as user@host."""
    known = [name for name in (ctx.machine.user, ctx.machine.host) if name]
    return Segment("@".join(known), short=known[-1]) if known else None


@component("clock", priority=20)
def clock(ctx: Context, *, format: str = "%H:%M") -> str:
    """The local time, in a strftime `format`."""
    return time.strftime(format, time.localtime(ctx.now))


@component("width", priority=10, label="width")
def width(ctx: Context) -> str | None:
    """The cells that a row may fill."""
    return str(ctx.width) if ctx.width else None
