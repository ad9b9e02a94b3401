"""How the harness is set to work."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import figures


@component("effort", "»\uf0e4", priority=55, needs=["effort"], label="effort")
def effort(ctx: Context) -> str | None:
    """Effort: The reasoning effort.

    Synonyms: reasoning, thinking level
    """
    return ctx.effort


@component("thinking", "∴\uf0eb", priority=35, needs=["thinking"])
def thinking(ctx: Context) -> Segment | None:
    """Thinking: A mark while extended thinking is on.

    Synonyms: reasoning, extended
    """
    return Segment("thinking", short="think") if ctx.thinking else None


@component("fast", "↯\uf0e7", priority=45, needs=["fast"])
def fast(ctx: Context) -> Segment | None:
    """Fast mode: A mark while fast mode is on.

    Synonyms: speed, turbo
    """
    return Segment("fast mode", "warning", short="fast") if ctx.fast else None


@component("harness", "❯\uf120", priority=20)
def harness(ctx: Context) -> Segment:
    """Harness: The harness and its version.

    Synonyms: client, cli, app
    """
    return Segment(f"{ctx.host_title} {ctx.version or ''}".rstrip(), short=ctx.host)


@component("version", "#\uf02b", priority=15, needs=["version"])
def version(ctx: Context, *, mark: str = "v") -> str | None:
    """Harness version: The harness's version.

    Synonyms: release, cli version
    mark: Goes before the number
    """
    return f"{mark}{ctx.version}" if ctx.version else None


@component("output-style", "¶\uf1fc", priority=25, needs=["output_style"], label="style")
def output_style(ctx: Context, *, always: bool = False) -> str | None:
    """Output style: The output style, unless it is the default and not `always` shown.

    Synonyms: explanatory, learning
    always: Show the default style too
    """
    return None if ctx.output_style == "default" and not always else ctx.output_style


@component("vim", "⌨\ue62b", priority=65, needs=["vim"])
def vim(ctx: Context, *, letter: bool = False) -> Segment | None:
    """Vim mode: The vim mode, or its first `letter`.

    Synonyms: vi, insert, normal, editor
    letter: Show only the first letter
    """
    if not ctx.vim_mode:
        return None
    initials = "".join(word[0] for word in ctx.vim_mode.split())
    text, short = (initials[:1], None) if letter else (ctx.vim_mode, initials)
    return Segment(text, "good" if ctx.vim_mode == "INSERT" else "normal", short=short)


@component("permission", "§\uf132", priority=70, needs=["permission"], label="mode")
def permission(ctx: Context) -> Segment | None:
    """Permission mode: The permission mode, coloured when the agent need not ask.

    Synonyms: plan mode, yolo, bypass, auto accept, approval
    """
    mode = ctx.permission_mode
    if not mode:
        return None
    words = ("yolo", "bypass", "allow-all", "auto", "dontask", "fullaccess", "never")
    unasked = any(word in mode.lower().replace("_", "") for word in words)
    return Segment(mode, "warning" if unasked else "normal")


@component("sandbox", "▣\uf023", priority=40, needs=["sandbox"])
def sandbox(ctx: Context) -> Segment | None:
    """Sandbox: A mark while commands run in a sandbox.

    Synonyms: isolation, safe
    """
    return Segment("sandboxed", "good", short="sbx") if ctx.sandbox else None


@component("agent", "◈\uf21b", priority=50, needs=["agent"], label="agent")
def agent(ctx: Context) -> str | None:
    """Agent: The agent that the session runs as.

    Synonyms: persona, role
    """
    return ctx.agent


@component(
    "subagents",
    "❖\uf0c0",
    priority=45,
    needs=["subagents", "activity"],
    label="subagents",
    live=True,
)
def subagents(ctx: Context) -> str | None:
    """Subagent count: How many subagents are running.

    Synonyms: tasks, workers, running agents
    """
    return figures.count(ctx.subagents) if ctx.subagents else None
