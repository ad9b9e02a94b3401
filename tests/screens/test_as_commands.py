"""Whatever the app can change, a command can."""

import ast
import json
import shlex
import tomllib

import pytest

from slotline.screens.menus.palette import COMMANDS
from tests.screens.driver import opened
from tests.support import ROOT, config_file, configure, give_line, ok, slot_value, write

START = """\
stack = ["me:a", "git"]
lines."me:a".left = [["model"], ["dir"], ["clock"]]
"""
# Each function of the app that asks for a change: keys that lead there from the Lines screen, where
# the cursor is on the model, and the commands that do the same. "Typed" text is between quotes.
EDITS = {
    "bar_editor._save": [
        ("x", "lines remove a model"),
        ("shift+right", "lines insert a model --after dir"),
        ("a 'git/branch' enter", "lines insert a git/branch --after model"),
        ("right space", """config set lines.me:a.left '[["model", "dir"], ["clock"]]'"""),
    ],
    "component_options.trial": [
        ("enter 'bold' enter", "config set components.model.bold true --line a"),
        ("enter 'everywhere' enter 'bold' enter", "config set components.model.bold true"),
    ],
    "page._add_row": [
        ("n 'usage' enter", "lines on usage"),
        ("c 'b' enter", "lines create me:b --left model --left dir --left clock; lines on b"),
    ],
    "page.rename": [("m 'work' enter", "lines rename a work")],
    "page.action_delete": [("X", "lines delete a")],
    "page.action_project_stack": [("W", "lines set a git --project .")],
    "rows.choice": [("y 'block' enter", "lines style block --line a")],
    "line_commands.set_showing": [("h", "lines off a")],
    "line_commands.move": [("J", "lines move a down")],
    "line_commands.set_top": [("t", "lines top a")],
    "line_commands.set_own_stack": [("w", "lines set a git --harness claude")],
    "line_commands._look": [(": 'ambiguous width 2' enter", "config set ambiguous_width 2")],
    "line_commands.on_trial": [(": 'theme nord' enter", "theme nord")],
    "options.trial": [("o 'padding' enter '3' enter", "config set options.padding 3")],
    "looks.trial": [
        (
            "l 'own theme' enter 'accent' enter '#123456' enter",
            """config set themes.mine '{ base = "default", accent = "#123456" }'; theme mine""",
        )
    ],
    "plain.switch_plain": [("p", "lines style plain")],
    "presets.trial": [(": 'preset tiles' enter", "preset tiles")],
    # The answer itself only decides which of a preset's two forms the app offers.
    "glyphs.answered": [(": 'preset rainbow' enter n", "preset rainbow --any-font")],
}
# These need more than a config to start from. Each has the commands that set the scene, keys from
# the first screen, and the command. In a scene, `newcomer` takes the slot and `drift` changes it.
DEEDS = {
    "config_history.restores": [("theme nord", ": 'config restore ' enter", "config restore")],
    "imports.import_layout": [("", ": 'import claude-hud' enter", "import claude-hud")],
    "page.action_old_line": [("on claude", "o", "lines off original")],
    "slots.change_all": [("", "a", "on --all"), ("on --all", "a", "off --all")],
    "slots._ask": [
        ("", ": 'on claude project' enter y", "on claude --scope project"),
        ("on claude; newcomer", "x y", "stash discard claude"),
    ],
    "slots.change": [
        ("", "space", "on claude"),
        ("on claude", "space", "off claude"),
        ("on claude; drift", "h", "heal"),
        ("on claude; newcomer", "b", "stash restore claude"),
    ],
}
# These only pass on what one of the others has asked for.
GO_BETWEENS = {
    "config_history._restoring",
    "fields.choice",
    "fields.save",
    "imports.import_trial",
    "presets.save",
    "store.edit_for",
}
# This changes only what the app itself does while it is open.
THE_APPS_OWN = {"page.action_bell"}


async def press(app, keys):
    for word in shlex.split(keys, posix=False):
        await app.press(*(word[1:-1] if word[0] == "'" else [word]))


def askers(node, module, function=None):
    """The functions that make a `Trial`, or use one of the store's ways to change something."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        function = node.name
    is_trial = isinstance(node, ast.Call) and ast.unparse(node.func) == "Trial"
    ways = ("store.edit", "store.edit_for", "store.save", "store.write")
    if is_trial or (isinstance(node, ast.Attribute) and ast.unparse(node).endswith(ways)):
        yield f"{module}.{function}"
    for child in ast.iter_child_nodes(node):
        yield from askers(child, module, function)


def test_each_change_that_the_app_can_ask_for_has_its_commands():
    files = [*(ROOT / "slotline/screens").rglob("*.py"), *(ROOT / "slotline/app").rglob("*.py")]
    found = {name for file in files for name in askers(ast.parse(file.read_bytes()), file.stem)}
    assert found == {*EDITS, *DEEDS, *GO_BETWEENS, *THE_APPS_OWN}


def test_each_command_of_the_palette_is_one_of_the_shell():
    otherwise = {
        "ambiguous width": "config set",
        "own stack": "lines reset",
        "scenario": "preview",
        "width": "preview",
    }
    for command in COMMANDS:
        assert ok(*otherwise.get(command.name, command.name).split(), "--help")


async def test_the_commands_make_the_config_that_the_keys_make(three):
    stories, by_keys = [story for stories in EDITS.values() for story in stories], {}
    configure(START)
    async with opened() as app:
        await app.press("2")
        editor = app.page.editor
        start = editor.cursor
        for keys, _ in stories:
            await press(app, keys)
            by_keys[keys] = tomllib.loads(config_file().read_text())
            while app.page.picking:
                await app.press("escape")
            await app.press("u")
            assert config_file().read_text() == START, keys
            editor._select(start)
    for keys, commands in stories:
        configure(START)
        for command in commands.split("; "):
            ok(*shlex.split(command))
        assert tomllib.loads(config_file().read_text()) == by_keys[keys] != tomllib.loads(START)


@pytest.mark.parametrize(
    ("scene", "keys", "command"), [one for some in DEEDS.values() for one in some]
)
async def test_a_command_leaves_the_files_that_the_keys_leave(scene, keys, command, three, home):
    def files():
        found = (path for path in home.rglob("*") if path.is_file() and not path.is_symlink())
        return {path: path.read_bytes() for path in found}

    def outcome():
        names = ("config.toml", "settings.json")
        stash = [(one["id"], one["state"]) for one in json.loads(ok("stash", "list", "--json"))]
        return {path: data for path, data in files().items() if path.name in names}, stash

    for step in filter(None, scene.split("; ")):
        if step == "newcomer":
            give_line("echo newcomer")
        elif step == "drift":
            give_line(slot_value()["command"], padding=5)
        else:
            ok(*step.split())
    before, at_first = outcome(), files()
    async with opened() as app:
        await press(app, keys)
    by_keys = outcome()
    for path in files().keys() - at_first.keys():
        path.unlink()
    for path, data in at_first.items():
        write(path, data)
    assert outcome() == before != by_keys
    ok(*command.split())
    assert outcome() == by_keys
