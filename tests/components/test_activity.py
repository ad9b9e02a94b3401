"""How activity is drawn."""

import pytest

from slotline.text import cells
from tests.support import ok, plain
from tests.transcript.sessions import NAMES, Session


def line_of(*components, options=""):
    return f'stack = ["me:x"]\nlines."me:x" = {list(components)}\n{options}'


def test_the_three_lines_in_a_turn():
    assert Session("claude-tools", 86).rows() == [
        "working 6s | Bash sh 1s | TaskCreate ×4, TaskUpdate ×4, Read ×2, ToolSearch ×1 +1",
        "Fix the greeting 1/3",
    ]


def test_failures_are_told_apart_and_never_hidden():
    config = line_of("activity/tools", options='components."activity/tools".most = 3')
    assert Session("claude-tools").rows(config) == ["TaskUpdate ×6, Read ×2 ✗1, Bash ×2 ✗1 +5"]
    assert Session("claude-tools").rows(config, columns=24) == ["tools ×18 ✗2"]


def test_an_mcp_tool_and_a_background_command():
    assert Session("claude-tools", 104).rows(line_of("activity/tool")) == ["notes:lookup 1s"]
    assert Session("claude-tools", 128).rows(line_of("activity/tool")) == [
        "Bash sh in background 1s"
    ]


@pytest.mark.parametrize(
    ("columns", "shown"), [(200, "plugin_notes-kit_note…:run_batch 0s"), (26, "plu…:run_batch 0s")]
)
def test_a_long_mcp_name_keeps_the_tools_own(columns, shown):
    name = "mcp__plugin_notes-kit_notes-kit__run_batch"
    session = Session("claude-tools", 128)
    session.append(
        {"type": "call-started", "toolUseId": "t", "name": name, "timestamp": session.now}
    )
    assert session.rows(line_of("activity/tool"), columns) == [f"{shown} +1"]


def test_running_agents_come_first_and_the_rest_are_counted():
    config = 'stack = ["subagents"]'
    session = Session("claude-agents", 46)
    first = "Explore (Haiku 5.5): Survey the code 2s 16k"
    second = "general-purpose (Opus 5.6): Check the build 2s 18k"
    assert session.rows(config, columns=120) == [f"{first} · {second} +2"]
    assert session.rows(config, columns=80) == [f"{first} +3"]
    assert session.rows(config, columns=40) == ["Survey the code 2s +3"]
    row = session.play(61).rows(config, columns=300)[0]
    assert (
        row.index("Check the build") < row.index("Endless watch") < row.index("✗ general-purpose")
    )


def test_an_ended_agent_and_a_finished_list_stay_briefly():
    todos = {"params": {"update": {"sessionUpdate": "plan", "entries": []}}}
    todos["params"]["update"]["entries"] = [{"content": "One", "status": "completed"}]
    session = Session("grok", 33).append(todos)
    config = 'stack = ["subagents", "todos"]'
    agents, done = session.rows(config)
    assert agents.startswith("✓ general-purpose (mock): Check the build 7s 20k · ✓")
    assert done == "all done 1/1"
    session.now += 30
    assert session.rows(config) == []


def test_permission_and_subagents_come_from_the_transcript():
    config = line_of("permission", "subagents")
    assert Session("claude-stops", 80).rows(config) == ["mode acceptEdits · subagents 1"]
    mode = {"type": "session.mode_changed", "data": {"newMode": "plan"}}
    assert Session("copilot-cli", 78).append(mode).rows(config) == ["mode plan · subagents 1"]


@pytest.mark.parametrize("name", NAMES)
def test_at_40_columns_each_line_keeps_its_point(name):
    session = Session(name, 0)
    config = 'stack = ["activity", "subagents", "todos"]\nharness.codex.width = 40'
    for rows in range(1, len(session.lines), 7):
        wide, narrow = session.play(rows).rows(columns=300), session.rows(config, columns=40)
        assert len(wide) == len(narrow) and all(cells.width(row) <= 40 for row in narrow)
        for call in session.context().activity.calls[:1]:
            assert call.name.removeprefix("mcp__")[:5] in narrow[0]
        if session.context().activity.todos:
            assert narrow[-1][-3:] == wide[-1][-3:]


def test_a_title_is_only_ever_text():
    entry = {"content": "\x1b]0;x\x07[b]$(id)\n\u202e" + "長" * 500, "status": "in_progress"}
    row = {"params": {"update": {"sessionUpdate": "plan", "entries": [entry]}}}
    [shown] = Session("grok", 1).append(row).rows('stack = ["todos"]')
    assert shown.startswith("[b]$(id) 長") and shown.endswith("… 0/1")
    assert cells.width(shown) <= 64


def test_a_sample_has_activity_and_a_repository():
    ok("lines", "set", "activity", "subagents", "todos", "git")
    activity, agents, todos, git = plain(ok("preview", "claude", "--width", "200"))
    assert "Bash pytest 12s" in activity and "Find the callers 48s" in agents
    assert "Run the tests 2/4" in todos and "1 staged" in git
