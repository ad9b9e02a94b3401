"""`on` puts our bar beside the line that a person had, and `off` gives everything back."""

import json
import re

import pytest

from tests.e2e.harnesses import RECIPES, droid
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.terminal import row_of

OLD_LINE = "old-line"
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


# The mock turn is 50,000 tokens. Claude Code counts them against 400,000, where it compacts;
# Qwen Code against its model's million; the others against the 200,000 that we configure.
# Copilot CLI goes by its own count of the conversation, and Kimi Code rounds up.
@pytest.mark.parametrize(
    ("harness", "model", "context", "rows_down_to_old_line"),
    [
        ("claude", "Opus 5.6", "ctx 13%", 1),
        ("qwen-code", "qwen3-coder-plus", "ctx 5%", 1),
        ("copilot-cli", "mock-model", "ctx 6%", 1),
        ("kimi-code", "mock-model", "ctx 26%", 0),  # It draws one row, so the two share it.
        ("grok", "mock-model", "ctx 25%", 1),
    ],
)
def test_on_adds_our_row_and_off_leaves_the_old_line_alone(
    sandbox, harness, model, context, rows_down_to_old_line
):
    recipe = RECIPES[harness]
    settings = recipe.set_status_line(sandbox, f"echo {OLD_LINE}")
    before = settings.read_bytes()

    sandbox.run("slotline", "on", harness)
    with recipe.start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on(context, OLD_LINE)
    ours = row_of(screen, context)
    assert model in screen.splitlines()[ours], screen
    assert row_of(screen, OLD_LINE) == ours + rows_down_to_old_line, screen
    assert screen.index(context) < screen.index(OLD_LINE), screen

    sandbox.run("slotline", "off", harness)
    assert settings.read_bytes() == before
    with recipe.start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on(OLD_LINE)
    assert screen.splitlines()[row_of(screen, OLD_LINE)].split()[0] == OLD_LINE, screen
    assert "ctx " not in screen, screen


def test_droid_accepts_our_slot_and_gets_both_rows(sandbox):
    settings = droid.set_status_line(sandbox, f"echo {OLD_LINE}")
    before = settings.read_bytes()

    sandbox.run("slotline", "on", "droid")
    ours, old = COLOUR.sub("", droid.probe(sandbox)["stdout"]).splitlines()
    assert "Probe" in ours
    assert "ctx 16%" in ours
    assert old == OLD_LINE
    # The probe reports every row, but the screen draws only this many.
    assert json.loads(settings.read_bytes())["statusLine"]["maxRows"] >= 2

    sandbox.run("slotline", "off", "droid")
    assert settings.read_bytes() == before
    assert droid.probe(sandbox)["stdout"] == OLD_LINE
