"""Whatever is pressed, the app goes on, the config stays sound, and off gives every byte back."""

import random

import pytest
from textual.screen import Screen
from textual.widgets import TextArea

from slotline.config.file import ConfigFile
from tests.screens.driver import LARGE, SMALL, opened, settings_files
from tests.support import ok

KEYS = [
    *"aaeenncmxxytwoKJ<>uUs[]vprhbL123:?/5",
    *["enter"] * 8,
    *["down", "space", "escape"] * 4,
    *["up", "tab", "end", "home", "left", "right", "pagedown", "backspace", "shift+tab"],
    *["shift+left", "shift+right", "shift+up", "shift+down", "X"],
]


@pytest.mark.usefixtures("three")
@pytest.mark.parametrize("seed", range(2))
async def test_random_keys(home, seed):
    before, chance = settings_files(home), random.Random(seed)
    async with opened(LARGE if seed % 2 else SMALL, every_frame=True) as app:
        for _ in range(12):
            await app.press(*chance.choices(KEYS, k=12))
    assert ConfigFile().load().problems == []
    ok("off", "--all")
    assert settings_files(home) == before


async def test_a_stock_widget_gets_its_keys_and_in_order():
    class Editing(Screen):
        def compose(self):
            yield TextArea()

    async with opened() as ui:
        await ui.app.push_screen(Editing())
        await ui.settle()
        await ui.press(*"ac", "left", "b", "end", "enter", *"dx", "backspace")
        assert ui.app.screen.query_one(TextArea).text == "abc\nd"
