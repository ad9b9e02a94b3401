"""`u` undoes the last thing done, whether that was to the bar or to a slot."""

import json

import pytest

from tests.screens.driver import opened, saved, settings_files
from tests.support import config_file, give_line, ok, settings_file, slot_value, status_of, write

pytestmark = pytest.mark.usefixtures("three")


async def test_slots_and_the_bar_are_undone_in_the_order_of_their_changes(home):
    before = settings_files(home)
    async with opened() as app:
        await app.command("lines on git")
        await app.press("a")
        on = settings_files(home)
        await app.press("u")
        assert settings_files(home) == before
        assert "Undone: Claude Code, Qwen Code, droid: on." in app.notice
        assert saved()["stack"] == ["session", "git"]
        await app.press("u")
        assert not config_file().exists()
        await app.press("U", "U")
    assert settings_files(home) == on


async def test_turning_off_is_undone_with_its_stash(home):
    before = settings_files(home)
    ok("on", "--all")
    on = settings_files(home)
    async with opened() as app:
        await app.press("a", "u")
        assert settings_files(home) == on
        assert status_of()["stashed"]["command"] == "~/old.sh"
        await app.press("U")
    assert settings_files(home) == before


async def test_turning_on_is_undone_after_the_harness_has_saved_its_settings():
    async with opened() as app:
        await app.press("space")
        write(settings_file(), json.loads(settings_file().read_text()) | {"model": "opus"})
        await app.press("u")
    assert slot_value()["command"] == "~/old.sh"
    assert json.loads(settings_file().read_text())["model"] == "opus"


async def test_an_undo_leaves_a_slot_that_someone_has_filled_since_and_serves_the_others():
    ok("on", "--all")
    async with opened() as app:
        await app.press("a")
        give_line("echo newcomer")
        await app.press("u")
        assert "~/.claude/settings.json has been edited elsewhere" in app.notice
    assert slot_value()["command"] == "echo newcomer"
    assert status_of("droid")["on"]


@pytest.mark.parametrize("keys", ["b", "xy"], ids=["restore", "discard"])
async def test_a_decision_about_a_stash_is_undone(keys):
    ok("on", "claude")
    give_line("echo newcomer")
    async with opened() as app:
        await app.press(*keys, "u")
        assert "Undone" in app.notice
    assert slot_value()["command"] == "echo newcomer"
    assert status_of()["stashed"]["command"] == "~/old.sh"
