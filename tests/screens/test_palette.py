"""The palette, and undoing what it did."""

import pytest

from slotline.config.builtin import LINES
from slotline.screens.help import sections
from slotline.screens.menus.palette import COMMANDS
from slotline.screens.widgets.keys import declared
from tests.screens.driver import LARGE, SMALL, opened, saved
from tests.support import ROOT, bar, config_file, configure, ok, slot_value, write

pytestmark = pytest.mark.usefixtures("three")
BUILT_IN = [name for name in LINES if name not in ("session", "original")]


async def test_fifteen_keys_install_a_two_row_bar():
    keys = [*"a:lines on git", "enter"]
    async with opened() as app:
        await app.press(*keys)
        assert not app.page.picking
    assert len(keys) == 15
    session, git, old = bar()
    assert ("ctx" in session, "main" in git, old) == (True, True, "my old line")


async def test_toggle_stays_open_and_keeps_its_place_while_rows_flip():
    async with opened() as app:
        await app.command("lines toggle")
        order = ["session", "original", *BUILT_IN]
        assert app.choices == order
        assert "lines toggle · the shared stack" in app.text
        assert "→ off" in app.row_with(" session ")
        assert "→ on" in app.row_with(" limits ")
        assert "5h 38%" in app.row_with(" limits ")

        await app.press(*["down"] * 5, "enter")
        assert (app.choices, app.highlighted) == (order, "limits")
        assert "→ off" in app.row_with(" limits ")
        assert "5h 38%" in app.bar[1]
        assert saved()["stack"] == ["session", "limits"]

        await app.press("enter")
        assert len(app.bar) == 1
        assert saved()["stack"] == ["session", {"line": "limits", "hidden": True}]


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_list_never_covers_the_preview(size):
    async with opened(size) as app:
        await app.command("lines on")
        await app.press(*["enter"] * 5)
        assert len(app.bar) == 6
        assert app.page.picker.region.bottom <= app.page.preview.region.y
        assert all(row.strip() in app.text for row in app.bar)


async def test_on_lists_those_not_showing_and_off_those_showing():
    async with opened() as app:
        await app.command("lines on")
        assert app.choices == BUILT_IN
        await app.press("enter")
        assert app.choices == BUILT_IN[1:]
        await app.press("escape")
        await app.command("lines off")
        assert app.choices == ["session", "git", "original"]


async def test_naming_a_line_that_is_on_already_turns_on_no_other():
    configure('stack = ["git"]\nlines."me:digits" = ["model"]\n')
    async with opened() as app:
        await app.command("lines on git")
    assert saved()["stack"] == ["git"]


async def test_matching_is_fuzzy_and_tab_completes():
    async with opened() as app:
        await app.press(*":lntog", "tab")
        assert app.page.picker.field.value == "lines toggle "
        await app.press(*"usg", "tab")
        assert app.page.picker.field.value == "lines toggle usage"
        await app.press("enter")
        assert not app.page.picking
        await app.command("limits")
        await app.press(*":zzz", "enter", "tab")
        assert "No command matches." in app.text
    assert saved()["stack"] == ["session", "usage", "limits"]


async def test_it_edits_the_stack_that_the_preview_shows():
    configure('stack = ["session"]\n[harness.qwen-code]\nstack = ["git"]\n')
    async with opened() as app:
        await app.press("down", *":lines on ")
        assert "lines on · Qwen Code's own stack" in app.text
        await app.press(*"usage", "enter")
    assert saved() == {"stack": ["session"], "harness": {"qwen-code": {"stack": ["git", "usage"]}}}


async def test_move_and_top():
    configure('stack = ["session", "git", "usage"]\n')
    async with opened() as app:
        await app.command("lines move usage up")
        assert saved()["stack"] == ["session", "usage", "git"]
        await app.command("lines move git 0")
        assert saved()["stack"] == ["git", "session", "usage"]
        await app.command("lines top limits")
        assert saved()["top"] == "limits"
        assert "5h 38%" in app.bar[0]
        await app.command("lines top none")
    assert "top" not in saved()


