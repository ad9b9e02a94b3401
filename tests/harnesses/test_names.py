import pytest

from slotline import harnesses, sdk
from tests.support import ok, plain, render, slotline, status_of


@pytest.mark.parametrize(
    ("typed", "harness"),
    [
        ("claude-code", "claude"),
        ("Claude Code", "claude"),
        ("CLAUDE", "claude"),
        ("qwen", "qwen-code"),
        ("qwen_code", "qwen-code"),
        ("copilot", "copilot-cli"),
        ("github-copilot", "copilot-cli"),
        ("kimi", "kimi-code"),
        ("kimi-cli", "kimi-code"),
        ("cursor-agent", "cursor"),
        ("factory", "droid"),
        ("Factory Droid", "droid"),
        ("agy", "antigravity-cli"),
    ],
)
def test_a_harness_is_known_by_its_common_names(typed, harness):
    assert harnesses.get(typed).id == harness


def test_no_name_stands_for_two_harnesses():
    for one in harnesses.every():
        names = (one.id.upper(), one.id.partition("-")[0], one.title, *one.programs)
        assert {harnesses.get(name) for name in (*names, *one.other_names)} == {one}


@pytest.mark.parametrize("typed", ["", "cli", "code", "github", "../base"])
def test_part_of_a_name_is_no_harness(typed):
    assert harnesses.named(typed) is None


def test_commands_take_a_common_name():
    ok("on", "Claude-Code", "qwen", "--scope", "User")
    assert status_of("claude")["on"] and status_of("qwen-code")["on"]
    assert plain(render(harness="claude-code")) == plain(render())
    assert "Gemini CLI has no status-line slot" in slotline("on", "Gemini").err


def test_the_sdk_takes_a_common_name():
    connector = sdk.define_statusline("acme", str, hosts={"claude-code": {"render": repr}})
    assert connector.render_for("claude") is repr
    host = sdk.Host("acme", sdk.StatusLineDecl("acme"), ["Claude Code", "claude", "Gemini CLI"])
    assert [(result.harness, result.ok) for result in host.install()] == [("claude", True)]
