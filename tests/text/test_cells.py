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


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[32mhello\x1b[0m",
        "\x9b1;32mhello\x9b0m",
        "\x1b]0;title\x07hel\x1b[2Klo",
        "\x1b]8;;https://example.com\x1b\\hello\x1b]8;;\x1b\\",
        "\x1b(Bhello\x1b[3",
    ],
)
def test_an_escape_is_removed_whole_and_takes_no_room(text):
    assert cells.clean(text) == cells.clip(text, 5) == "hello"