async def test_a_style_is_previewed_as_the_highlight_moves_and_saved_by_enter():
    async with opened() as app:
        await app.command("lines style")
        await app.press("down")
        assert app.bar[0].startswith("\ue0b6")
        await app.press("escape")
        assert "\ue0b0" in app.bar[0]
        assert not config_file().exists()
        await app.command("lines style")
        await app.press("down", "enter")
        assert app.bar[0].startswith("\ue0b6")
    assert saved()["style"] == "rounded"


async def test_a_harness_s_own_theme_is_the_one_that_is_tried_and_saved():
    configure('[harness.claude]\ntheme = "nord"\n')
    async with opened() as app:
        await app.press(*":theme ")
        assert app.highlighted == "nord"
        await app.press(*"dracula")
        assert app.app.store.view.theme.background == "#282a36"
        assert saved() == {"harness": {"claude": {"theme": "nord"}}}
        await app.press("enter")
    assert saved() == {"harness": {"claude": {"theme": "dracula"}}}


async def test_plain_is_found_from_the_first_screen():
    async with opened() as app:
        assert "p draws it in any font" in app.notice
        await app.press("p")
        assert not any("\ue000" <= character <= "\uf8ff" for character in app.text)
    assert saved()["style"] == "plain"


async def test_a_connector_is_a_line_like_any_other():
    source = "from slotline.sdk import *\ndefine_statusline('db', lambda ctx: 'db is up')\n"
    write(config_file().parent / "plugins" / "db.py", source)
    async with opened() as app:
        await app.command("lines on connector:db")
        await app.until(lambda: app.app.store.reread() or "db is up" in "".join(app.bar))
    assert saved()["stack"] == ["session", "connector:db"]


async def test_every_action_of_a_screen_is_in_its_palette():
    configure('stack = ["me:x"]\nlines."me:x" = ["model", "dir"]\n')
    offered = set()
    async with opened() as app:
        for keys in (["space"], ["e", "right"], ["d"], ["4"], ["5"]):
            await app.press(*keys, ":")
            offered |= set(app.choices)
            await app.press("escape")
    every = {one.id for nodes in sections().values() for node in nodes for one in declared(node)}
    nothing_to_act_on = {"heal", "heal all", "stash restore", "stash discard", "slot remove host"}
    assert every - offered == nothing_to_act_on | {"slot import", "sessions go", "palette"}


async def test_an_action_runs_from_the_palette():
    async with opened() as app:
        await app.command("slot switch")
        assert "slotline render" in slot_value()["command"]
        await app.command("light")
        assert not app.app.current_theme.dark
        await app.command("doctor")
        assert app.page.id == "doctor"


async def test_another_screen_s_action_runs_from_the_palette_too():
    async with opened() as app:
        await app.command("line new")
        await app.press(*"mine", "enter", *"clock", "enter", "escape")
        await app.command("slot switch")
        assert app.page.id == "lines"
    assert saved()["lines"] == {"me:mine": {"left": ["clock"]}}
    assert "slotline render" in slot_value()["command"]


async def test_undo_and_redo_give_back_the_very_bytes():
    before = configure('# mine\r\nstack = ["session"]  # kept\r\n').read_bytes()
    async with opened() as app:
        await app.command("lines on git")
        await app.press("p")
        after = config_file().read_bytes()
        await app.press("u", "u")
        assert config_file().read_bytes() == before
        assert len(app.bar) == 1
        await app.press("u")
        assert "nothing to undo" in app.notice
        await app.press("U", "U")
        assert config_file().read_bytes() == after
        await app.command("undo")
        await app.command("lines off git")
        await app.press("U")
        assert "nothing to redo" in app.notice


async def test_an_undo_never_overwrites_a_later_outside_edit():
    async with opened() as app:
        await app.command("lines on git")
        ok("theme", "nord")
        outside = config_file().read_bytes()
        await app.press("u")
        assert "Nothing was undone" in app.notice
    assert config_file().read_bytes() == outside


def test_the_manual_has_every_action_and_command():
    manual = (ROOT / "docs" / "app.md").read_text(encoding="utf-8")
    actions = [one for nodes in sections().values() for node in nodes for one in declared(node)]
    rows = [f"| {one.tooltip} |" for one in actions]
    rows += [f"| `{one.name}` | {one.does} |" for one in COMMANDS]
    assert [row for row in rows if row not in manual] == []
