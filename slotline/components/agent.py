"""How the harness is set to work."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import figures


@component("effort", priority=55, needs=["effort"], label="effort")
def effort(ctx: Context) -> str | None:
    """The reasoning effort."""
    return ctx.effort


@component("thinking", priority=35, needs=["thinking"])
def thinking(ctx: Context) -> Segment | None:
    """A mark while extended thinking is on."""
    return Segment("thinking", short="think") if ctx.thinking else None


@component("fast", priority=45, needs=["fast"])
def fast(ctx: Context) -> Segment | None:
    """A mark while fast mode is on."""
    return Segment("fast mode", "warning", short="fast") if ctx.fast else None


@component("harness", priority=20)
def harness(ctx: Context) -> Segment:
    """The harness and its version."""
    return Segment(f"{ctx.host_title} {ctx.version or ''}".rstrip(), short=ctx.host)


@component("version", priority=15, needs=["version"])
def version(ctx: Context, *, mark: str = "v") -> str | None:
    """The harness's version."""
    return f"{mark}{ctx.version}" if ctx.version else None


@component("output-style", priority=25, needs=["output_style"], label="style")
def output_style(ctx: Context, *, always: bool = False) -> str | None:
    """The output style, unless it is the default and not `always` shown."""
    return None if ctx.output_style == "default" and not always else ctx.output_style


@component("vim", priority=65, needs=["vim"])
def vim(ctx: Context, *, letter: bool = False) -> Segment | None:
    """The vim mode, or its first `letter`."""
    if not ctx.vim_mode:
        return None
    initials = "".join(word[0] for word in ctx.vim_mode.split())
    text, short = (initials[:1], None) if letter else (ctx.vim_mode, initials)
    return Segment(text, "good" if ctx.vim_mode == "INSERT" else "normal", short=short)


@component("permission", priority=70, needs=["permission"], label="mode")
def permission(ctx: Context) -> Segment | None:
    """The permission mode, coloured when the agent need not ask."""
    mode = ctx.permission_mode
    if not mode:
        return None
    words = ("yolo", "bypass", "allow-all", "auto", "dontask", "fullaccess")
    unasked = any(word in mode.lower().replace("_", "") for word in words)
    return Segment(mode, "warning" if unasked else "normal")


@component("sandbox", priority=40, needs=["sandbox"])
def sandbox(ctx: Context) -> Segment | None:
    """A mark while commands run in a sandbox."""
    return Segment("sandboxed", "good", short="sbx") if ctx.sandbox else None


@component("agent", priority=50, needs=["agent"], label="agent")
def agent(ctx: Context) -> str | None:
    """The agent that the session runs as."""
    return ctx.agent


@component("subagents", priority=45, needs=["subagents", "activity"], label="subagents", live=True)
def subagents(ctx: Context) -> str | None:
    """How many subagents are running."""
    return figures.count(ctx.subagents) if ctx.subagents else None
