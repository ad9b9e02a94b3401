"""The options that components share, icons, and styles of one's own."""

import re

import pytest
import wcwidth

from slotline import components
from slotline.components.base import BASIC
from slotline.config.keys import SHARED_OPTIONS, STYLE, THEME
from slotline.looks.icons import icon_choices, icon_of
from tests.drawing import preview, value
from tests.support import ROOT, git, our_folder, payload, plain, write

FULL = payload("claude-built-full")


def drawn(line, config="", session=None, columns=120, depth="truecolor", style="plain"):
    text = f'style = "{style}"\nstack = ["me:x"]\nlines."me:x" = {line}\n{config}'
    shown = preview(text, session, columns, depth=depth)
    assert shown.config.problems == []
    return shown.draw().text


def words(*arguments, **keywords):
    return "".join(plain(drawn(*arguments, **keywords)))


def test_a_well_known_prompt_can_be_built_exactly():
    config = """
        styles.mine = { base = "plain", divider = " │ ", hairline = " " }
        [components]
        model = { prefix = "[", suffix = "]", aliases = { "Opus 5.6" = "Opus" } }
        "git/branch" = { prefix = "git:(", suffix = ")" }
    """
    line = '[["model"], ["dir", "git/branch", "git/dirty"]]'
    session = payload()
    folder = value("dir", session)
    assert words(line, config, session, style="mine") == f"[Opus] │ {folder}"
    git("init", "-b", "main")
    assert words(line, config, session, style="mine") == f"[Opus] │ {folder} git:(main)"
    write("new", "")
    git("add", "new")
    assert words(line, config, session, style="mine") == f"[Opus] │ {folder} git:(main*)"


def test_the_icon_is_first_and_the_label_goes_before_the_prefix():
    config = 'components."context/percent" = { icon = "@", prefix = "(", suffix = ")" }'
    assert words('["context/percent"]', config) == "@ ctx (13%)"
    assert words('["context/percent"]', config, columns=12) == "@ (13%)"


def test_looks_are_text_and_never_escapes():
    config = r'components.model = { icon = "\u001b[2J", prefix = "\n", suffix = "\u0007" }'
    assert drawn('["model"]', config, depth=None) == "\u2800Opus 5.6"


def test_join_binds_to_the_component_before_it_and_to_no_other():
    config = "components.version.join = true"
    assert words('["model", "version"]', config) == "Opus 5.6v2.1.358"
    assert words('[["model"], ["version"]]', config) == "Opus 5.6v2.1.358"
    assert words('["model", "git/branch", "version"]', config) == "Opus 5.6 · v2.1.358"


def test_max_width_cuts_the_value_alone():
    assert value("model", options='max_width = 5\nprefix = "["\nsuffix = "]"') == "[Opus…]"


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("show_above = 61", True),
        ("show_above = 62", False),
        ("show_below = 63", True),
        ("show_below = 62", False),
        ("show_above = 0\nshow_below = 50", False),
    ],
)
def test_a_component_shows_only_within_its_levels(options, shown):
    assert value("context/percent", FULL, options) == ("ctx 62%" if shown else None)


@pytest.mark.parametrize(
    ("name", "decimals", "shown"),
    [
        ("context/percent", 1, "ctx 62.0%"),
        ("context/left", 1, "38.0% left"),
        ("context/size", 2, "window 400.00k"),
        ("session/cost", 0, "$5"),
        ("session/cost", 1, "$4.9"),
    ],
)
def test_decimals(name, decimals, shown):
    assert value(name, FULL, f"decimals = {decimals}") == shown


@pytest.mark.parametrize(
    ("colour", "codes"),
    [
        ('"#f80"', ("38;2;255;136;0", "38;5;208", "93")),
        ('"#89B4FA"', ("38;2;137;180;250", "38;5;111", "94")),
        ("160", ("38;5;160", "38;5;160", "31")),
        ('"magenta"', ("35", "35", "35")),
        ('"Bright Red"', ("91", "91", "91")),
        ('"good"', ("38;2;143;206;127", "38;5;114", "32")),
    ],
)
def test_a_colour_degrades_with_the_terminal(colour, codes):
    config = f"components.model.color = {colour}"
    rows = [drawn('["model"]', config, depth=depth) for depth in ("truecolor", "256", "16", None)]
    assert rows == [*(f"\x1b[{code}mOpus 5.6\x1b[0m" for code in codes), "Opus 5.6"]


def test_what_is_around_a_value_can_have_a_colour_of_its_own():
    config = (
        'components.model = { color = "red", label_color = "blue", prefix = "[", suffix = "]" }'
    )
    assert drawn('["model"]', config, depth="16") == "\x1b[34m[\x1b[31mOpus 5.6\x1b[34m]\x1b[0m"


