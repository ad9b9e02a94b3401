"""A scrolling page of text, shown over the current screen."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from slotline.screens import text


class ReportScreen(ModalScreen[None]):
    CSS_PATH = "report.tcss"
    BINDINGS = [Binding("escape,enter,q,question_mark", "close")]

    def __init__(self, title: str, *parts: Content) -> None:
        super().__init__()
        self._heading, self._parts = title, parts

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="sheet") as sheet:
            sheet.border_title = text.cell(self._heading)
            sheet.border_subtitle = text.hint("", "↑↓", " scroll  ") + text.hint(
                "", "esc", " close"
            )
            yield from map(Static, self._parts)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def action_close(self) -> None:
        self.dismiss()
