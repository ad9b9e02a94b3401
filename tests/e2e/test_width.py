"""A bar that is stretched to the right edge fits what the harness can really draw."""

import re

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.terminal import row_of

CONFIG = """\
version = 1
style = "powerline"
stack = ["me:upper", "me:lower"]

[lines."me:upper"]
left = [["model"], ["dir"]]
right = [["git/branch"], ["context/percent"]]

[lines."me:lower"]
left = [["me:first"], ["context/tokens"]]
right = [["session/cost"], ["me:last"]]

[components."me:first"]
text = "first-cell"

[components."me:last"]
text = "last-cell"
"""
ARROWS = {"\ue0b0", "\ue0b2"}
QWEN_INDICATOR = re.compile(r"[\d.]+% context used$")


# The margin is what the harness keeps at its right edge, and four columns for our own padding.
# From 80 columns on, Qwen Code keeps its context indicator there too.
@pytest.mark.parametrize(
    ("harness", "model", "context", "columns", "margin"),
    [
        ("claude", "Opus 5.6", "ctx 13%", 60, 6),
        ("claude", "Opus 5.6", "ctx 13%", 140, 6),
        ("qwen-code", "qwen3-coder-plus", "ctx 5%", 60, 6),
        ("qwen-code", "qwen3-coder-plus", "ctx 5%", 140, 24),
    ],
)
def test_two_powerline_rows_are_whole_and_aligned(
    sandbox, harness, model, context, columns, margin
):
    recipe = RECIPES[harness]
    sandbox.write(recipe.settings, "{}\n")  # An old line would take one of Qwen Code's two rows.
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.run("slotline", "on", harness)

    with recipe.start(sandbox, columns) as terminal:
        terminal.settle_on("first-cell", "last-cell")  # The room differs before the first reply.
        take_turn(terminal)
        screen = terminal.settle_on(context, "last-cell")

    top = row_of(screen, context)
    upper, lower = (QWEN_INDICATOR.sub("", row).rstrip() for row in screen.splitlines()[top:][:2])
    assert re.search(f"{re.escape(model)}.*project.*main.*{context}$", upper), screen
    assert re.search("first-cell.*50.*last-cell$", lower), screen
    for row in (upper, lower):
        assert set(row) >= ARROWS, screen
        assert "…" not in row, screen
    # Every character here is one cell wide.
    assert upper.index(model) == lower.index("first-cell"), screen
    assert len(upper) == len(lower) >= columns - margin, screen
