"""`off` is whole in a home to which only the settings file has come."""

import json
import shutil

import pytest

from slotline import harnesses
from tests.bridges.test_codex_server import exchange, poll, shown, state
from tests.support import (
    LAUNCHER,
    bar,
    configure,
    eventually,
    give_line,
    ok,
    our_folder,
    settings_file,
    slot_value,
    write,
)

pytestmark = pytest.mark.posix

WITH_COMMANDS = [one.id for one in harnesses.every() if one.slot.takes_commands]
THEIRS = {
    "padding": 2,
    "refresh_interval": 7,
    "max_lines": 1,
    "respect_user_colors": False,
    "hide_context_indicator": True,
}
OURS = "[options]\npadding = 1\nrefresh_interval = 3\nhide_context_indicator = false\n"
# As the release before `--was-` wrote them, over `echo old` and with the preset `hud`.
RELEASED = {
    "claude": '{"statusLine": {"type": "command", "command": "~/.local/bin/slotline render claude '
    """|| eval 'echo old'", "padding": 0, "refreshInterval": 2}}""",
    "droid": '{"statusLine": {"type": "command", "command": "~/.local/bin/slotline render droid '
    """|| eval 'echo old'", "padding": 0, "maxRows": 3}}""",
    "qwen-code": '{"ui": {"statusLine": {"type": "command", "command": "~/.local/bin/slotline '
    """render qwen-code || eval 'echo old'", "refreshInterval": 2, "respectUserColors": true}}}""",
}
RELEASED_CODEX = """model = "m"

[tui.status_line_provider]
server = "slotline"
tool = "bar"

[features]
tui_extensions_statusline = true

[mcp_servers.slotline]
command = "HOME/.local/bin/slotline"
args = ["serve", "codex"]
"""


def install(home):
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/slotline").symlink_to(LAUNCHER)


@pytest.fixture(autouse=True)
def installed(home):
    install(home)


@pytest.fixture
def sync(home, monkeypatch):
    """Copy a harness's settings to a home of another name, and move there."""

    def move(harness):
        data = settings_file(harness).read_bytes()
        shutil.rmtree(home / ".local")
        install(other := home.parent / "another's home")
        monkeypatch.setenv("HOME", str(other))
        return write(settings_file(harness), data)

    return move


@pytest.mark.parametrize("config", ["hud", "options"])
@pytest.mark.parametrize("had", ["no options", "padding", "every option"])
@pytest.mark.parametrize("harness", WITH_COMMANDS)
def test_the_slots_own_options_come_back(harness, had, config, sync):
    names = {"no options": [], "padding": ["padding"], "every option": THEIRS}[had]
    options = harnesses.get(harness).slot.options
    keys = {key: THEIRS[name] for name, key in options.items() if name in names}
    before = give_line("echo 'old line'", harness, **keys).read_bytes()
    ok("preset", "hud") if config == "hud" else configure(OURS)
    ok("on", harness)
    path = sync(harness)
    ok("off", "--all")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("harness", "text"),
    [
        ("claude", '{"statusLine": null}'),
        ("claude", '{"statusLine": {}}'),
        ("claude", '{"statusLine": {"type": "command", "command": "", "padding": 1}}'),
        ("claude", '{"statusLine": {"type": "command", "command": "slotline render a | head"}}'),
        ("droid", '{"statusLine": {"command": "echo old", "maxRows": 3, "padding": "2"}}'),
        ("qwen-code", '{"ui": {"statusLine": {"type": "preset", "items": ["git-branch"]}}}'),
        ("grok", '[ui.status_line]\ntype = "disabled"\n'),
        ("kimi-code", 'status_line = "off"\n'),
    ],
)
def test_a_slot_that_was_no_plain_command_comes_back(harness, text, sync):
    write(settings_file(harness), text)
    ok("on", harness)
    path = sync(harness)
    ok("off", harness)
    assert path.read_text().replace("{\n}", "{}") == text


@pytest.mark.parametrize("harness", ["claude", "cursor"])
def test_the_old_line_is_drawn_there_and_survives_a_heal_and_the_way_back(harness, sync):
    before = give_line("echo 'old line'", harness, padding=2).read_bytes()
    ok("preset", "hud")
    ok("on", harness)
    path = sync(harness)
    eventually(lambda: bar(harness=harness)[-1] == "old line")
    configure(OURS)
    assert "healed" in ok("heal")
    shutil.rmtree(our_folder("state"))
    ok("off", harness)
    assert path.read_bytes() == before


def test_an_option_that_was_changed_on_another_machine_wins_over_this_ones_stash():
    give_line("echo old", padding=2)
    ok("on", "claude")
    write(settings_file(), settings_file().read_text().replace("padding=2", "padding=5"))
    ok("off", "claude")
    assert slot_value()["padding"] == 5
    assert 2 in [one["value"]["padding"] for one in json.loads(ok("stash", "list", "--json"))]


def test_the_options_of_a_slot_in_a_projects_shared_file_come_back(project):
    shared = give_line("echo team", path=project / ".claude/settings.json", padding=0)
    before = shared.read_bytes()
    ok("on", "claude", "--scope", "project")
    shutil.rmtree(our_folder("state"))
    ok("off", "claude", "--scope", "project")
    assert shared.read_bytes() == before


@pytest.mark.parametrize(
    ("harness", "options"),
    [
        ("claude", {"padding": 0, "refreshInterval": 2}),
        ("droid", {"padding": 0}),
        ("qwen-code", {"refreshInterval": 2}),
    ],
)
def test_a_released_command_still_draws_and_is_turned_off(harness, options):
    write(settings_file(harness), RELEASED[harness])
    eventually(lambda: bar(harness=harness)[-1] == "old")
    ok("off", "--all")
    assert slot_value(harness) == {"type": "command", "command": "echo old", **options}


def test_heal_adds_to_a_released_command_what_the_stash_knows(sync):
    before = give_line("echo old", padding=2).read_bytes()
    ok("preset", "hud")
    ok("on", "claude")
    for file in (settings_file(), *our_folder("state").glob("stash/*")):
        write(file, file.read_text().replace(" --was-padding=2 --was-refreshInterval=", ""))
    assert slot_value() == json.loads(RELEASED["claude"])["statusLine"]
    assert "healed command" in ok("heal")
    path = sync("claude")
    ok("off", "claude")
    assert path.read_bytes() == before


def test_codex_gets_its_bar_there_and_then_its_file_back(sync):
    before = write(settings_file("codex"), 'model = "m"\n').read_bytes()
    ok("on", "codex")
    path = sync("codex")
    assert "ctx 16%" in shown(*exchange(poll(state())))
    assert "nothing to heal" in ok("heal")
    ok("off", "--all")
    assert path.read_bytes() == before


def test_a_released_server_is_turned_off_with_a_true_word_on_the_flag(home):
    path = write(settings_file("codex"), RELEASED_CODEX.replace("HOME", str(home)))
    assert "tui_extensions_statusline stays" in ok("off", "--all")
    assert path.read_text() == 'model = "m"\n\n[features]\ntui_extensions_statusline = true\n'


def test_a_released_server_still_draws_and_heal_makes_it_start_in_any_home(home, sync):
    write(settings_file("codex"), RELEASED_CODEX.replace("HOME", str(home)))
    assert "ctx 16%" in shown(*exchange(poll(state())))
    assert "healed command" in ok("heal")
    sync("codex")
    assert "ctx 16%" in shown(*exchange(poll(state())))
