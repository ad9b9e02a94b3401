"""The row at the top: the name, the screens, and the project."""

import os

from textual.content import Content

from slotline.screens.pages import PAGES
from slotline.screens.text import KEY, QUIET, cell
from slotline.screens.widgets.keys import KeyStrip, pressing
from slotline.system import paths


class Tabs(KeyStrip):
    def __init__(self, project: str) -> None:
        super().__init__()
        self._project = paths.tilde(project)

    def render(self) -> Content:
        left = Content.assemble((" slotline ", "bold $background on $primary"), " ")
        for page in PAGES:
            key, title, here = page.number, page.title, page.name == self.screen.id
            tab = Content.assemble(" ", (key, KEY), (f" {title} ", "bold" if here else QUIET))
            left += pressing(tab.stylize_before("on $panel") if here else tab, key) + " "
        room = max(self.size.width - left.cell_length - 1, 1)
        forms = (cell(one, QUIET) for one in (self._project, os.path.basename(self._project)))
        return left + next((one for one in forms if one.cell_length <= room), Content()).right(room)
