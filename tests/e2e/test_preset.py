"""A preset, as the real Claude Code draws it."""

import re

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.terminal import row_of


@pytest.mark.parametrize("columns", [60, 140])
def test_the_rainbow_preset_is_whole_above_the_old_line(sandbox, columns):
    claude = RECIPES["claude"]
    claude.set_status_line(sandbox, "echo my-old-line")
    sandbox.write(".config/slotline/config.toml", 'colors = "truecolor"\n')
    sandbox.run("slotline", "preset", "rainbow")
    sandbox.run("slotline", "on", "claude")

    with claude.start(sandbox, columns) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on("13%", "my-old-line")
        coloured = terminal.screen(ansi=True)

    at = row_of(screen, "13%")
    assert row_of(screen, "my-old-line") == at + 1
    icon = "[\ue100-\uf8ff] " if columns == 140 else "(?:[\ue100-\uf8ff] )?"
    sections = ("Opus 5.6", "project", r"main\*?", "13%", r"\$\d+\.\d\d")
    whole = "\ue0b6" + "".join(f" {icon}{section} \ue0b0" for section in sections)
    assert re.fullmatch(whole, screen.splitlines()[at].strip()), screen
    grounds = set(re.findall(r"48;[25];[\d;]+", coloured.splitlines()[at]))
    assert len(grounds) == len(sections), coloured
