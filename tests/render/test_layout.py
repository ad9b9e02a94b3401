"""Styles, grounds, themes and width."""

import json
import re

import pytest
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from slotline.components.base import TONES, Segment
from slotline.looks.colours import grounds_by_depth, rgb
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from slotline.render.output.ansi import encode
from slotline.render.row.items import Item
from slotline.render.row.layout import Layout
from slotline.render.rows import Row
from slotline.text import ansi, cells
from tests.drawing import preview
from tests.support import ESCAPES, git, payload, plain, write

FULL_LINE = """
stack = ["me:x"]
[lines."me:x"]
left = [["model"], ["dir", "effort"], ["session/lines"]]
middle = ["session/name"]
right = [["limits/five-hour"], ["session/cost", "session/duration"], ["context/percent"]]
"""
GROUNDS = grounds_by_depth(THEMES["default"])["truecolor"]


class Text(SingleFileSnapshotExtension):
    file_extension = "ansi"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("style", STYLES)
def test_style(style, snapshot):
    config, session = f'style = "{style}"\n{FULL_LINE}', payload("claude-built-full")
    rows = [
        preview(config, session, columns, depth=depth).draw().text
        for depth in ("truecolor", "256", "16", None)
        for columns in (140, 60)
    ]
    assert [cells.width(row) for row in plain("\n".join(rows))] == [136, 56] * 4
    assert "\x1b" not in rows[-1]
    assert "\n".join(rows) + "\n" == snapshot(extension_class=Text)


def test_each_style_has_a_look_of_its_own():
    session = payload("claude-built-full")
    looks = {
        plain(preview(f'style = "{style}"\n{FULL_LINE}', session).draw().text)[0]
        for style in STYLES
    }
    assert len(looks) == len(STYLES)


def row_of(width, left=(), middle=(), right=(), style="powerline", grounds=GROUNDS):
    sides = [
        [[Item(Segment(text), 50) for text in section] for section in side]
        for side in (left, middle, right)
    ]
    return Layout(sides, vars(STYLES[style]), grounds).draw(width)


def test_grounds_step_inward_from_both_edges():
    spans = row_of(60, left=["A", "B", "C"], right=["D", "E", "F"])
    fills = [ground["fill"] for ground in GROUNDS]
    found = [fills.index(dict(style)["ground"]) for text, _, style, *_ in spans if text.isalpha()]
    assert found == [0, 1, 6, 6, 1, 0]
    assert plain(encode(row_of(None, left=["AB", "C"]))) == [" A \ue0b1 B \ue0b0 C"]
    assert plain(encode(row_of(12, left=["A"], right=["B"]))) == [" A \ue0b0    \ue0b2 B "]


@pytest.mark.parametrize(("percent", "colour"), [(13, "accent"), (75, "warning"), (95, "critical")])
def test_on_the_accent_a_threshold_changes_the_ground(percent, colour):
    config = 'stack = ["me:x"]\nlines."me:x" = ["context/percent"]'
    row = preview(config, {"context_window": {"used_percentage": percent}}).draw().text
    assert row.startswith("\x1b[48;2;{};{};{}m".format(*rgb(getattr(THEMES["default"], colour))))


def test_the_middle_is_centred_and_nothing_is_stretched_without_a_width():
    rows = [encode(row_of(width, ["A"], ["M"], ["Z"], "plain", [])) for width in (11, None)]
    assert rows == ["A    M    Z", "A   M   Z"]
    # A harness would trim leading spaces, and the right side would jump to the left.
    assert encode(row_of(5, right=["Z"], style="plain", grounds=[])).strip() == "\u2800   Z"


@pytest.mark.parametrize("harness", ["claude", "kimi-code"])  # Kimi's one row is shared.
def test_a_span_says_where_its_item_stands_in_the_config(harness):
    config = """
        stack = ["me:x", "original"]
        [lines."me:x"]
        left = [["no-such", "jj", { text = "a", prefix = "<" }], [{ text = "b", join = true }]]
        right = [{ text = "c" }]
    """
    rows = preview(config, {}, harness=harness).draw(b"\x1b[31mold").rows
    spans = [span for row in rows for span in row.spans]
    assert [(text, position) for text, *_, position in spans if position] == [
        ("<a", ("me:x", "left", 0, 2)),
        ("b", ("me:x", "left", 1, 0)),
        ("c", ("me:x", "right", 0, 0)),
    ]
    assert spans[-1] == ("old", 3, (("colour", 1),), None, None)


def test_placement_beats_line_beats_default():
    config = """
        style = "plain"
        stack = ["me:a", "me:b", { line = "me:c", style = "rounded" }]
        [lines]
        "me:a" = ["model"]
        "me:b" = { left = ["model"], style = "block" }
        "me:c" = { left = ["model"], style = "block" }
    """
    assert plain(preview(config).draw().text) == [
        "Opus 5.6",
        " Opus 5.6 ",
        "\ue0b6 Opus 5.6 \ue0b4",
    ]


