"""Choosing a preset in the app."""

import json

import pytest

from slotline.config.edits import presets
from tests.screens.driver import opened, saved
from tests.support import bar, config_file, configure, ok

pytestmark = pytest.mark.usefixtures("three")


async def test_from_first_launch_a_preset_is_on_in_every_harness_in_four_keys():
    async with opened(settle=False) as app:
        await app.quit("P", "c", "enter", "a")
    on = [row["harness"] for row in json.loads(ok("status", "--json")) if row["on"]]
    assert on == ["claude", "qwen-code", "droid"]
    first, second = bar()
    assert first.startswith("[Opus 5.6] │ project git:(main)")
    assert second == "my old line"


async def test_its_first_letter_finds_each_preset():
    async with opened() as app:
        await app.press("P")
        for name in presets.every():
            await app.press("backspace", name[0])
            assert app.highlighted == name


async def test_the_preview_follows_the_highlight_enter_applies_and_u_undoes():
    before = configure('stack = ["session"]  # mine\n').read_bytes()
    async with opened() as app:
        usual = app.bar
        await app.press("P", "down")
        tried = app.bar
        assert tried[0].startswith("[Sample Model] │")
        assert "[Sample Model] │" in app.row_with("classic")
        assert config_file().read_bytes() == before
        await app.press("escape")
        assert app.bar == usual
        await app.press("P", "down", "enter")
        assert app.bar == tried
        assert "Press a to turn it on in every harness" in app.notice
        await app.press("u")
        assert app.bar == usual
    assert config_file().read_bytes() == before


async def test_the_last_choice_switches_to_the_light_forms():
    async with opened() as app:
        await app.press("P", "pagedown", "pagedown", "enter", "m", "enter")
    assert saved()["theme"] == "light"
