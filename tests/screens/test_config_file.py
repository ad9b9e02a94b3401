"""The config as a file that the person edits beside the app."""

import os
from contextlib import nullcontext

from tests.screens.driver import opened
from tests.support import configure, script

ROOMY = (160, 30)


async def test_a_mistake_is_shown_once_on_every_screen():
    configure('stack = ["session"]\ntheme = "nrod"\n')
    async with opened(ROOMY) as app:
        assert app.text.count('unknown theme "nrod"') == 1
        await app.press("3")
        await app.sees("1 problem")
        assert app.text.count('unknown theme "nrod"') == 1


async def test_a_parse_error_is_shown_once_and_goes_when_it_is_mended():
    configure('stack = ["session"\n')
    async with opened(ROOMY) as app:
        await app.press("p")
        assert app.text.count("unexpected end of file") == 1 and "Mend" in app.notice
        configure('stack = ["session"]\n')
        await app.until(lambda: "Mend" not in app.text)


async def test_the_palette_opens_the_editor_and_the_preview_follows_it(home):
    os.environ["EDITOR"] = str(script(home / "edit", """echo 'stack = ["machine"]' > "$1" """))
    async with opened(ROOMY) as app:
        await app.command("config edit")
        assert "slotline config edit" in app.notice  # The test's terminal cannot be lent.
        app.app.suspend = nullcontext
        await app.command("config edit")
        assert "Sample Model" not in app.bar[0] and "@" in app.bar[0]
