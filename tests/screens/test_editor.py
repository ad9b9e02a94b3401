"""The line editor. Every change is on disk at once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Spot
from slotline.config.model import Line
from tests.screens.driver import opened, saved
from tests.support import config_file, configure, ok, slot_value

pytestmark = pytest.mark.usefixtures("three")
MINE = 'stack = ["me:x"]\n\n[lines."me:x"]\nleft = [["model"], ["dir", "context/percent"]]\n'


def line(name="me:x"):
    return saved()["lines"][name]


async def test_a_new_line_is_placed_and_filled_from_the_list_of_components():
    async with opened() as app:
        await app.press("e", "n", *"work", "enter", *"cost")
        row = app.row_with("Cost   ")
        assert "$1.84" in row
        assert "◐" in row and "◐ not in Qwen Code, droid" in app.notice
        await app.press("escape", "a", *"model", "enter", *"git/branch", "enter", "escape")
        assert app.bar[1].split() == ["Sample", "Model", "\ue0b1", "main", "\ue0b0"]
    assert saved()["stack"] == ["session", "me:work"]
    assert line("me:work") == {"left": ["model", "git/branch"]}


@pytest.mark.parametrize(
    ("name", "said"), [("", "Type a name"), ("x", "exists already"), ("a:b:c", "owner:name")]
)
async def test_a_bad_name_is_explained_and_creates_nothing(name, said):
    configure(MINE)
    async with opened() as app:
        await app.press("e", "n", *name, "enter")
        assert said in app.text
    assert config_file().read_text() == MINE


async def test_copy_rename_and_delete():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "m", *"renamed", "enter")
        assert (saved()["stack"], [*saved()["lines"]]) == (["me:renamed"], ["me:renamed"])
        await app.press("c", "enter")
        assert line("me:renamed-2") == line("me:renamed")
        await app.press("home", "x")
    assert (saved()["stack"], [*saved()["lines"]]) == ([], ["me:renamed-2"])


async def test_editing_a_built_in_line_swaps_it_for_a_copy_in_one_step():
    async with opened() as app:
        await app.press("e", "x", "m")  # Neither applies to a built-in line.
        assert not config_file().exists()
        await app.press("enter", "x", "x")
        assert saved()["stack"] == ["me:session"]
        assert line("me:session")["left"][0] == ["git/branch", "git/dirty"]
        await app.press("u", "u")
    assert not config_file().exists()


async def test_components_move_among_sections_and_sides():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "enter", "down", "down", "K")
        assert line() == {"left": [["model"], ["context/percent", "dir"]]}
        await app.press("K")
        assert line() == {"left": [["model", "context/percent"], ["dir"]]}
        await app.press("space")
        assert line() == {"left": [["model"], ["context/percent"], ["dir"]]}
        await app.press(">", ">")
        assert line() == {"left": [["model"], ["dir"]], "right": ["context/percent"]}
        assert app.bar[0].rstrip().endswith("ctx 42%")
        await app.press("home", "down", "space")
    assert line() == {"left": [["model", "dir"]], "right": ["context/percent"]}


async def test_thresholds_and_labels_are_set_and_reset():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "enter", "down", "down", "enter", *"warn", "enter", *"many", "enter")
        assert "Type a number" in app.text
        await app.press("ctrl+u", *"35", "enter", *"label", "enter", *"[b]used", "enter")
        assert saved()["components"] == {"context/percent": {"warn": 35, "label": "[b]used"}}
        assert "[b]used 42%" in app.bar[0]
        await app.press("enter", "down", "enter")
    assert saved()["components"] == {"context/percent": {"warn": 35}}


async def test_text_of_one_s_own_is_defined_and_added_in_one_step():
    configure(MINE)
    async with opened() as app:
        await app.press("e", "enter", "a", *"text", "enter", *"on call", "enter")
        assert saved()["components"] == {"me:text": {"text": "on call"}}
        assert line()["left"][0] == ["model", "me:text"]
        assert "on call" in app.bar[0]
        await app.press("u")
    assert config_file().read_text() == MINE


async def test_the_stack_is_reordered_restyled_and_given_a_top_line():
    configure('stack = ["session", "git"]\n')
    async with opened() as app:
        await app.press("e", "J")
        assert saved()["stack"] == ["git", "session"]
        await app.press("y", *"plain")
        assert " | " in app.bar[1]
        assert saved()["stack"] == ["git", "session"]
        await app.press("enter", "up", "space")
        assert saved()["stack"] == [
            {"line": "git", "hidden": True},
            {"line": "session", "style": "plain"},
        ]
        await app.press("end", "t")
        assert saved()["top"] == "todos"
        await app.press("t")
    assert "top" not in saved()


async def test_one_harness_gets_its_own_stack_and_shares_again():
    configure('stack = ["session"]\n')
    async with opened() as app:
        await app.press("e", "v", "w", "down", "down", "space")
        assert "Qwen Code's own stack" in app.text
        own = {"qwen-code": {"stack": ["session", "git"]}}
        assert saved() == {"stack": ["session"], "harness": own}
        await app.press("w")
    assert saved() == {"stack": ["session"]}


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
        assert "▲ gone" in app.row_with("▌")
        await app.press(key)
    assert saved()["stack"] == ["session"]


async def test_components_are_listed_in_groups_with_the_usable_first_and_described():
    async with opened() as app:
        await app.press("e", "enter", "a")
        names = app.choices
        assert "How full the context window is" in app.notice
        assert names.index("Sandbox") > names.index("Token speed")  # Only Antigravity CLI has it.


async def test_an_item_s_options_in_place_are_changed_there_alone():
    configure(
        'stack = ["me:x"]\n[lines."me:x"]\nleft = [{ use = "model", bold = true }, "model"]\n'
    )
    async with opened() as app:
        await app.press("e", "enter", "enter", *"prefix", "enter", "<", "enter")
        assert app.bar[0].count("<Sample Model") == 1 and app.bar[0].count("Sample Model") == 2
    assert saved()["lines"]["me:x"]["left"] == [
        {"use": "model", "bold": True, "prefix": "<"},
        "model",
    ]