def test_a_separator_and_a_label_go_with_the_components_that_a_narrow_pane_drops():
    line = '["model", "separator", "me:on", "version", "separator", "context/percent"]'
    config = 'components."me:on" = { text = "on", only_with = "version", priority = 99 }'
    assert words(line, config) == "Opus 5.6 | on · v2.1.358 | ctx 13%"
    assert words(line, config, columns=26) == "Opus 5.6 | ctx 13%"
    assert words(line, config, columns=9) == "13%"
    assert words('["separator", "me:on"]', config) == ""


def test_only_with_takes_a_name_in_any_case_and_points_at_one_that_is_unknown():
    config = 'components.model.only_with = "{}"'
    assert words('["model", "version"]', config.format("Version")) == "Opus 5.6 · v2.1.358"
    [problem] = preview(config.format("verison")).config.problems
    assert "only_with" in problem and '"version"' in problem


def test_tight_takes_the_padding_only_from_between_two_components_that_are_shown():
    config = """[components]
        model = { pad_right = 1, tight = true }
        agent = { pad_right = 1, tight = true }
        version = { pad_left = 2, join = true }
    """
    assert words('["model", "version"]', config) == "Opus 5.6v2.1.358"
    assert words('["agent", "version"]', config) == "  v2.1.358"


def test_bold_and_a_background_end_with_their_component():
    config = 'components.model = { bold = true, color = "red", background = "blue" }'
    row = drawn('["model", "version"]', config, depth="16")
    assert row.startswith("\x1b[44m\x1b[1m\x1b[31mOpus 5.6\x1b[0m\x1b[90m · ")


def test_arrows_take_the_colour_of_a_components_background():
    config = 'components.model.background = "red"\ncomponents.version.background = "green"'
    row = drawn('["model", "version"]', config, depth="16", style="powerline")
    assert "\x1b[42m\x1b[31m\ue0b0" in row and row.endswith("\x1b[49m\x1b[32m\ue0b0\x1b[0m")


def test_a_passed_threshold_shows_through_a_components_colour():
    config = 'components."context/percent" = { color = "blue", critical = 60, warn = 50 }'
    assert drawn('["context/percent"]', config, FULL, depth="16") == "\x1b[31mctx 62%\x1b[0m"


def test_icons_stay_or_go_together():
    line, icons = '["model", "context/percent", "session/cost"]', "◆◔¤"
    rows = [words(line, 'icons = "unicode"', FULL, columns) for columns in range(44, 8, -1)]
    counts = [sum(icon in row for icon in icons) for row in rows]
    assert counts == sorted(counts, reverse=True) and set(counts) == {0, 3}
    assert rows[0] == "◆ Opus 5.6 · ◔ ctx 62% · ¤ $4.87"
    assert "$4.87" in rows[counts.index(0)]  # They go before any value does.


def test_an_icon_follows_use_and_can_be_taken_away():
    config = 'icons = "nerd"\ncomponents.model.icon = ""\ncomponents."me:m".use = "model"'
    assert words('["model", "me:m"]', config) == "Opus 5.6 · \uf4bc Opus 5.6"


def test_every_built_in_has_an_icon_unless_it_is_a_mark_or_the_persons_text():
    marks = {"git/dirty", "git/ahead-behind", "git/added", "git/removed", "git/marks"}
    marks |= {"text", "command", "separator"}
    for icons in ("unicode", "nerd"):
        assert {name for name in components.every() if not icon_of(name, icons)} == marks
        assert {wcwidth.wcswidth(glyph) for glyph in icon_choices(icons)} == {1}


def test_a_long_name_is_cut_only_as_far_as_needed():
    branch = "feature/" + "a-long-name-" * 4 + "the-end"
    git("init", "-b", branch)
    config = 'components."git/branch" = { prefix = "(", suffix = ")" }'
    for columns in (40, 60):
        row = words('["model", "git/branch"]', config, columns=columns)
        assert len(row) == columns - 4 and row.endswith("…)") and "(a-long-name" in row
    assert words('["model", "git/branch"]', columns=72) == f"Opus 5.6 · {branch[8:]}"


def test_capsules_stand_apart():
    row = words('[["model"], ["version"]]', style="capsules")
    assert row == "\ue0b6 Opus 5.6 \ue0b4 \ue0b6 v2.1.358 \ue0b4"


def test_an_arrow_given_once_is_turned_round_on_the_right():
    line = '{ left = [["model"], ["version"]], right = [["model"], ["version"]] }'
    row = words(line, 'styles.mine = { base = "plain", divider = " » " }', style="mine")
    assert row.split() == ["Opus", "5.6", "»", "v2.1.358", "Opus", "5.6", "«", "v2.1.358"]


def test_ambiguous_glyphs_can_count_double():
    line = '{ left = [["model"], ["context/bar"]], right = ["version"] }'
    row = words(line, "ambiguous_width = 2", style="powerline")
    assert wcwidth.wcswidth(row, ambiguous_width=2) == 116 > wcwidth.wcswidth(row)


