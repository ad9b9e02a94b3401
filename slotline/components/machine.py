"""The machine that the session runs on."""

import time

from slotline.components.base import Segment, component
from slotline.session.context import Context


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
    """Your login and this machine, as user@host."""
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
