"""Themes, and the contrast of their text."""

import re

import pytest
from rich.color import Color

from slotline.components.base import TONES
from slotline.looks.colours import contrast, grounds_by_depth, is_light, rgb
from slotline.looks.themes import THEMES
from tests.drawing import preview


def colour_of(colour, own=None):
    if isinstance(colour, int):
        return tuple(Color.from_ansi(colour).get_truecolor())
    return colour or rgb(own)


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("name", THEMES)
def test_text_can_be_read_on_every_ground(name, depth):
    theme = THEMES[name]
    for ground in grounds_by_depth(theme)[depth]:
        fill = colour_of(ground["fill"], theme.background)
        for tone in TONES:
            assert contrast(colour_of(ground[tone], theme.foreground), fill) >= 4.5
        if "as_text" in ground:
            assert contrast(colour_of(ground["as_text"]), rgb(theme.background)) >= 4.5
    assert len({ground["fill"] for ground in grounds_by_depth(theme)[depth][:4]}) == 4


def test_contrast_is_wcags():
    assert round(contrast(rgb("#767676"), rgb("#ffffff")), 2) == 4.54
    assert len(THEMES) >= 10 and sum(map(is_light, THEMES.values())) >= 2


def test_a_theme_of_ones_own():
    config = (
        'theme = "mine"\nstack = ["session"]\n[themes.mine]\nbase = "light"\naccent = "#102030"'
    )
    assert preview(config).draw().text.startswith("\x1b[48;2;16;32;48m")


HUED = """
theme = "mine"
stack = ["me:x"]
lines."me:x" = [["model"], ["version"], ["context/percent"]]
[themes.mine]
base = "catppuccin"
"""


def test_hues_go_to_the_sections_in_turn():
    config = HUED + 'grounds = ["#00f", "#00ff00"]'
    fills = re.findall(r"48;2;([\d;]+)m", preview(config).draw().text)
    assert fills == ["0;0;255", "0;255;0", "0;0;255"]
    assert re.findall(r"\[(4[0-7])m", preview(config, depth="16").draw().text) == ["44", "42", "44"]
    assert "\x1b[38;2;0;255;0mv2" in preview(f'style = "plain"{config}').draw().text


@pytest.mark.parametrize("hue", ["#89b4fa", THEMES["catppuccin"].critical])
def test_an_alarm_stands_out_among_hues_even_of_its_own_colour(hue):
    full = {"context_window": {"used_percentage": 95}, "model": {"id": "m"}}
    row = preview(HUED + f'grounds = ["{hue}"]', full).draw().text
    assert len(set(re.findall(r"48;2;([\d;]+)m", row))) == 2


def test_the_well_known_schemes_come_with_hues_dark_and_light():
    hued = [theme for theme in THEMES.values() if theme.grounds]
    assert len(hued) >= 6 and sum(map(is_light, hued)) >= 2
    for theme in hued:
        for depth in ("truecolor", "256"):
            fills = [ground["fill"] for ground in grounds_by_depth(theme)[depth][4:]]
            assert len(set(fills)) == len(fills)
