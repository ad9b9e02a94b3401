"""Components whose content comes from the config."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("text", priority=40)
def fixed_text(ctx: Context, *, text: str = "") -> Segment:
    """Fixed `text`."""
    return Segment(text, short=cells.clip(text, 16))


@component("link", priority=30)
def link(ctx: Context, *, url: str = "", text: str = "") -> Segment:
    """`text` that leads to `url`."""
    shown = text or url.partition("://")[2] or url
    return Segment(shown, "accent", short=cells.clip(shown, 16), link=url)


@component("command", priority=40, allowed={"every": float})
def custom_command(ctx: Context, *, command: str = "", every: float = 10) -> Segment | None:
    """The first line of a `command`, which gets the payload and runs at most `every` seconds."""
    from slotline.session.custom_command import command_output

    output = command_output(ctx.sources, command, every) if command else None
    return Segment(output, short=cells.clip(output, 16)) if output else None
