"""What the agent is doing appears in the harnesses that take a plugin, and goes when it stops."""

import json
import os
import signal
from dataclasses import replace

import pytest

from tests.e2e.harnesses import RECIPES, opencode
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.mock_api import REFUSAL
from tests.e2e.mock_scripts import AGENT_TASK, API_ERROR
from tests.e2e.terminal import row_of
from tests.e2e.test_activity import TODO, Setup, interrupt, wait_for_bar
from tests.e2e.test_bridges import naming_us

# No tick comes in a test's time, so whatever shows has been drawn because the state changed.
CONFIG = """\
style = "plain"
stack = ["me:x"]
options.refresh_interval = 3600
lines."me:x" = [
    "activity/state", "activity/tool", "activity/tools", "activity/agents", "activity/todo",
    "session/cost", "session/compactions", "session/duration",
]
components."activity/state" = { prefix = "[", suffix = "]" }
components."activity/tool".prefix = "tool="
components."activity/agents".prefix = "agent="
components."session/duration".prefix = "age="
"""
ASK_FIRST = """
export default (pi) => pi.on("tool_call", async ({ input }, ctx) => {
  if (input.command?.startsWith("touch")) await ctx.ui.confirm("Run this command?", input.command);
});
"""
TWO_ESCAPES = Setup([], interrupt=("Escape", "Escape"), uninterrupted="interrupt")


def kill(terminal):
    os.killpg(int(terminal.tmux("display-message", "-p", "#{pane_pid}")), signal.SIGKILL)


def resumed(recipe):
    return replace(recipe, argv=[*recipe.argv, "--continue"], ready="[idle")


@pytest.mark.parametrize("version", [1, 2])
def test_opencode_shows_its_activity_from_a_config_folder_that_is_moved(sandbox, version):
    moved = sandbox.home / "moved"
    asking = {"permission": {"bash": {"*": "allow", "touch *": "ask"}}}
    sandbox.write("moved/opencode.json", json.dumps(opencode.SETTINGS | asking))
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.run("env", f"OPENCODE_CONFIG_DIR={moved}", "slotline", "on", "opencode")
    recipe = replace(
        RECIPES[f"opencode-{version}"],
        prepare=lambda sandbox: opencode.prepare(sandbox) | {"OPENCODE_CONFIG_DIR": str(moved)},
    )
    job, todo, shell = (
        ("job-plan", [TODO], "bash") if version == 1 else ("job-delegate", [], "shell")
    )
    with recipe.start(sandbox, columns=200) as terminal:
        terminal.submit(f"Do {job}")
        wait_for_bar(terminal, "[waiting", "agent=general", AGENT_TASK, *todo, gone=["tool="])
        terminal.settle_on("Permission required")
        terminal.press("Enter")
        wait_for_bar(terminal, "[working", f"tool={shell} tail", "×1", "age=")
        interrupt(terminal, TWO_ESCAPES)
        # Two replies of the session's, two of its subagent's, and the request for a title.
        cost = ["$0.33"] if version == 2 else []
        wait_for_bar(terminal, "[idle", *todo, *cost, gone=["tool=", "✗"])
        terminal.submit("Do job-wait")
        wait_for_bar(terminal, "[working", " tail ")
        kill(terminal)
    with resumed(recipe).start(sandbox, columns=200) as terminal:
        wait_for_bar(terminal, "[idle", "×1", gone=["tool="])


def test_pi_shows_its_activity(sandbox):
    sandbox.write(".pi/agent/extensions/ask-first.js", ASK_FIRST)
    sandbox.write(".pi/agent/settings.json", '{"compaction": {"keepRecentTokens": 1}}')
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.run("slotline", "on", "pi")
    with RECIPES["pi"].start(sandbox, columns=200) as terminal:
        wait_for_bar(terminal, "[idle")
        terminal.submit("Do job-touch")
        wait_for_bar(terminal, "[waiting", gone=["tool="])
        terminal.press("Enter")
        wait_for_bar(terminal, "[idle", "bash ×1", "age=")
        terminal.submit("/compact")
        wait_for_bar(terminal, "[idle", "compacted 1x")
        terminal.submit("Do job-wait")
        wait_for_bar(terminal, "[working", "tool=bash tail")
        terminal.press("Escape")
        wait_for_bar(terminal, "[idle", "bash ×1", gone=["tool=", "✗"])
        terminal.submit("Do job-wait again")
        wait_for_bar(terminal, "[working", "tool=bash tail")
        kill(terminal)
    with resumed(RECIPES["pi"]).start(sandbox, columns=200) as terminal:
        wait_for_bar(terminal, "[idle", "bash ×1", "compacted 1x", gone=["tool="])
        terminal.submit(f"Do {API_ERROR}")
        terminal.wait_for(REFUSAL)
        wait_for_bar(terminal, "[idle ", gone=["tool="])


def test_kilo_draws_the_bar_and_its_activity_and_is_given_back(sandbox):
    sandbox.run("slotline", "lines", "set", "session", "activity")
    sandbox.run("slotline", "on", "kilo")
    with RECIPES["kilo"].start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.wait_for("ctx 5%", "(5%)", "idle")  # The second is its own figure.
    assert "Sonnet 4.5" in screen.splitlines()[row_of(screen, "ctx 5%")], screen
    sandbox.run("slotline", "off", "kilo")
    assert naming_us(sandbox.home / ".config/kilo") == []
