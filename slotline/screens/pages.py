"""The app's screens. The tabs, their keys and the help are made from this table.

Each is the class `PAGE` in `page.py` of the folder that has its name, imported when first shown.
"""

import importlib
from typing import Any, NamedTuple


class PageEntry(NamedTuple):
    name: str
    title: str
    letter: str  # A key that leads to it, beside its number.
    command: str  # Its name in the palette.
    does: str

    @property
    def number(self) -> str:
        return str(PAGES.index(self) + 1)

    def load(self) -> Any:
        return importlib.import_module(f"{__package__}.{self.name}.page").PAGE


PAGES = (
    PageEntry("harnesses", "Harnesses", "", "harnesses", "Go to the harnesses and their slots"),
    PageEntry("lines", "Lines", "e", "lines edit", "Go to the line editor"),
    PageEntry("doctor", "Doctor", "d", "doctor", "Find out why a bar is blank, slow or wrong"),
    PageEntry("sessions", "Sessions", "", "sessions", "See which session waits for you"),
    PageEntry("usage", "Usage", "", "usage", "See where the money and the quota went"),
)
