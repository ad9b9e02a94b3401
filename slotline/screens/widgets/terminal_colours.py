"""Showing the sixteen ANSI colours as this terminal has them, as a harness does."""

from collections.abc import Sequence

from textual.filter import ANSIToTruecolor, LineFilter
from textual.widget import Widget


class TerminalColours(Widget):
    """Textual would repaint those colours from a palette of its own, in which magenta is red."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]
