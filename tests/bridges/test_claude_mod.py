"""`slotline serve mod`, asked as the mod asks. `tests/e2e/test_mod.py` runs the mod itself."""

import json
from pathlib import Path

import pytest

from slotline.render.output import claude_tree
from slotline.text import ansi, cells
from tests.sdk.support import changed, host
from tests.support import (
    LAUNCHER,
    configure,
    eventually,
    give_line,
    ok,
    payload,
    plain,
    render,
    run_line,
)


def ask(session=None, **environment):
    return json.loads(run_line([LAUNCHER, "serve", "mod"], session, **environment) or "null")


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node["children"]))


def rows_of(tree):
    return [*map(text_of, tree["children"])]


def test_it_draws_the_status_lines_rows_while_slotline_is_on():
    assert ask() is None
    ok("on", "claude")
    assert rows_of(ask()["tree"]) == plain(render(COLUMNS=124))
    ok("off", "claude")
    assert ask() is None


@pytest.mark.parametrize("scope", ["project", "local"])
def test_it_is_on_where_only_the_project_has_slotline(scope, home):
    ok("on", "claude", "--scope", scope)
    assert "Opus 5.6" in text_of(ask()["tree"])
    (home / "other").mkdir()
    assert ask(payload(workspace={"project_dir": str(home / "other")})) is None


def test_it_is_on_in_synced_settings_that_have_no_stash():
    give_line("~/.local/bin/slotline render claude", refreshInterval=3)
    answer = ask()
    assert "Opus 5.6" in text_of(answer["tree"]) and answer["refresh_s"] == 3


def test_it_is_off_once_another_line_has_taken_the_slot():
    ok("on", "claude")
    give_line("echo theirs")
    assert ask() is None


def test_it_is_on_under_another_host():
    ok("on", "claude")
    assert changed(host("other").install()) == ["claude"]
    assert "Opus 5.6" in text_of(ask()["tree"])
    ok("off", "claude")
    assert ask() is None


def test_the_old_line_is_neither_run_nor_drawn():
    give_line("echo old-line > ran; cat ran")
    ok("on", "claude")
    assert len(rows_of(ask()["tree"])) == 1
    assert not Path("ran").exists()


@pytest.mark.parametrize("padding", [0, 3])
def test_a_row_takes_the_whole_width(padding):
    configure('stack = ["me:x"]\nlines."me:x" = { left = ["model"], right = ["dir"] }\n')
    give_line("slotline render claude", padding=padding)
    assert [*map(cells.width, rows_of(ask(COLUMNS=70)["tree"]))] == [70]


@pytest.mark.posix
def test_a_command_gets_no_credential(home):
    command = '{ use = "command", command = "env > seen; echo done" }'
    configure(f'stack = ["me:x"]\nlines."me:x" = [{command}]\n')
    ok("on", "claude")
    names = ("ANTHROPIC_API_KEY", "GH_TOKEN", "GIT_CONFIG_VALUE_0", "HTTPS_PROXY", "HOME_GROWN")
    eventually(lambda: "done" in str(ask(**dict.fromkeys(names, "made-up-secret"))))
    seen = Path("seen").read_text()
    assert f"HOME={home}\n" in seen and "made-up-secret" not in seen


def test_a_broken_config_and_payload_still_give_a_bar():
    ok("on", "claude")
    configure("stack = [")
    assert "! slotline doctor" in text_of(ask(b"not JSON")["tree"])


def test_styles_and_links_become_props_and_text_stays_text():
    row = (
        "\x1b[1;3;31;48;2;1;2;3m<b>**a**</b>\x1b[0m"
        "\x1b]8;;https://example.com/1\x07web\x1b]8;;\x07"
        "\x1b]8;;file:///x\x07\x1b[2;38;5;196mfile\x1b]8;;\x07"
    )
    tree = json.loads(json.dumps(claude_tree.encode([ansi.spans(row), []])))
    (only,) = tree["children"]
    styled, linked, unlinked = only["children"]
    props = {"color": "red", "backgroundColor": "#010203", "weight": "bold", "italic": True}
    assert styled == {"type": "Text", "props": props, "children": ["<b>**a**</b>"]}
    assert (linked["props"], text_of(linked)) == ({"href": "https://example.com/1"}, "web")
    assert unlinked["props"] == {"color": "#ff0000", "dimColor": True}
    assert claude_tree.encode([[]]) is None
