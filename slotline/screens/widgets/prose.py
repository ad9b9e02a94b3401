"""Text that is laid out again only when it has changed."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from slotline.screens.text import NOTHING


class Prose(Static):
    shown = NOTHING

    def show(self, content: Content) -> None:
        if not content.is_same(self.shown):
            one_row = all(
                "\n" not in one.plain and one.cell_length < self.size.width
                for one in (self.shown, content)
            )
            self.shown = content
            self.update(content, layout=not one_row)


class Panel(VerticalScroll):
    """Prose in a titled frame, which scrolls."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, classes="panel")
        self.prose = Prose()

    def compose(self) -> ComposeResult:
        yield self.prose

    def show(self, title: Content, content: Content) -> None:
        if title.markup != self.border_title:
            self.border_title = title
            self.scroll_home(animate=False)
        self.prose.show(content)
