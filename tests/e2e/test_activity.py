"""What the agent is doing appears in the real harnesses, and goes when it stops."""

import json
import os
import signal
import time
from dataclasses import replace
from typing import NamedTuple

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.mock_api import REFUSAL
from tests.e2e.mock_scripts import AGENT_TASK, API_ERROR, TODOS

# One row, since Kimi Code draws no more. The brackets tell our text from the harness's own.
CONFIG = """\
style = "plain"
stack = ["me:x"]
lines."me:x" = ["activity/state", "activity/tool", "activity/agents", "activity/todo"]
components."activity/state" = { prefix = "[", suffix = "]" }
components."activity/tool".prefix = "tool="
components."activity/agents".prefix = "agent="
"""
TODO = f"{TODOS[0][0]} 0/2"
CLAUDE_TODO_TOOL = {
    "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1",
    "CLAUDE_CODE_ENABLE_TASKS": "0",
    "ENABLE_TOOL_SEARCH": "false",
}
QWEN_TODO_TOOL = {"$version": 4, "tools": {"todoWrite": {"enabled": True}}}


class Setup(NamedTuple):
    allowing: list[str]  # The flags by which the harness asks nothing.
    settings: dict | None = None
    interrupt: tuple[str, ...] = ("Escape",)
    # Its hint while it has not been interrupted, if a busy machine can make it miss those keys.
    uninterrupted: str | None = None


SETUPS = {
    "claude": Setup(
        ["--permission-mode=dontAsk", "--allowedTools=Bash"], {"env": CLAUDE_TODO_TOOL}
    ),
    "qwen-code": Setup(["--yolo"], QWEN_TODO_TOOL),
    "copilot-cli": Setup(["--allow-all"], {}, ("Escape", "Escape"), "esc esc interrupt"),
    "grok": Setup(["--always-approve"], interrupt=("C-c",)),
    "kimi-code": Setup(["--auto"]),
}


def take_slot(sandbox, harness, *flags):
    recipe, (allowing, settings, *_) = RECIPES[harness], SETUPS[harness]
    if not (sandbox.home / recipe.settings).exists():
        text = recipe.settings_text("true") if settings is None else json.dumps(settings)
        sandbox.write(recipe.settings, text)
        sandbox.write(".config/slotline/config.toml", CONFIG)
        sandbox.run("slotline", "on", harness)
    return replace(recipe, argv=[*recipe.argv, *allowing, *flags])


def bar(screen):
    states = ("[working", "[idle", "[waiting")
    return next((row for row in screen.splitlines() if any(one in row for one in states)), "")


def wait_for_bar(terminal, *shown, gone=()):
    def seen(screen):
        row = bar(screen)
        return row and all(one in row for one in shown) and not any(one in row for one in gone)

    return bar(terminal.wait_until(seen, f"a bar with {shown} and without {gone}"))


def interrupt(terminal, setup):
    again_at = 0

    def taken(screen):
        nonlocal again_at
        missed = setup.uninterrupted and setup.uninterrupted in screen and "tool=" in bar(screen)
        if again_at and not missed:
            return True
        if time.monotonic() > again_at:
            for key in setup.interrupt:
                terminal.press(key)
                time.sleep(0.3)  # Two that come at once are read as one key.
            again_at = time.monotonic() + 10
        return False

    terminal.wait_until(taken, "an interrupted turn")


@pytest.mark.parametrize("harness", SETUPS)
def test_a_tool_a_subagent_and_a_todo_appear_and_the_tool_goes_after_esc(sandbox, harness):
    with take_slot(sandbox, harness).start(sandbox, columns=200) as terminal:
        terminal.submit("Do job-busy")
        wait_for_bar(terminal, "[working", "tool=", " tail ", "agent=", AGENT_TASK, TODO)
        interrupt(terminal, SETUPS[harness])
        wait_for_bar(terminal, TODO, gone=["tool="])


@pytest.mark.parametrize("harness", SETUPS)
def test_nothing_runs_after_a_kill_and_a_resume_or_after_an_api_error(sandbox, harness):
    with take_slot(sandbox, harness).start(sandbox, columns=200) as terminal:
        terminal.submit("Do job-wait")
        wait_for_bar(terminal, "[working", " tail ")
        os.killpg(int(terminal.tmux("display-message", "-p", "#{pane_pid}")), signal.SIGKILL)
    with take_slot(sandbox, harness, "--continue").start(sandbox, columns=200) as terminal:
        wait_for_bar(terminal, "[idle", gone=["tool="])
        terminal.submit(f"Do {API_ERROR}")
        terminal.settle_on(REFUSAL)
        wait_for_bar(terminal, "[idle", gone=["tool="])
