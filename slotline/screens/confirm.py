"""A question that shows exactly what a yes would do."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from slotline.screens import text


class ConfirmScreen(ModalScreen[bool | None]):
    """A yes-or-no dialog. Enter is no yes, since it may repeat the key that opened it.

    Esc and `q` close it with None.
    """

    CSS_PATH = "confirm.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding("y", "answer(True)"),
        Binding("n", "answer(False)"),
        Binding("escape,q", "answer(None)"),
    ]

    def __init__(self, title: str, body: Content, yes: str, no: str = "Cancel") -> None:
        super().__init__()
        self._question, self._body, self._yes, self._no = title, body, yes, no

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as dialog:
            dialog.border_title = text.cell(self._question)
            yield VerticalScroll(Static(self._body))
            with HorizontalGroup():
                yield Button(
                    Content.assemble(("y", text.KEY), f" {self._yes}"), id="yes", compact=True
                )
                yield Button(
                    Content.assemble(("n", text.KEY), f" {self._no}"), id="no", compact=True
                )

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.id == "yes")

    def action_answer(self, yes: bool | None) -> None:
        if self.is_active:
            self.dismiss(yes)