PRINTS = r"printf '\\033[0;1;38;2;255;0;0m87\\033[0m%% full'"


@pytest.mark.parametrize(("depth", "red"), [("truecolor", "38;2;255;0;0"), ("16", "91")])
def test_a_command_keeps_its_colours_if_asked(depth, red):
    config = f'[components."me:c"]\ncommand = "{PRINTS}"\nlabel = "disk"\n'
    assert f"\x1b[{red}m" not in drawn('["me:c"]', config, depth=depth)
    config += "keep_colors = true"
    row = drawn('["me:c"]', config, depth=depth)
    assert f"disk \x1b[39m\x1b[1m\x1b[{red}m87\x1b[0m\x1b[39m% full" in row
    assert drawn('["me:c"]', config, depth=None) == "disk 87% full"


@pytest.mark.parametrize(
    ("levels", "code"),
    [("", 39), ("warn = 80", 33), ("critical = 87", 31), ("warn = 90\ncritical = 50", 33)],
)
def test_a_commands_first_number_is_its_level(levels, code):
    config = f'[components."me:c"]\ncommand = "{PRINTS}"\n{levels}'
    assert drawn('["me:c"]', config, depth="16") == f"\x1b[{code}m87% full\x1b[0m"


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('components.model.color = "magneta"', 'did you mean "magenta"'),
        ("components.model.background = 256", "0 to 255"),
        ('components.model.color = "#12345"', "#rrggbb"),
        ("components.model.show_over = 5", 'unknown key "show_over"'),
        ('components."session/cost".decimals = 99', "at most 6"),
        ('icons = "emoji"', "nerd, none, unicode"),
        ("ambiguous_width = 3", "1, 2"),
        ("styles.mine.divider = 4", "pair of texts"),
        ('themes.mine.grounds = "#fff"', "must be an array"),
    ],
)
def test_a_wrong_look_is_named_and_the_rest_is_drawn(config, cause):
    shown = preview(f'stack = ["session"]\n{config}')
    (problem,) = shown.config.problems
    assert cause in problem and "Opus 5.6" in shown.draw().text


def test_the_docs_describe_every_shared_option_and_every_key_of_a_style():
    page = (ROOT / "docs/looks.md").read_text(encoding="utf-8")
    tables = (STYLE, THEME, SHARED_OPTIONS)
    described = [(name, key.help) for table in tables for name, key in table.items()]
    assert re.findall(r"(?m)^\| `(\w+)` \| (.*?) \|", page) == described


def test_the_docs_first_example_draws_what_they_say():
    git("init", "-qb", "main")
    git("add", write("file", ""))
    page = (ROOT / "docs/looks.md").read_text(encoding="utf-8")
    said, config = re.search(r"(?s)draws `(.*?)`:\s+```toml(.*?)```", page).groups()
    shown = preview(config)
    assert plain(shown.draw().text) == [said]


def test_only_with_can_name_a_component_that_has_a_companion_of_its_own():
    config = """[components]
        "me:a" = { text = "a", only_with = "me:b" }
        "me:b" = { text = "b", only_with = "%s" }
    """
    line = '["me:a", "me:b", "version"]'
    assert words(line, config % "version") == "a · b · v2.1.358"
    assert words(line, config % "agent") == words(line, config % "me:a") == "v2.1.358"


@pytest.mark.parametrize("style", ["plain", "block"])
def test_the_dirty_mark_inside_a_branchs_suffix_is_on_its_background(style):
    git("init", "-b", "main")
    write("new", "")
    git("add", "new")
    config = 'components."git/branch" = { prefix = "(", suffix = ")", background = "#123456" }'
    row = drawn('["git/branch", "git/dirty"]', config, style=style)
    assert "(main*)" in "".join(plain(row))
    assert set(re.findall(r"\x1b\[(4[0-9;]*)m", row.partition(")")[0])) == {"48;2;18;52;86"}


def test_a_plugins_own_option_keeps_its_meaning_whatever_shared_name_it_has():
    own = [name for name in SHARED_OPTIONS if name not in BASIC]
    defaults = ", ".join(f"{name}='no'" for name in own)
    write(
        our_folder("config") / "plugins/acme.py",
        "from slotline.sdk import component\n"
        "@component('acme:all')\n"
        f"def every(ctx, *, {defaults}): return {' + '.join(own)}\n",
    )
    chosen = "".join(f'{name} = "x"\n' for name in own)
    assert words('["acme:all"]', f'[components."acme:all"]\n{chosen}') == "x" * len(own)


@pytest.mark.parametrize(("option", "lacks"), [("show_above", "level"), ("decimals", "figure")])
def test_a_shared_option_that_a_component_cannot_take_says_why(option, lacks):
    [problem] = preview(f"components.effort.{option} = 1").config.problems
    assert f"effort has no {lacks}" in problem
