"""Every key, made from the screens' own bindings."""

from textual.content import Content
from textual.dom import DOMNode

from slotline.screens import text
from slotline.screens.menus.palette import COMMANDS
from slotline.screens.page import Page
from slotline.screens.pages import PAGES
from slotline.screens.report import ReportScreen
from slotline.screens.widgets.keys import declared, spelled

_INTRODUCTION = (
    "A harness runs one command for its status line: its slot. slotline takes the slot, stashes "
    "what was there and draws that below its own rows. Off gives it back. Arrows move, Tab goes "
    "to the next pane, and the mouse works too."
)


def sections(showing: str | None = None) -> dict[str, tuple[type[DOMNode], ...]]:
    """Those of the screen that is `showing` come first."""
    pages = sorted(PAGES, key=lambda page: page.name != showing)
    first, *others = (page.load().help_sections(page.title) for page in pages)
    return {**first, "Everywhere": (Page,), **{key: one[key] for one in others for key in one}}


class HelpScreen(ReportScreen):
    def __init__(self, showing: str | None) -> None:
        parts = [
            _section(title, {spelled(one): one.tooltip for node in nodes for one in declared(node)})
            for title, nodes in sections(showing).items()
        ]
        commands = _section("In the palette", {one.name: one.does for one in COMMANDS})
        super().__init__("Help", text.text(_INTRODUCTION, text.QUIET), *parts, commands)


def _section(title: str, entries: dict[str, str]) -> Content:
    rows = (text.text(f"{key:>13}  ", text.KEY) + does for key, does in entries.items())
    return text.rows([text.text(title, "bold $primary"), *rows])
