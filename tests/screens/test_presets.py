"""Choosing a preset in the app."""

import json

import pytest

from slotline.backends.changes.answers import SEES_GLYPHS
from slotline.config.edits import presets
from slotline.looks.styles import needs_font
from tests.screens.driver import opened, saved
from tests.support import bar, config_file, configure, ok

pytestmark = pytest.mark.usefixtures("three")


async def test_from_first_launch_a_preset_is_on_in_every_harness_in_four_keys():
    async with opened(settle=False) as app:
        await app.quit("P", "c", "enter", "a")
    on = [row["harness"] for row in json.loads(ok("status", "--json")) if row["on"]]
    assert on == ["claude", "qwen-code", "droid"]
    first, second = bar()
    assert first.startswith("[Opus 5.6] │ project git:(main")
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


QUESTION = "Do you see an arrowhead"


async def test_the_first_screen_draws_a_few_presets_and_a_click_tries_one():
    async with opened() as app:
        assert "[Sample Model] │" in app.row_with("classic")
        await app.click("tiles")
        assert app.highlighted == "tiles"
    assert not config_file().exists()


@pytest.mark.parametrize("route", ["Prainbow", ":preset rainbow", ":rainbow", "3Prainbow"])
async def test_the_glyphs_are_asked_about_first_by_any_route_and_esc_is_no_answer(route):
    async with opened() as app:
        await app.press(*route, "enter")
        assert QUESTION in app.text
        await app.press("escape")
    assert not config_file().exists() and SEES_GLYPHS.read() is None


async def test_a_yes_is_remembered_and_can_be_taken_back():
    async with opened() as app:
        await app.press("P", "r", "enter", "y")
        assert saved()["icons"] == "nerd"
    async with opened() as app:
        await app.press("P", "p", "enter")
        assert QUESTION not in app.text and saved()["stack"][0] == "preset:pills"
        await app.press("P", *"font", "enter", "n")
    assert SEES_GLYPHS.read() is False


async def test_after_a_no_every_preset_is_drawn_and_applied_in_any_font():
    async with opened() as app:
        await app.press("a", "P", "r", "enter", "n")
        assert saved()["stack"][0] == "preset:rainbow"
        for name in presets.every():
            assert not needs_font(app.text + "".join(bar()))
            await app.press("P", *name)
            assert not needs_font(app.text)
            await app.press("enter")
            assert saved()["stack"][0] == f"preset:{name}"
    assert not needs_font("".join(bar()))


def test_the_command_asks_nothing_and_applies_the_preset_as_it_is():
    SEES_GLYPHS.write(False)
    ok("preset", "rainbow")
    assert saved()["icons"] == "nerd"