CLUSTERS = [
    *"ab9 -测ｗ한🎉",
    "e\u0301",
    "👩\u200d👩\u200d👧",
    "🇯🇵",
    "❤\ufe0f",
    "👍🏽",
    "1\ufe0f\u20e3",
    "का",
    "\u1112\u1161\u11ab",
]
words = st.lists(st.sampled_from(CLUSTERS), min_size=1, max_size=14).map(
    lambda parts: f"x{''.join(parts)}x"
)
segments = st.builds(
    Segment,
    words,
    st.sampled_from(TONES),
    short=words.filter(lambda word: len(word) < 12),
    link=st.sampled_from([None, "https://example.com/a"]),
)
items = st.builds(Item, segments, st.integers(0, 100))
sides = st.lists(st.lists(st.lists(items, max_size=3), max_size=4), min_size=3, max_size=3)
DIVIDERS = "\ue0b1\ue0b3\ue0b5\ue0b7│┃|·"


def assert_whole(row, width):
    """It fits, and no escape, link, colour or cluster is left open."""
    text = ESCAPES.sub("", row)
    assert "\x1b" not in text and "\x07" not in text
    assert wcwidth.wcswidth(text) <= width
    whole = {*CLUSTERS, *DIVIDERS, *"x…\u2800\ue0b0\ue0b2\ue0b4\ue0b6"}
    assert set(wcwidth.iter_graphemes(text)) <= whole
    assert re.findall(r"\x1b\]8;;([^\x07]*)", row)[-1:] in ([], [""])
    assert re.findall(r"\x1b\[[\d;]*m", row)[-1:] in ([], ["\x1b[0m"])
    return text


@settings(max_examples=300)
@given(
    sides,
    st.integers(20, 300),
    st.sampled_from(list(STYLES)),
    st.sampled_from([GROUNDS, []]),
    st.sampled_from([None, 1024]),
)
def test_any_row_fits_any_width(sides, width, style, grounds, most_characters):
    bar_row = Row("", False, Layout(sides, vars(STYLES[style]), grounds))
    bar_row.fit(width, most_characters)
    row = bar_row.text
    text = assert_whole(row, width)
    assert sum(span[1] for span in bar_row.spans) == cells.width(text)
    assert len(row) <= (most_characters or len(row))
    # Every item begins and ends with an x, so that is what a divider must have on both sides.
    assert not re.search(rf"(?<![x…] )[{DIVIDERS}]|[{DIVIDERS}](?! x)", text)
    assert bool(text) == any(section for side in sides for section in side)


pieces = st.sampled_from(
    [
        *CLUSTERS,
        "\x1b[38;2;1;2;3m",
        "\x1b[0m",
        "\x1b]8;;https://a\x07",
        "\x1b]8;;https://b\x1b\\",
        "\x1b]8;;\x07",
        "\x1b[2K",
        "\x1b]0;title\x07",
        "\x1bc",
    ]
)


@settings(max_examples=300)
@given(st.lists(pieces, max_size=40).map("".join), st.integers(1, 40), st.sampled_from([None, 60]))
def test_an_originals_row_is_cut_between_escapes(text, width, most_characters):
    for row in ansi.rows(text.encode()):
        clipped = ansi.clip(row, width, most_characters)
        assert_whole(clipped, width)
        assert len(clipped) <= (most_characters or len(clipped))


def test_components_shorten_then_go_by_priority():
    config, session = f'style = "plain"\n{FULL_LINE}', payload("claude-built-full")
    rows = [
        " ".join(plain(preview(config, session, columns).draw().text)[0].split())
        for columns in (100, 90, 44, 20, 8)
    ]
    assert rows == [
        "Opus 5.6 | fix-login · xhigh | +214 -57 fix the login redire… "
        "5h 71% | $4.87 · 45m | ctx 62%",
        "Opus 5.6 | fix-login · effort xhigh | +214 -57 5h 71% | $4.87 · 45m | ctx 62%",
        "Opus 5.6 | fix-login 5h 71% | ctx 62%",
        "Opus 5.6 62%",
        "62%",
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "model", ["Opus 5.6", "vendor/a-very-long-model-name-with-a-date-20261201 (1M)"]
)
def test_at_40_columns_the_session_line_has_the_model_and_the_context(style, model):
    git("init", "-b", "feature/a-rather-long-branch-name")
    write("dirty", "")
    session = payload(model={"display_name": model})
    (row,) = plain(preview(f'style = "{style}"\nstack = ["session"]', session, 40).draw().text)
    assert model.rpartition("/")[2][:8] in row and "13%" in row and cells.width(row) <= 36


def test_a_payloads_text_cannot_carry_an_escape():
    session = json.loads(
        json.dumps(payload(model={"display_name": "a\x1b]0;x\x07\x9b\u202e\ud83d\nb"}))
    )
    assert preview('stack = ["session"]', session, depth=None).draw().text.startswith("a b ")
