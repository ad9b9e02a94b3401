"""Our figures against the ones that the real harnesses show."""

import re
from dataclasses import replace

from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.mock_api import AT_LENGTH, REPLY

CONFIG = """\
style = "plain"
stack = ["me:x"]
lines."me:x" = ["context/percent", "context/tokens", "context/size", "session/cost-today"]
"""


def take_slot(sandbox, harness):
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.write(RECIPES[harness].settings, "" if harness == "kimi-code" else "{}\n")
    sandbox.run("slotline", "on", harness)
    return RECIPES[harness]


def test_copilots_context_command_before_and_after_a_compaction(sandbox):
    def figures_agree(terminal):
        terminal.submit("/context")

        def compared(screen):
            theirs = re.findall(r"(\d+)k/200k tokens \((\d+)%\)", screen)
            ours = re.search(r"ctx (\d+)% · ctx (\d+)k · window 200k", screen)
            if not (theirs and ours):
                return False
            # What it sends us can be one short reply behind what it prints.
            pairs = zip(theirs[-1], (ours[2], ours[1]), strict=True)
            return all(abs(int(one) - int(other)) <= 1 for one, other in pairs)

        return int(re.search(r"ctx (\d+)%", terminal.wait_until(compared, "equal figures"))[1])

    with take_slot(sandbox, "copilot-cli").start(sandbox) as terminal:
        terminal.submit(f"Say hello {AT_LENGTH}")
        terminal.settle_on(REPLY)
        terminal.submit("Say hello again")
        terminal.wait_until(lambda screen: screen.count(REPLY) == 2, "a second reply")
        before = figures_agree(terminal)
        terminal.submit("/compact")
        terminal.wait_until(lambda screen: f"ctx {before}%" not in screen, "a lower figure")
        after = figures_agree(terminal)
    # The provider's count, which is 25% throughout, is neither.
    assert before > 30 and after < 10


def test_qwens_indicator_before_and_after_a_compaction(sandbox):
    with take_slot(sandbox, "qwen-code").start(sandbox) as terminal:
        take_turn(terminal)
        terminal.wait_for("5.0% context used", "ctx 5% · ctx 50k · window 1M")
        terminal.submit("/compress")
        terminal.wait_for("to ~1450 tokens", "0.1% context used", "ctx <1% · ctx 1.4k · window 1M")


def test_kimis_figure_and_its_never_ask_badge(sandbox):
    recipe = take_slot(sandbox, "kimi-code")
    with replace(recipe, argv=[*recipe.argv, "--auto"]).start(sandbox) as terminal:
        take_turn(terminal)
        terminal.wait_for("context: 26%", "ctx 26% · ctx 50k · window 200k · Never Ask")


def test_todays_cost_over_a_resumed_a_forked_and_a_cleared_claude_session(sandbox):
    recipe = take_slot(sandbox, "claude")
    # Each turn costs $0.103.
    for flags, before, after in (
        ([], "$0.00", "$0.10"),
        (["--continue"], "$0.10", "$0.21"),
        (["--continue", "--fork-session"], "$0.21", "$0.31"),
    ):
        with replace(recipe, argv=[*recipe.argv, *flags]).start(sandbox) as terminal:
            terminal.settle_on(f"today {before}")
            terminal.submit(f"Say hi {len(flags)}")  # For a longer one it would also buy a title.
            terminal.settle_on(f"ctx 13% · ctx 50k · window 400k · today {after}")
            if "--fork-session" in flags:
                terminal.submit("/clear")
                terminal.wait_until(lambda screen: REPLY not in screen, "a cleared screen")
                take_turn(terminal)
                terminal.settle_on("today $0.41")
            terminal.submit("/exit")  # Only then does it save its total.
            terminal.wait_until(lambda _, terminal=terminal: terminal.exited(), "its exit")
