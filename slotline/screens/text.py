"""Text for the screen. Whatever a person or a program wrote stays text: never markup or escapes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from slotline.backends.slots.finding import Finding
from slotline.looks.themes import Theme
from slotline.text import cells

QUIET = "$quiet"
KEY = "bold $accent"
NOTHING = Content("")
# The sign and the colour of each level of finding and of notice.
LEVELS = {
    "done": ("✓", "$success"),
    "note": ("·", QUIET),
    "warning": ("▲", "$warning"),
    "error": ("✗", "$error"),
}
_FILE_HEADER = re.compile(r"^--- ([~/].*)\n\+\+\+ ([~/].*)\n", re.MULTILINE)
# What a diff takes out goes into the stash. In red it would look lost.
_DIFF_STYLES = {"+": "$success on $success 10%", "-": "$foreground on $foreground 6%"}
_LINK = re.compile(r"\x1b\]8;[^\x07]*\x07")


def text(value: object, style: str = "") -> Content:
    shown = cells.visible(str(value)).expandtabs(4)
    return Content.styled(shown, style) if style and shown else Content(shown)


def cell(value: object, style: str = "") -> Content:
    """On one row, whatever it holds."""
    return text(str(value).replace("\n", " "), style)


def rows(parts: Iterable[Content]) -> Content:
    return Content("\n").join(parts)


def marked(level: str, message: object) -> Content:
    sign, style = LEVELS[level]
    return Content.assemble((f"{sign} ", style), text(message, "" if level == "done" else style))


def finding(found: Finding) -> Content:
    remedy = text(f" {found.remedy}", QUIET) if found.remedy else NOTHING
    sign, style = LEVELS[found.level]
    message = text(found.message, "" if found.level == "note" else style)
    return Content.assemble((f"{sign} ", style), message, remedy)


def hint(before: str, key: str, after: str) -> Content:
    return Content.assemble(text(before, QUIET), text(key, KEY), text(after, QUIET))


def diff(unified: str, context: bool = True) -> Content:
    """A plan's diff, less the name of a single file, which is shown beside it."""
    head, *parts = _FILE_HEADER.split(unified)
    shown = _diff_rows(head, context)
    for old, new, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if len(parts) > 3:
            shown.append(text(old if new == "/dev/null" else new, "bold"))
        if "/dev/null" in (old, new):
            shown.append(
                text(f"The file is {'created' if old == '/dev/null' else 'removed'}.", QUIET)
            )
        shown += _diff_rows(body, context)
    return rows(shown)


def _diff_rows(body: str, context: bool) -> list[Content]:
    lines = (line for line in body.split("\n")[:-1] if context or line[:1] in "+-")
    return [text(line, _DIFF_STYLES.get(line[:1], QUIET)) for line in lines]


def ground(theme: Theme) -> Style:
    """The colours of the terminal that the bar's theme is made for."""
    return Style(color=theme.foreground, bgcolor=theme.background)


def painted(row: str, theme: Theme) -> Text:
    """A row of the bar, which holds no escapes but colours and links, on its theme's ground."""
    # Rich knows neither links that end in BEL nor colours that are written with colons.
    row = _LINK.sub(lambda link: link[0][:-1] + "\x1b\\", row)
    row = re.sub(r"\x1b\[[\d;]*:[\d;:]*m", lambda sgr: re.sub(":+", ";", sgr[0]), row)
    drawn = Text.from_ansi(row, end="")
    for span in [*drawn.spans]:  # "Default" would be this terminal's colour, not the theme's.
        if isinstance(style := span.style, Style):
            color = theme.foreground if style.color and style.color.is_default else None
            bgcolor = theme.background if style.bgcolor and style.bgcolor.is_default else None
            drawn.stylize(Style(color=color, bgcolor=bgcolor), span.start, span.end)
    drawn.stylize_before(ground(theme))
    return drawn


@lru_cache(maxsize=128)
def example_row(row: str, theme: Theme) -> Content:
    return Content.from_rich_text(painted(row, theme))


def entitle(widget: Widget, title: Content) -> None:
    """Set the border's title, but only if it differs, since that repaints the whole widget."""
    if title.markup != widget.border_title:
        widget.border_title = title


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
