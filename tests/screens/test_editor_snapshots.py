"""Each state of the editor as a picture: dark at 80x24, and light at 120x36."""

import re
import sys

import pytest

from tests.screens.driver import SMALL, opened
from tests.screens.test_snapshots import MINE, Svg
from tests.support import configure, ok

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the pictures show Linux's folders"),
    pytest.mark.usefixtures("three"),
]
STATES = {
    "opened": (None, []),
    "rows": (MINE, ["down", "right"]),
    "a_row_selected": (MINE, ["left", "down", "down", "down"]),
    "a_sample_selected": ("hud", ["down", "right"]),
    "wider_than_the_terminal": ('stack = ["wide", "git"]\n', ["end"]),
    "an_empty_row": ('stack = ["me:new"]\nlines."me:new" = []\n', []),
    "unknown_names": ('stack = ["me:x", "gti"]\nlines."me:x" = ["model", "brnach"]\n', ["right"]),
    "adding_a_row": (None, ["n"]),
    "options": (MINE, ["end", "left", "enter", "down", "down"]),
    "a_colour_on_trial": (None, ["right", "enter", "enter", "down", "down"]),
    "dragging": (MINE, []),
}


@pytest.mark.parametrize("state", STATES)
async def test_editor(state, snapshot):
    config, keys = STATES[state]
    if config == "hud":
        ok("preset", config)
    elif config:
        configure(config)
    async with opened(SMALL, every_frame=True) as app:
        await app.press("e", *keys)
        for look in ("dark", "light"):
            if look == "light":
                await app.resize((120, 36))
                ok("theme", "light")
                app.app.action_toggle_dark()
                app.app.store.reread()
                await app.settle()
            if state == "dragging":
                await app.drag("me@laptop", "$1.84", release=False)
            svg = app.app.export_screenshot(title="slotline", simplify=True)
            assert re.sub(r"terminal-\d+", "t", svg) == snapshot(name=look, extension_class=Svg)
