"""Components whose content comes from the config.

text: The text that is shown
"""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("text", priority=40)
def fixed_text(ctx: Context, *, text: str = "") -> Segment:
    """Text: Fixed `text`.

    Synonyms: custom, label, static, words, emoji
    Common: yes
    """
    return Segment(text, short=cells.clip(text, 16))


@component("separator", priority=0)
def separator(ctx: Context, *, text: str = " | ") -> Segment:
    """Separator: `text` in place of the hairline, while there is something on both sides of it.

    Synonyms: divider, pipe, spacer
    """
    return Segment(text)


@component("link", "⇗\uf0c1", priority=30)
def link(ctx: Context, *, url: str = "", text: str = "") -> Segment:
    """Link: `text` that leads to `url`.

    Synonyms: url, hyperlink, website
    url: The http, https or mailto address that it leads to
    """
    shown = text or url.partition("://")[2] or url
    return Segment(shown, "accent", short=cells.clip(shown, 16), link=url)


@component("command", priority=40, thresholds=(None, None), allowed={"every": float})
def custom_command(
    ctx: Context, *, command: str = "", every: float | None = None, keep_colors: bool = False
) -> Segment | None:
    """Command: The first line of a `command`, which gets the payload and runs at most `every`
    seconds.

    Synonyms: custom, shell, script, run
    command: The shell command to run
    every: The least seconds between two runs. Unset, it is 10 where the harness has a timer
    keep_colors: Keep the colours that the command prints
    """
    from slotline.session.custom_command import started
    from slotline.text import ansi

    output = started(ctx.sources, command, every).output() if command else None
    if not output:
        return None
    text = ansi.plain(output).strip()
    segment = Segment(text, short=cells.clip(text, 16), level=_first_number(text))
    segment.coloured = output if keep_colors else None
    return segment


def _first_number(text: str) -> float | None:
    """The level of a command's output. A comma is taken to part thousands."""
    digits = "".join(c if c in "0123456789." else " " for c in text.replace(",", ""))
    for word in digits.split():
        if number := ".".join(word.strip(".").split(".")[:2]):
            return float(number)
    return None
