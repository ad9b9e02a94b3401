"""Themes, and the contrast of their text."""

import pytest
from rich.color import Color

from slotline.components.base import TONES
from slotline.lines.colours import contrast, grounds_by_depth, is_light, rgb
from slotline.lines.themes import THEMES
from tests.drawing import preview


def colour_of(escape):
    *_, kind, first, second, third = [*escape[2:-1].split(";"), 0, 0][:5]
    return (
        (int(first), int(second), int(third))
        if kind == "2"
        else tuple(Color.from_ansi(int(first)).get_truecolor())
    )


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("name", THEMES)
def test_text_can_be_read_on_every_ground(name, depth):
    theme = THEMES[name]
    own = {"\x1b[49m": rgb(theme.background), "\x1b[39m": rgb(theme.foreground)}
    for ground in grounds_by_depth(theme)[depth]:
        fill = own.get(ground["fill"]) or colour_of(ground["fill"])
        for tone in TONES:
            assert contrast(own.get(ground[tone]) or colour_of(ground[tone]), fill) >= 4.5
    assert len({ground["fill"] for ground in grounds_by_depth(theme)[depth][:4]}) == 4


def test_contrast_is_wcags():
    assert round(contrast(rgb("#767676"), rgb("#ffffff")), 2) == 4.54
    assert len(THEMES) >= 10 and sum(map(is_light, THEMES.values())) >= 2


def test_a_theme_of_ones_own():
    config = (
        'theme = "mine"\nstack = ["session"]\n[themes.mine]\nbase = "light"\naccent = "#102030"'
    )
    assert preview(config).draw().text.startswith("\x1b[48;2;16;32;48m")
