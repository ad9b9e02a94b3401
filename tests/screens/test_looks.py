"""The editor's options and looks: each is picked from a list, over a preview that follows."""

import pytest

from slotline.config.keys import SHARED_OPTIONS, STYLE
from slotline.looks.themes import THEMES, Theme
from slotline.render.output import plain
from tests.screens.driver import opened, saved
from tests.support import config_file, configure, ok

pytestmark = pytest.mark.usefixtures("three")
LINE = 'style = "plain"\nstack = ["me:x"]\n[lines]\n"me:x" = [["context/percent"], ["dir"]]\n'
OPTIONS = ("e", "enter")


def in_place():
    """The options of the first item."""
    item = saved()["lines"]["me:x"][0][0]
    return {key: value for key, value in item.items() if key != "use"}


def drawn(app):
    """The preview's first row, with its escapes."""
    return app.app.store.view.bar.rows[0].text


async def test_a_colour_is_drawn_while_it_is_highlighted_and_saved_by_enter():
    configure(LINE)
    async with opened() as app:
        await app.press(*OPTIONS)
        assert set(app.choices) >= set(SHARED_OPTIONS)
        await app.press(*"color", "enter", *"magenta")
        assert "\x1b[35mctx 42%" in drawn(app)
        assert config_file().read_text() == LINE
        await app.press("enter", *"background", "enter", *"#f80")
        assert "48;2;255;136;0" in drawn(app)
        await app.press("enter")
        assert in_place() == {
            "color": "magenta",
            "background": "#ff8800",
        }
        await app.press("enter", *"default", "enter")
    assert in_place() == {"color": "magenta"}


@pytest.mark.parametrize(("typed", "icon"), [("branch (u", "⎇"), ("★", "★")])
async def test_an_icon_is_found_by_a_word_or_pasted(typed, icon):
    configure(LINE)
    async with opened() as app:
        await app.press(*OPTIONS, *"icon", "enter", *typed)
        assert app.bar[0].startswith(f"{icon} ctx 42%")
        await app.press("enter")
    assert in_place() == {"icon": icon}


async def test_a_component_s_own_option_has_its_own_help():
    configure(LINE)
    async with opened() as app:
        await app.press(*OPTIONS, *"remaining")
        assert "Show what is left" in app.text


async def test_a_number_out_of_range_cannot_be_saved():
    configure(LINE)
    async with opened() as app:
        await app.press(*OPTIONS, *"decimals", "enter", "7", "enter")
        assert "Type a whole number, from 0 to 6" in app.text
        await app.press("backspace", "1")
        assert "42.0%" in app.bar[0]
    assert config_file().read_text() == LINE


async def test_a_command_is_not_run_while_it_is_typed(home):
    configure('stack = ["me:x"]\nlines."me:x" = ["me:c"]\ncomponents."me:c".command = "echo hi"\n')
    async with opened() as app:
        await app.press(*OPTIONS, *"command", "enter", *"touch ~/ran")
        assert "$(touch ~/ran)" in app.bar[0]
    assert not [*home.glob("r*")]


async def test_the_icon_set_and_the_ambiguous_width_are_chosen():
    configure(LINE)
    async with opened() as app:
        await app.press("e", "l", *"icons", "enter", "down")
        assert "◔" in app.bar[0]
        await app.press("enter", "l", *"ambiguous", "enter", "down", "enter")
    assert (saved()["icons"], saved()["ambiguous_width"]) == ("unicode", 2)


async def test_changing_a_built_in_theme_makes_one_s_own():
    configure(f'theme = "nord-rainbow"\n{LINE}')
    async with opened() as app:
        await app.press("e", "l", *"own theme", "enter")
        assert set(app.choices) >= {*Theme._fields, "base", "ground 1", "ink 1"} - {
            "grounds",
            "inks",
        }
        await app.press("enter", *"#123456", "enter", *"accent", "enter", *"dracula", "enter")
    hues = ["#123456", *THEMES["nord-rainbow"].grounds[1:]]
    assert saved()["theme"] == "mine"
    assert saved()["themes"] == {
        "mine": {"base": "nord-rainbow", "grounds": hues, "accent": THEMES["dracula"].accent}
    }


async def test_a_change_to_a_preset_s_style_outlives_the_preset():
    ok("preset", "classic")
    async with opened() as app:
        await app.press("e", "l", *"own style", "enter")
        assert set(app.choices) == set(STYLE)
        await app.press(*"divider", "enter", *"chevron")
        assert "] › project" in app.bar[0]
        await app.press("enter")
    ok("preset", "lean")
    assert saved()["styles"]["mine"] == {"base": "plain", "divider": " › ", "hairline": " "}
    assert "classic" not in config_file().read_text(encoding="utf-8")


async def test_the_text_on_a_hue_is_chosen():
    configure('theme = "nord-rainbow"\nstack = ["session"]\n')
    async with opened() as app:
        await app.press("e", "l", *"own theme", "enter", *"ink 1", "enter", *"#123456")
        assert "38;2;18;52;86" in drawn(app)
        await app.press("enter")
    assert saved()["themes"]["mine"] == {"base": "nord-rainbow", "inks": ["#123456"]}


async def test_the_lines_own_rows_follow_a_new_icon_set():
    configure(LINE)
    async with opened() as app:
        await app.press("e", "n", "escape")
        await app.command("icons unicode")
        await app.press("n")
        assert "◔" in plain.encode(app.app.store.examples.lines["me:x"])


async def test_escape_leaves_a_value_for_its_list_of_options_and_saves_nothing():
    configure(LINE)
    async with opened() as app:
        usual = drawn(app)
        await app.press(*OPTIONS, *"color", "enter", *"magenta")
        assert "esc Back" in app.text
        await app.press("escape")
        assert (app.highlighted, drawn(app)) == ("color", usual)
        await app.press("escape")
        assert not app.page.picking and app.page.id == "lines"
    assert config_file().read_text() == LINE


async def test_the_editor_s_looks_lead_to_the_presets():
    async with opened() as app:
        await app.press("e", "l", "enter", *"lean", "enter", "y")
    assert saved()["stack"] == ["preset:lean"]


async def test_the_swatch_of_an_ansi_colour_is_the_terminal_s_own():
    configure(LINE)
    async with opened() as app:
        await app.press(*OPTIONS, *"color", "enter", *"magen")
        strips = app.app.screen._compositor.render_strips()
        row = next(strip for strip in strips if "magenta" in strip.text)
        assert 5 in [one.style.bgcolor.number for one in row if one.style and one.style.bgcolor]
