"""Every key, made from the screens' own bindings."""

from textual.content import Content
from textual.dom import DOMNode

from slotline.screens import text
from slotline.screens.doctor.page import DoctorScreen
from slotline.screens.harnesses.page import SlotsScreen
from slotline.screens.lines.components_pane import ComponentsPane
from slotline.screens.lines.page import LinesScreen
from slotline.screens.lines.stack_pane import StackPane
from slotline.screens.menus.palette import COMMANDS
from slotline.screens.page import Page
from slotline.screens.report import ReportScreen
from slotline.screens.widgets.keys import declared, spelled

SECTIONS: dict[str, tuple[type[DOMNode], ...]] = {
    "Harnesses": (SlotsScreen,),
    "Everywhere": (Page,),
    "Lines: the stack": (StackPane, LinesScreen),
    "Lines: a line's components": (ComponentsPane,),
    "Doctor": (DoctorScreen,),
}
_INTRODUCTION = (
    "A harness runs one command for its status line: its slot. slotline takes the slot, stashes "
    "what was there and draws that below its own rows. Off gives it back. Arrows move, Tab goes "
    "to the next pane, and the mouse works too."
)


class HelpScreen(ReportScreen):
    def __init__(self) -> None:
        parts = [
            _section(title, {spelled(one): one.tooltip for node in nodes for one in declared(node)})
            for title, nodes in SECTIONS.items()
        ]
        commands = _section("In the palette", {one.name: one.does for one in COMMANDS})
        super().__init__("Help", text.text(_INTRODUCTION, text.QUIET), *parts, commands)


def _section(title: str, entries: dict[str, str]) -> Content:
    rows = (text.text(f"{key:>13}  ", text.KEY) + does for key, does in entries.items())
    return text.rows([text.text(title, "bold $primary"), *rows])
