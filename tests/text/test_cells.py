"""Measuring and cutting text."""

import pytest
import wcwidth

from slotline.text import cells


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("测试项目", 8),
        ("🎉", 2),
        ("e\u0301", 1),
        ("👩\u200d👩\u200d👧", 2),
        ("🇯🇵", 2),
        ("❤\ufe0f", 2),
        ("👍🏽", 2),
    ],
)
def test_text_is_measured_in_cells_and_cut_between_glyphs(text, width):
    assert cells.width(text) == width
    assert cells.clip(f"{text}{text}ab", width + 1) == f"{text}…"


def test_no_character_is_counted_narrower_than_wcwidth_has_it():
    characters = (chr(code) for code in range(0xA0, 0x20000))
    narrower = [one for one in characters if cells.width(f"a{one}") <= wcwidth.wcwidth(one)]
    assert narrower == []
