"""An import, as the real Claude Code draws it."""

import json
import re

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.terminal import row_of

ROW = [
    {"type": "custom-text", "customText": "[", "merge": "no-padding"},
    {"type": "model", "rawValue": True, "merge": "no-padding"},
    {"type": "custom-text", "customText": "]"},
    {"type": "git-branch"},
    {"type": "flex-separator"},
    {"type": "context-percentage"},
]
POWERLINE = {"enabled": True, "theme": "nord", "startCaps": ["\ue0b6"], "endCaps": ["\ue0b4"]}


@pytest.mark.parametrize(("columns", "icon", "label"), [(44, "", ""), (120, "⎇ ", "Ctx Used: ")])
def test_a_stretched_powerline_is_whole_in_checkout_of_the_tool(sandbox, columns, icon, label):
    claude = RECIPES["claude"]
    claude.set_status_line(sandbox, "ccstatusline")
    settings = {"version": 4, "lines": [ROW], "defaultPadding": " ", "powerline": POWERLINE}
    sandbox.write(".config/ccstatusline/settings.json", json.dumps(settings))
    sandbox.run("slotline", "import", "ccstatusline")
    sandbox.run("slotline", "on", "claude")

    with claude.start(sandbox, columns) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on("13.0%")
        coloured = terminal.screen(ansi=True)

    at = row_of(screen, "13.0%")
    left, right = rf" \[Opus 5\.6\] \ue0b0 {icon}main ", rf" {label}13\.0% "
    row = screen.splitlines()[at].rstrip()
    assert re.fullmatch(rf"  \ue0b6{left}\ue0b4 +\ue0b6{right}\ue0b4", row), screen
    assert len(row) == columns - 2
    assert re.findall(r"48;5;(\d+)", coloured.splitlines()[at]) == ["73", "239", "25"]
