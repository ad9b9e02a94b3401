"""The mod, installed from a git URL in the real Claude Code. How an app paints it is not seen."""

import json

import pytest

from slotline.system.shells import quote_program
from tests.e2e import mock_api
from tests.e2e.claude_app import attach, rows_of
from tests.e2e.harnesses.claude import CLAUDE, install_plugin
from tests.e2e.terminal import row_of

SHORT_PATH = "/usr/bin:/bin"  # That of an app which no shell has started.
FIGURES = ["model", "git/branch", "context/percent", "context/tokens", "context/size"]
FIGURES += ["context/until-compaction", "session/cost"]


@pytest.fixture(autouse=True)
def mod(sandbox, repository):
    install_plugin(sandbox, "slotline-mod", repository)


def turn_on(sandbox, line):
    config = f'style = "plain"\nstack = ["me:x"]\nlines."me:x" = {line}\n'
    sandbox.write(".config/slotline/config.toml", config)
    sandbox.run("slotline", "on", "claude")


def line_running(program):
    return {"type": "command", "command": f"{quote_program(program, 'sh')} render claude"}


def add_settings(sandbox, **settings):
    file = sandbox.home / CLAUDE.settings
    file.write_text(json.dumps(json.loads(file.read_bytes()) | settings))


@pytest.mark.parametrize(
    ("surface", "settings", "percent"),
    [
        ("desktop", {}, "ctx 38%"),
        ("vscode", {"autoCompactWindow": 200_000}, "ctx 75%"),
        ("desktop", {"env": {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "300000"}}, "ctx 50%"),
        ("vscode", {"autoCompactEnabled": False}, "ctx 15%"),
    ],
)
def test_an_app_gets_the_row_that_the_terminal_has_once(sandbox, surface, settings, percent):
    add_settings(sandbox, statusLine={"type": "command", "command": "echo old-line"}, **settings)
    turn_on(sandbox, json.dumps(FIGURES))

    with attach(sandbox, surface, PATH=SHORT_PATH) as app:
        assert "ctx" not in rows_of(app.band_where(any))[0]
        app.say("Use 151000 tokens")
        (row,) = rows_of(app.band_where(lambda rows: "ctx" in rows[0]))
    assert percent in row and "doctor" not in row

    with CLAUDE.start(sandbox) as terminal:
        terminal.submit("Use 151000 tokens")
        screen = terminal.settle_on(row.rpartition("$")[0], "old-line")
    assert row_of(screen, "ctx") == row_of(screen, "old-line") - 1


def test_a_command_gets_no_credential_and_its_text_stays_text(sandbox):
    command = r"env > seen; printf '<b>**a**</b> \033[2Jend'"
    link = '{ use = "link", text = "site", url = "https://example.com/", color = "#010203" }'
    line = f"[{link}, {{ use = 'command', command = {json.dumps(command)} }}]"
    turn_on(sandbox, line)

    with attach(sandbox, "desktop", ANY_NAME_AT_ALL=mock_api.API_KEY) as app:
        tree = app.band_where(lambda rows: "<b>**a**</b> end" in "".join(rows))

    assert '"#010203"' in json.dumps(tree) and '"https://example.com/"' in json.dumps(tree)
    seen = (sandbox.project / "seen").read_text()
    assert "CLAUDE_PID=" in seen and mock_api.API_KEY not in seen


@pytest.mark.parametrize("path", [".local/bin/slotline", "it's my $tools/slotline"])
def test_the_persons_own_program_is_started_and_without_the_login(sandbox, path):
    sandbox.write(path, "#!/bin/sh\nenv > seen\n").chmod(0o755)
    if " " in path:
        add_settings(sandbox, statusLine=line_running(f"~/{path}"))
    sandbox.write("other/slotline", "#!/bin/sh\n").chmod(0o755)
    (sandbox.project / ".claude").mkdir()
    projects = json.dumps({"statusLine": line_running("~/other/slotline")})
    (sandbox.project / CLAUDE.settings).write_text(projects)

    with attach(sandbox, "desktop", PATH=SHORT_PATH, ANY_NAME_AT_ALL="inherited") as app:
        app.band()
        assert rows_of(app.next_band()) == []
    seen = (sandbox.project / "seen").read_text()
    assert "ANY_NAME_AT_ALL=inherited" in seen and mock_api.API_KEY not in seen


def test_it_follows_the_width_and_off(sandbox):
    turn_on(sandbox, '{ left = ["model"], right = ["dir"] }')
    with attach(sandbox, "vscode") as app:
        for width in (90, 50):
            app.band_where(lambda rows, width=width: [*map(len, rows)] == [width], width)
        sandbox.run("slotline", "off", "claude")
        app.say("Say hello")
        app.band_where(lambda rows: rows == [])


def test_nothing_is_drawn_if_slotline_is_missing(sandbox):
    add_settings(sandbox, statusLine=line_running("/gone/slotline"))
    with attach(sandbox, "desktop", PATH=SHORT_PATH) as app:
        app.band()
        assert rows_of(app.next_band()) == []  # The mod has tried, and said to ask again.
        app.say("Say hello")
