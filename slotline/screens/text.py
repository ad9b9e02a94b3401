"""Text for the screen. Whatever a person or a program wrote stays text: never markup or escapes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from slotline.backends.slots.finding import Finding
from slotline.looks.themes import Theme
from slotline.text import cells
from slotline.text.colours import Colour
from slotline.text.spans import Span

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


def painted(spans: Iterable[Span], theme: Theme) -> Text:
    """A row of the bar. Where it leaves a colour to the terminal, it has the theme's."""
    drawn = Text(end="")
    for (settings, link), run in groupby(spans, lambda span: (span[2], span[3])):
        style: dict[str, Any] = dict(settings)
        color, bgcolor = _rich(style.pop("colour", None)), _rich(style.pop("ground", None))
        own = Style(color=color, bgcolor=bgcolor, link=link, **style)
        drawn.append("".join(span[0] for span in run), own)
    drawn.stylize_before(ground(theme))
    return drawn


def _rich(colour: Colour | None) -> Color | None:
    if colour is None:
        return None
    return Color.from_ansi(colour) if isinstance(colour, int) else Color.from_rgb(*colour)


@lru_cache(maxsize=128)
def example_row(spans: tuple[Span, ...], theme: Theme) -> Content:
    return Content.from_rich_text(painted(spans, theme))


def entitle(widget: Widget, title: Content) -> None:
    """Set the border's title, but only if it differs, since that repaints the whole widget."""
    if title.markup != widget.border_title:
        widget.border_title = title


def name(defined: object) -> str:
    """What a line, style or theme is called on the screen. Only config.toml needs `preset:`."""
    return str(defined).removeprefix("preset:")


def row_name(line: str) -> str:
    return name(line).removeprefix("me:").removeprefix("connector:")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
