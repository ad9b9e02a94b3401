"""The machine that the session runs on."""

import time

from slotline.components.base import Segment, component
from slotline.session.context import Context


@component("python", "λ\ue73c", priority=30, label="py")
def python(ctx: Context) -> str | None:
    """Python environment: The active virtual or conda environment.

    Synonyms: venv, virtualenv, conda
    """
    return ctx.machine.python_environment


@component("user", "@\uf007", priority=20)
def user(ctx: Context) -> str | None:
    """User: Your login name.

    Synonyms: username, login, whoami
    """
    return ctx.machine.user


@component("host", "▭\uf108", priority=25)
def host(ctx: Context) -> str | None:
    """Machine: This machine's name.

    Synonyms: hostname, computer, server
    """
    return ctx.machine.host


@component("user-host", "@\uf007", priority=25)
def user_host(ctx: Context) -> Segment | None:
    """User and machine: Your login and this machine, as user@host.

    Synonyms: ssh, login
    """
    known = [name for name in (ctx.machine.user, ctx.machine.host) if name]
    return Segment("@".join(known), short=known[-1]) if known else None


@component("clock", "◷\uf43a", priority=20)
def clock(ctx: Context, *, format: str = "%H:%M") -> str:
    """Clock: The local time, in a strftime `format`.

    Synonyms: time, date, now
    Common: yes
    format: How the time is written, as a strftime format
    """
    return time.strftime(format, time.localtime(ctx.now))


@component("width", "⇔\uf07e", priority=10, label="width")
def width(ctx: Context) -> str | None:
    """Width: The cells that a row may fill.

    Synonyms: columns, terminal size
    """
    return str(ctx.width) if ctx.width else None
