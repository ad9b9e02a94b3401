"""Whatever the config's looks are, no row is wider than the harness can draw."""

import re

import tomlkit
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st

from slotline.config.keys import SHARED_OPTIONS, STYLE
from slotline.looks.icons import ICON_SETS
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from tests.drawing import preview
from tests.support import ESCAPES, payload

LEVELLED = ["context/bar", "context/percent", "limits/weekly"]
OTHERS = ["model", "dir", "session/name", "session/lines", "effort", "separator"]
# Narrow, wide, joined, ambiguous and private-use glyphs.
GLYPHS = [*"a[ 测🎉│●→\ue0b0\uf418", "e\u0301", "👩\u200d👩\u200d👧", "❤\ufe0f"]

texts = st.lists(st.sampled_from(GLYPHS), max_size=3).map("".join)
hues = st.sampled_from(["magenta", "bright-white", "208", "#f80", "#123456"])
BY_KIND = {"switch": st.booleans(), "whole": st.integers(0, 6), "colour": hues | st.just("accent")}
BY_KIND |= dict.fromkeys(("text", "icon", "glyphs"), texts)
options = {
    name: BY_KIND[one.kind]
    for name, one in SHARED_OPTIONS.items()
    if one.taken_by == "all" and name != "only_with"
}
levels = dict.fromkeys(("show_above", "show_below", "warn"), st.integers(0, 100))
tables = st.one_of(
    st.fixed_dictionaries({"use": st.sampled_from(OTHERS)}, optional=options),
    st.fixed_dictionaries(
        {"use": st.sampled_from(LEVELLED)},
        optional=options | levels | {"decimals": BY_KIND["whole"]},
    ),
)
NAMES = [f"me:{number}" for number in range(5)]
side = st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3), max_size=3)
line = st.fixed_dictionaries({"left": side, "middle": side, "right": side})
style = st.fixed_dictionaries(
    {"base": st.sampled_from([*STYLES])},
    optional={name: BY_KIND[key.kind] for name, key in STYLE.items() if name != "base"},
)
theme = st.fixed_dictionaries(
    {"base": st.sampled_from([*THEMES])},
    optional=dict.fromkeys(("grounds", "inks"), st.lists(hues, max_size=3)),
)
configs = st.fixed_dictionaries(
    {
        "stack": st.just(["me:x"]),
        "style": st.just("mine"),
        "theme": st.just("mine"),
        "icons": st.sampled_from([*ICON_SETS]),
        "ambiguous_width": st.sampled_from([1, 2]),
        "lines": st.fixed_dictionaries({"me:x": line}),
        "styles": st.fixed_dictionaries({"mine": style}),
        "themes": st.fixed_dictionaries({"mine": theme}),
        "components": st.fixed_dictionaries(dict.fromkeys(NAMES, tables)),
    }
)
# The colour codes that a terminal of each depth does not know.
BEYOND = {
    "truecolor": "(?!)",
    "256": r"[34]8;2;\d+;\d+;\d+m",
    "16": r"[\[;][34]8;",
    None: r"\x1b\[",
}


@settings(max_examples=150)
@given(configs, st.integers(24, 160), st.sampled_from([*BEYOND]))
def test_a_row_with_any_looks_fits_and_keeps_to_the_terminals_colours(config, columns, depth):
    shown = preview(tomlkit.dumps(config), payload("claude-built-full"), columns, depth=depth)
    assert shown.config.problems == []
    bar = shown.draw()
    assert bar.errors == {}
    for row in bar.rows:
        text = ESCAPES.sub("", row.text)
        assert "\x1b" not in text
        cells = wcwidth.wcswidth(text, ambiguous_width=config["ambiguous_width"])
        assert 0 <= cells <= shown.viewport.width, text
        assert re.findall(r"\x1b\[[\d;]*m", row.text)[-1:] in ([], ["\x1b[0m"])
        assert not re.search(BEYOND[depth], row.text)
