"""Columns for days, from a baseline of zero, which Textual's Sparkline does not keep."""

from collections.abc import Callable
from datetime import date
from math import ceil

from textual.content import Content
from textual.widget import Widget

from slotline.screens import text
from slotline.screens.text import QUIET

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LABEL_CELLS = 9  # A date, and the gap after it.
_NOTE_CELLS = 18


class Chart(Widget):
    def __init__(self) -> None:
        super().__init__(id="chart", classes="panel")
        self._days: dict[date, float] = {}
        self._written: Callable[[float], str] = str
        self._empty = ""

    def show(self, days: dict[date, float], written: Callable[[float], str], empty: str) -> None:
        """`empty` is said if no day has anything."""
        if (days, written, empty) != (self._days, self._written, self._empty):
            self._days, self._written, self._empty = days, written, empty
            self.refresh()

    def render(self) -> Content:
        days, values = [*self._days], [*self._days.values()]
        if not any(values):
            return text.text(self._empty, QUIET)
        margin = len(self._written(sum(values))) + 1
        room, height = max(self.size.width - margin - 1, 1), max(self.size.height - 1, 1)
        together = ceil(len(days) / room)  # How many days share a column, where there are too many.
        if together > 1:
            room = max(room - _NOTE_CELLS, 1)
            together = ceil(len(days) / room)
        ends = range(len(days), 0, -together)[::-1]
        sums = [sum(values[max(end - together, 0) : end]) for end in ends]
        pitch, top = room // len(sums), max(sums)
        eighths = [max(round(8 * height * one / top), one > 0) for one in sums]
        marks = {0: self._written(0), height - 1: self._written(top)}
        note = f"  {together} days a column" * (together > 1)
        drawn = []
        for level in reversed(range(height)):
            cells = [_EIGHTHS[min(max(one - 8 * level, 0), 8)] for one in eighths]
            *past, today = [(cell * max(pitch - 1, 1)).ljust(pitch) for cell in cells]
            axis = f"{marks.get(level, ''):>{margin - 1}} │"
            drawn.append(
                Content.assemble((axis, QUIET), ("".join(past), "$primary"), (today, "$accent"))
            )
        dates = _dates([days[end - 1] for end in ends], pitch, margin + 1, self.size.width)
        drawn[0] += text.text(note, QUIET)
        return text.rows([*drawn, text.text(dates, QUIET)])


def _dates(days: list[date], pitch: int, indent: int, width: int) -> str:
    """As many as fit, each under its column, counting back from the last."""
    line, step = " " * width, ceil(_LABEL_CELLS / pitch)
    for index in range(len(days) - 1, -1, -step):
        label = f"{days[index]:%b} {days[index].day}"
        start = max(indent + index * pitch + (pitch - len(label)) // 2, 0)
        start = min(start, width - len(label))
        line = line[:start] + label + line[start + len(label) :]
    return line
