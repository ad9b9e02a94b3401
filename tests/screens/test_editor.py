"""The editor: the bar, with a cursor on it. Every change is on disk at once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline.config.edits import presets, rearrange
from slotline.config.edits.rearrange import Spot
from slotline.config.model import Line
from tests.screens.driver import LARGE, opened, saved
from tests.support import config_file, configure, ok, slot_value

pytestmark = pytest.mark.usefixtures("three")
MINE = 'stack = ["me:x"]\n\n[lines."me:x"]\nleft = [["model"], ["dir", "context/percent"]]\n'
TWO = MINE.replace('"me:x"]', '"me:x", "me:y"]', 1) + '[lines."me:y"]\nleft = [["effort"]]\n'
FIVE = ["model", "dir", "git/branch", "context/percent", "session/cost"]


def line(name="me:x"):
    return saved()["lines"][name]


def selected(app):
    """The text that the cursor is drawn under."""
    x, y = app.place_of("▀")
    return app.rows[y - 1][x : x + app.rows[y].count("▀")]


async def test_a_new_row_of_five_components_with_one_recoloured_takes_at_most_35_keys():
    keys = ["e", "n", "enter"]
    for word in ("mod", "dir", "bra", "cont", "cost"):
        keys += [*word, "enter"]
    keys += ["escape", "enter", "enter", *"red", "enter"]
    async with opened() as app:
        await app.press(*keys)
    assert len(keys) <= 35
    recoloured = {"use": "session/cost", "color": "red"}
    assert line("me:row") == {"left": [*([one] for one in FIVE[:4]), [recoloured]]}
    assert saved()["stack"] == ["session", "me:row"]


async def test_a_new_row_has_a_section_for_each_component_and_the_style_of_the_bar():
    configure('stack = [{ line = "session", style = "capsules" }]\n')
    async with opened() as app:
        await app.press("e", "n", *"work", "enter", *(k for one in FIVE for k in (*one, "enter")))
        assert app.bar[1].count("\ue0b6") == 5
    assert line("me:work") == {"left": [[one] for one in FIVE]}
    assert saved()["stack"][1] == {"line": "me:work", "style": "capsules"}


async def test_a_new_component_takes_the_look_and_the_separator_that_its_row_has():
    red, blue = (
        f'{{ use = "dir", pad_left = 1, background = "{one}" }}' for one in ("red", "blue")
    )
    configure(f'stack = ["me:x"]\nlines."me:x" = [{red}, "separator", {blue}]\n')
    async with opened() as app:
        await app.press("e", "end", "a", *"clock", "enter")
    assert line()[3:] == ["separator", {"use": "clock", "background": "red", "pad_left": 1}]


async def test_the_arrows_move_the_cursor_along_a_row_and_between_rows():
    configure(TWO)
    async with opened() as app:
        await app.press("e")
        assert selected(app) == "Sample Model" and "Model · model" in app.text
        await app.press("right", "right", "right")
        assert selected(app) == "ctx 42%"
        await app.press("down")
        assert selected(app) == "effort high" and "○ not in Qwen Code" in app.text
        await app.press("up")
        assert selected(app) == "ctx 42%"
    assert config_file().read_text() == TWO


async def test_a_component_moves_across_sections_sides_and_rows():
    configure(TWO)
    async with opened() as app:
        await app.press("e", "end", "shift+left")
        assert line() == {"left": [["model"], ["context/percent", "dir"]]}
        await app.press("shift+left", "shift+left")
        assert line() == {"left": [["context/percent"], ["model"], ["dir"]]}
        await app.press(">", "shift+right")
        assert line() == {"left": [["model"], ["dir"]], "right": ["context/percent"]}
        await app.press("shift+down")
        assert line("me:y") == {"left": [["effort"]], "right": ["context/percent"]}
        assert selected(app) == "ctx 42%"
        await app.press("u")
        assert "right" in line() and "right" not in line("me:y")
        await app.press("up", "end", "left", "space")
    assert line()["left"] == [["model", "dir"]]


async def test_a_click_selects_and_a_drag_moves():
    configure(TWO)
    async with opened() as app:
        await app.press("e")
        await app.click("ctx 42%")
        assert selected(app) == "ctx 42%" and config_file().read_text() == TWO
        await app.drag("ctx 42%", "Sample Model")
        assert line() == {"left": [["context/percent"], ["model"], ["dir"]]}
        await app.drag("Sample Model", (75, app.place_of("effort high")[1]))
        assert line("me:y") == {"left": [["effort"]], "right": ["model"]}
        await app.click("bold")
        assert line("me:y")["right"] == [{"use": "model", "bold": True}]
        await app.press("escape")
        await app.drag(" y ", " x ")
    assert saved()["stack"] == ["me:y", "me:x"]


async def test_a_component_with_nothing_to_show_is_there_as_a_sample():
    async with opened() as app:
        await app.press("e", "a", *"git/pr", "enter", "escape")
        await app.press("left", "right")
        assert "128" in selected(app) and "this is a sample" in app.text
        assert "128" not in app.bar[0]


async def test_a_bar_that_is_wider_than_the_terminal_scrolls_to_what_narrowing_has_dropped():
    words = [f"word-number-{number}" for number in range(8)]
    items = ", ".join(f'{{ text = "{word}" }}' for word in words)
    configure(f'stack = ["me:x"]\nlines."me:x" = [{items}]\n')
    async with opened() as app:
        await app.press("e")
        for word in words:
            assert selected(app) == word
            await app.press("right")
        assert word not in app.bar[0] and "no room for it" in app.text
        await app.press("x")
    assert len(line()) == 7


async def test_a_new_command_keeps_its_own_colours():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "a", *"command", "enter", *r"printf '\033[31mCI failing'", "enter")
        await app.until(lambda: app.app.store.reread() or "CI failing" in app.bar[0])
        spans = app.page.editor.rows[0].spans
        assert [dict(one[2])["colour"] for one in spans if one[0] == "CI failing"] == [1]
        await app.press("u")
    assert config_file().read_text() == MINE


@pytest.mark.parametrize(("name", "said"), [("x", "exists already"), ("a:b:c", "owner:name")])
async def test_a_bad_name_is_explained_and_creates_nothing(name, said):
    configure('stack = ["me:x", "context"]\nlines."me:x" = ["dir"]\n')
    async with opened() as app:
        await app.press("e", "n", *name, "enter")
        assert said in app.text
    assert [*saved()["lines"]] == ["me:x"]


async def test_a_row_is_renamed_copied_and_deleted():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "m", *"renamed", "enter")
        assert (saved()["stack"], [*saved()["lines"]]) == (["me:renamed"], ["me:renamed"])
        await app.press("c", "enter")
        assert line("me:renamed-2") == line("me:renamed")
        await app.press("up", "home", "x")
    assert (saved()["stack"], [*saved()["lines"]]) == (["me:renamed-2"], ["me:renamed-2"])


async def test_a_built_in_row_is_edited_like_any_other():
    async with opened() as app:
        await app.press("e", "x")
        assert "copy" not in app.text and "me:" not in app.text and selected(app) == "project"
        await app.press("enter", *"bold", "enter", "escape")
        assert saved()["stack"] == ["me:session"]
        assert line("me:session")["left"][0][0] == {"use": "dir", "bold": True}
        await app.press("u", "u")
    assert not config_file().exists()


async def test_a_ready_made_row_is_added_and_taken_out():
    async with opened() as app:
        await app.press("e", "n", *"limits", "enter")
        assert saved()["stack"] == ["session", "limits"] and selected(app) == "5h 38%"
        await app.press("X")
    assert saved()["stack"] == ["session"]


async def test_an_option_is_for_one_item_unless_more_are_asked_for():
    configure('stack = ["me:x"]\nlines."me:x" = ["context/percent", "context/percent"]\n')
    async with opened() as app:
        await app.press("e", "enter", *"warn", "enter", *"many", "enter")
        assert "Type a number" in app.text
        await app.press("ctrl+u", *"35", "enter", *"label", "enter", *"[b]used")
        assert app.row_with("ctx 42%").count("[b]used 42%") == 1
        await app.press("escape", *"everywhere", "enter", *"bold", "enter")
    assert line() == [{"use": "context/percent", "warn": 35}, "context/percent"]
    assert saved()["components"] == {"context/percent": {"bold": True}}


async def test_rows_are_reordered_restyled_hidden_and_put_on_top():
    configure('stack = ["session", "git"]\n')
    async with opened() as app:
        await app.press("e", "J")
        assert saved()["stack"] == ["git", "session"]
        await app.press("y", *"plain")
        assert " | " in app.bar[1]
        assert saved()["stack"] == ["git", "session"]
        await app.press("enter", "up", "h")
        assert saved()["stack"] == [
            {"line": "git", "hidden": True},
            {"line": "session", "style": "plain"},
        ]
        await app.press("down", "t")
        assert saved()["top"] == "session"
        await app.press("t", "down", "shift+up", "space")
    assert "top" not in saved()
    assert saved()["stack"][1] == {"line": "original", "hidden": True}


async def test_one_harness_gets_its_own_stack_and_shares_again():
    configure('stack = ["session"]\n')
    async with opened() as app:
        await app.press("e", "v")
        await app.click("gives Qwen Code its own bar")
        await app.press("n", *"git", "enter")
        assert "Qwen Code's own" in app.text
        own = {"qwen-code": {"stack": ["session", "git"]}}
        assert saved() == {"stack": ["session"], "harness": own}
        await app.press("w")
    assert saved() == {"stack": ["session"]}


async def test_the_palette_finds_a_harness_s_own_stack_by_its_name(home):
    (home / ".codex").mkdir()
    configure('stack = ["session"]\n')
    async with opened() as app:
        await app.press(":", *"codex")
        await app.click("Give Codex CLI its own stack")
        await app.command("lines on git")
    assert saved() == {"stack": ["session"], "harness": {"codex": {"stack": ["session", "git"]}}}


async def test_no_screen_shows_the_owner_of_what_a_preset_defines():
    ok("preset", "hud")
    walks = [
        *(["e"], ["home"], ["J"], ["u"], ["h"], ["t"], ["right", "x"], ["u"], ["d"], ["e"]),
        *(
            [*keys]
            for opening in ("y", "m", "c", "n", "l", ":hud", ":lines toggle ", ":lines move ")
            for keys in (opening, ["escape"])
        ),
        *([*":lines top "], ["escape"], [*":lines style "], ["enter"]),
        ["l", *"own style", "enter"],
    ]
    async with opened(LARGE) as app:
        for keys in walks:
            await app.press(*keys)
            assert "preset:" not in app.text, keys
    assert presets.OWNER + "hud" in saved()["lines"]


async def test_an_option_reaches_the_slots_that_we_hold_and_so_does_its_undo():
    ok("on", "--all")
    async with opened() as app:
        await app.press("e", "o", *"refresh", "enter", "5", "enter", *"hide", "enter", "escape")
        assert saved()["options"] == {"refresh_interval": 5, "hide_context_indicator": True}
        assert slot_value()["refreshInterval"] == 5
        await app.press("u", "u")
    assert "refreshInterval" not in slot_value()


EDITS = {
    "up": lambda line, spot: rearrange.step(line, spot, -1),
    "down": lambda line, spot: rearrange.step(line, spot, 1),
    "before": lambda line, spot: rearrange.shift(line, spot, -1),
    "after": lambda line, spot: rearrange.shift(line, spot, 1),
    "drag": lambda line, spot: rearrange.move(
        line, spot, rearrange.spots(line, spot.side)[0], False
    ),
    "split": rearrange.split_or_join,
}


@given(st.lists(st.sampled_from([*EDITS]), max_size=30))
def test_a_component_that_is_moved_about_is_followed_and_disturbs_no_other(moves):
    line = Line("me:x", "config", (("a",), ("b", "it", "c")), (), (("d", "e"), ("f",)))
    spot = Spot(0, 1, 1)
    for move in moves:
        line, spot = EDITS[move](line, spot)
        assert rearrange.item_at(line, spot) == "it"
    line, spot = rearrange.remove(line, spot)
    assert [*line.items()] == [*"abcdef"]
    assert spot in rearrange.spots(line, spot.side)


@pytest.mark.parametrize("key", ["space", "x"])
async def test_a_line_whose_package_is_gone_is_removed(key):
    configure('stack = ["session", "connector:gone"]\n')
    async with opened() as app:
        await app.press("e", "down")
        assert "its package may be gone" in app.text
        await app.press(key)
    assert saved()["stack"] == ["session"]


async def test_an_item_s_options_in_place_are_changed_there_alone():
    configure(
        'stack = ["me:x"]\n[lines."me:x"]\nleft = [{ use = "model", bold = true }, "model"]\n'
    )
    async with opened() as app:
        await app.press("e", "enter", *"prefix", "enter", "<", "enter")
        assert app.bar[0].count("<Sample Model") == 1 and app.bar[0].count("Sample Model") == 2
    assert saved()["lines"]["me:x"]["left"] == [
        {"use": "model", "bold": True, "prefix": "<"},
        "model",
    ]
