"""The config's history in the palette."""

import threading

import pytest

from slotline.config.history import ConfigHistory
from tests.screens.driver import opened, saved
from tests.support import config_file, configure, ok

pytestmark = pytest.mark.usefixtures("three")
BY_HAND = 'stack = ["me:x"]\n[lines]\n"me:x" = ["me:t"]\n[components."me:t"]\ntext = "by hand"\n'


async def test_a_restore_is_previewed_and_can_be_undone_after_the_app_has_quit():
    configure(BY_HAND)
    async with opened() as app:
        await app.command("lines off me:x")
        await app.command("lines on git")
        edited = config_file().read_bytes()
        assert "by hand" not in app.text
        await app.press(":", *"config restore ")
        assert len(app.choices) == 1
        await app.sees("by hand")
        assert config_file().read_bytes() == edited
        await app.press("enter")
    assert config_file().read_text() == BY_HAND
    ok("config", "restore")
    assert config_file().read_bytes() == edited


async def test_the_history_shows_what_a_restore_would_change():
    configure(BY_HAND)
    ok("theme", "nord")
    async with opened() as app:
        await app.press(":", *"config history ")
        assert "slotline theme nord" in app.text
        await app.press("enter")
        await app.sees('-theme = "nord"')
    assert saved()["theme"] == "nord"


async def test_the_history_is_read_off_the_ui_thread_and_again_after_a_change(monkeypatch):
    ok("theme", "nord")
    texts, readers = ConfigHistory.texts, []

    def noting(history):
        readers.append(threading.current_thread())
        return texts(history)

    monkeypatch.setattr(ConfigHistory, "texts", noting)
    async with opened() as app:
        await app.press(":", *"config history ", "escape")
        await app.command("theme ember")
        await app.command("config restore ")  # Typed ahead, so Enter must wait for the list.
    assert saved()["theme"] == "nord"
    assert len(readers) == 2 and threading.current_thread() not in readers


async def test_the_app_says_where_an_edited_preset_is_kept():
    ok("preset", "tiles")
    configure(config_file().read_text(encoding="utf-8").replace("#d79921", "#123456"))
    async with opened() as app:
        await app.press(*":preset lean", "enter", "y")
        assert "is kept, as me:tiles/dark." in app.notice
