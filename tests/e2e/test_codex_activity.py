"""What the agent is doing appears in the real Codex CLI, and goes when it stops."""

import os
import signal
from dataclasses import replace

from tests.e2e.harnesses import codex
from tests.e2e.test_activity import CONFIG, TODO, wait_for_bar

# Its own sandbox cannot start on every machine, and leaves a `.git` in the temporary folder.
SETTINGS = 'sandbox_mode = "danger-full-access"\ntools.update_plan.enabled = true\n'


def test_a_tool_an_agent_and_a_question_appear_and_nothing_outlives_esc_or_a_kill(sandbox):
    settings = codex.configure(sandbox)
    settings.write_text(SETTINGS + settings.read_text())
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.run("slotline", "on", "codex")
    with codex.CODEX.start(sandbox, columns=200) as terminal:
        terminal.submit("Do job-busy")
        wait_for_bar(terminal, "[working", "tool=exec_command tail ", "agent=agent", "survey", TODO)
        terminal.press("Escape")
        wait_for_bar(terminal, "[working", "agent=agent", TODO, gone=["tool="])
        terminal.submit("Do job-wait")
        wait_for_bar(terminal, "tool=exec_command tail ", "agent=agent")
        os.killpg(int(terminal.tmux("display-message", "-p", "#{pane_pid}")), signal.SIGKILL)

    resuming = replace(codex.CODEX, argv=[*codex.CODEX.argv, "resume", "--last"])
    with resuming.start(sandbox, columns=200) as terminal:
        wait_for_bar(terminal, "[idle", TODO, gone=["tool=", "agent=agent"])
        terminal.press("BTab")  # Only Plan mode has the tool for questions.
        terminal.wait_for("Plan mode")
        terminal.submit("Do job-question")
        terminal.wait_for("Which colour?")
        # The question takes the bar's place on the screen.
        terminal.wait_until(
            lambda _: "[waiting" in sandbox.run("slotline", "preview", "codex"), "a bar that waits"
        )
        terminal.press("Enter")
        wait_for_bar(terminal, "[idle", gone=["tool=", "agent=agent"])
