"""Whatever the app can change, a command can."""

import ast
import shlex
import tomllib

from slotline.cli.commands import build_parser
from slotline.screens.menus.palette import COMMANDS
from tests.screens.driver import opened
from tests.support import ROOT, config_file, configure, ok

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
}
# These need more than a config to start from, and call what their commands call.
ELSEWHERE = {
    "config_history.restores": ["config restore"],
    "config_history._restoring": ["config restore"],
    "imports.import_trial": ["import ccstatusline"],
    "imports.import_layout": ["import ccstatusline"],
    "page.action_old_line": ["lines off original", "lines on original"],
    "slots.change_all": ["on --all", "off --all"],
    "slots._ask": ["on claude --scope project"],
    "slots.change": ["on", "off", "heal", "stash restore claude", "stash discard claude"],
    # An answer that only the app asks for. It is no part of the bar.
    "glyphs.answered": [],
    # These only pass on what one of the others has asked for.
    **dict.fromkeys(("store.edit_for", "fields.choice", "fields.save", "presets.save"), ()),
}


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
    assert found == {*EDITS, *ELSEWHERE}
    for command in (one for commands in ELSEWHERE.values() for one in commands):
        build_parser().parse_args(command.split())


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
            for word in shlex.split(keys, posix=False):
                await app.press(*(word[1:-1] if word[0] == "'" else [word]))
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
