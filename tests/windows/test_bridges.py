"""The harnesses that run no command: how each one's bridge starts slotline.exe."""

import json
import os
import re
from pathlib import Path

import pytest

from slotline import harnesses
from slotline.backends.slots.slot import locate
from slotline.system import shells
from tests.bridges.test_codex_server import exchange, poll, shown
from tests.support import ok, payload, plain, settings_file, status_of, write
from tests.windows.support import NODE, exe, files_in, findings, launcher, run, start

# A plugin's own code for running our command. The rest of it needs the harness.
RENDERER = re.compile(
    r'^import [^\n]* from "node:\w+";$|^const [A-Z_]+ =\s[^\n]*;$|^function (?:renderer|quietly)\(.*?^\}$',
    re.MULTILINE | re.DOTALL,
)
DRAW_ONCE = """
import { readFileSync } from "node:fs";
const session = JSON.parse(readFileSync(0, "utf8"));
renderer(() => session, (rows) => process.stdout.write(rows.join("\\n"), () => process.exit())).refresh();
"""
PLUGINS = ("pi", "opencode")


def drawn(harness, console="hidden"):
    """The plain text that the harness would get through its bridge."""
    session = payload(f"{harness}-captured-after-turn")
    if harness not in PLUGINS:
        return shown(*exchange(poll(session)))
    parts = RENDERER.findall(settings_file(harness).read_text("utf-8"))
    program = write(Path.home().parent / "plugin.mjs", "\n".join([*parts, DRAW_ONCE]))
    done = run([NODE, program], json.dumps(session).encode(), console)
    assert (done.status, done.err) == (0, ""), done
    return "\n".join(plain(done.out))


def draws_the_bar(*arguments):
    """A bridge ends a render after some seconds, which a busy machine can take to start one."""
    return any("ctx" in drawn(*arguments) for _ in range(5))


@pytest.mark.parametrize("short_names", [True, False])
@pytest.mark.parametrize("harness", [*PLUGINS, "codex"])
def test_the_bridge_draws_the_bar_and_is_known_as_ours(harness, short_names, home, monkeypatch):
    if not short_names:
        monkeypatch.setattr(shells, "without_spaces", lambda path: path)
    before = files_in(home)
    ok("on", harness)
    taken = files_in(home)
    assert draws_the_bar(harness)
    assert status_of(harness)["on"] and [one for one in findings() if one[0] != "too_slow"] == []
    ok("heal")
    assert files_in(home) == taken
    ok("off", harness)
    assert files_in(home) == before


@pytest.mark.parametrize("harness", PLUGINS)
def test_a_plugin_needs_no_console_and_draws_nothing_after_an_uninstall(harness):
    exe("on", harness)
    assert draws_the_bar(harness, "none")
    launcher().unlink()
    assert drawn(harness) == ""


def test_our_entry_leaves_opencodes_lists_however_its_path_is_written(home):
    folder = home / ".config/opencode"
    listed = write(folder / "tui.json", '{\r\n  "plugin": ["mine"]\r\n}\r\n').read_bytes()
    ok("on", "opencode")
    ours = str(settings_file("opencode"))
    write(folder / "cli.json", {"plugins": ["mine", ours, ours.replace("\\", "/").lower()]})
    ok("off", "opencode")
    assert (folder / "tui.json").read_bytes() == listed
    assert json.loads((folder / "cli.json").read_bytes()) == {"plugins": ["mine"]}


@pytest.mark.parametrize("harness", [*PLUGINS, "codex"])
def test_a_hint_for_a_moved_folder_can_be_typed_into_cmd(harness, home):
    variable = harnesses.get(harness).folder_variable
    os.environ.update({variable: str(home / "my work"), "PROMPT": "$P$G"})
    os.environ["PATH"] += f"{os.pathsep}{launcher().parent}"
    ok("on", harness)
    file, hint = settings_file(harness), locate(harnesses.get(harness)).command_line("off")
    assert file.exists()
    del os.environ[variable]
    start(hint, "exec")
    assert not file.exists()
