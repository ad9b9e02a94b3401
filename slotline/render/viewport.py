"""The width, rows, colours and time that a harness gives the bar."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts

PATIENCE_S = 3.0
_WIDEST = 2000


class Viewport:
    """`value` is the slot's, for its padding and its like. `depth` is None for no colour."""

    def __init__(
        self,
        harness: Harness,
        value: Mapping[str, Any],
        width: int | None,
        lines: int | None = None,
        depth: str | None = "truecolor",
    ) -> None:
        self.width = None if width is None else min(max(int(width), 1), _WIDEST)
        self.depth = depth
        self.most_rows = harness.row_cap(lines, value)
        self.most_bytes = harness.most_bytes
        self.most_row_characters = harness.most_row_characters
        self.links = harness.links and depth is not None


def measure(
    harness: Harness,
    value: Mapping[str, Any],
    facts: Facts,
    colors: str = "auto",
    fallback: int | None = None,
) -> Viewport:
    """The viewport of the harness that has started us. `fallback` is the configured width."""
    columns, lines = facts.get("columns"), _number("LINES")
    if not harness.has_width:  # A terminal that can be found may be another session's.
        columns = fallback
    elif not columns and (given := _number("COLUMNS")):
        columns = harness.terminal_columns(given, value)
    if harness.has_width and not (columns or facts.get("usable_width")):
        from slotline.system.terminal import terminal_size

        size = terminal_size()
        columns = size.columns if size else fallback
    width = facts.get("usable_width") or (columns and harness.usable_width(columns, value, facts))
    known = bool(columns or width)
    depth = colour_depth(colors)
    if depth == "truecolor" and not harness.keeps_true_colour():
        depth = "256"
    return Viewport(harness, value, width if known else None, lines, depth)


def colour_depth(setting: str) -> str | None:
    if setting != "auto":
        return None if setting == "none" else setting
    get = os.environ.get
    terminal = get("TERM", "")
    if get("NO_COLOR") or terminal == "dumb":
        return None
    if get("COLORTERM") in ("truecolor", "24bit") or get("WT_SESSION") or "direct" in terminal:
        return "truecolor"
    return "16" if terminal in ("xterm", "linux", "screen", "ansi", "vt100", "vt220") else "256"


def patience(harness: Harness, value: Mapping[str, Any]) -> float:
    """The seconds that a render may wait for other commands before the harness would end it."""
    allowed = harness.seconds_allowed(value)
    # The rest is for starting the shell and Python on a busy machine.
    return PATIENCE_S if allowed is None else min(PATIENCE_S, max(allowed / 2, allowed - 0.5))


def empty_bar(harness: Harness) -> str:
    """An empty bar. Some harnesses would show an error or a stale row, and trim a space."""
    return "\u2800" if harness.needs_output else ""


def _number(variable: str) -> int | None:
    text = os.environ.get(variable, "")
    return int(text) if text.isdecimal() and len(text) < 7 else None
