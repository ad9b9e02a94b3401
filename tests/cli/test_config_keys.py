"""`config get`, `set`, `unset` and `check`, and `components NAME`."""

import json
import re
import tomllib

import pytest

from slotline.config.edits import presets
from tests.support import (
    config_file,
    configure,
    ok,
    our_folder,
    plain,
    slot_value,
    slotline,
)


def saved():
    return tomllib.loads(config_file().read_text())


@pytest.mark.parametrize(
    ("key", "typed", "toml"),
    [
        ("theme", "nord", 'theme = "nord"'),
        ("Icons", "NERD", 'icons = "nerd"'),
        ("colors", "256", 'colors = "256"'),
        ("ambiguous_width", "2", "ambiguous_width = 2"),
        ("top", "git", 'top = "git"'),
        ("top", "False", "top = false"),
        ("stack", "git, session", 'stack = ["git", "session"]'),
        ("stack", '[{ line = "git", hidden = true }]', 'stack = [{line = "git", hidden = true}]'),
        ("options.padding", "2", "options.padding = 2"),
        ("harness.claude-code.theme", "nord", 'harness.claude.theme = "nord"'),
        ('project.".".theme', "nord", 'project."~/project".theme = "nord"'),
        ('components."git/branch".bold', "TRUE", 'components."git/branch".bold = true'),
        ("components.git/branch.prefix", "[", 'components."git/branch".prefix = "["'),
        ("components.model.label", "true", 'components.model.label = "true"'),
        ("components.model.color", "#fa0", 'components.model.color = "#fa0"'),
        ("components.context/bar.warn", "62.5", 'components."context/bar".warn = 62.5'),
        ('components.model.aliases."o.5"', "O", 'components.model.aliases."o.5" = "O"'),
        ("components.me:x.command", '"a b" $c', 'components."me:x".command = \'"a b" $c\''),
        ("lines.me:x", '[["dir"], ["vim"]]', 'lines."me:x" = [["dir"], ["vim"]]'),
        ("styles.mine.divider", " [ ", 'styles.mine.divider = " [ "'),
        ("styles.mine.cap", '["(", ")"]', 'styles.mine.cap = ["(", ")"]'),
        ("themes.mine.grounds", "#111 #222", 'themes.mine.grounds = ["#111", "#222"]'),
    ],
)
def test_a_value_is_read_by_its_key_s_type_and_unset_leaves_nothing(key, typed, toml):
    configure("# mine\n")
    ok("config", "set", key, typed)
    assert saved() == tomllib.loads(toml)
    ok("config", "set", key, ok("config", "get", key).removesuffix("\n"))
    assert saved() == tomllib.loads(toml)
    ok("config", "unset", key)
    assert config_file().read_text().strip() == "# mine"


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("them", "nord", 'did you mean "theme"'),
        ("theme", "nrod", 'did you mean "nord"'),
        ("padding", "1", 'did you mean "options.padding"'),
        ("model.bold", "true", 'did you mean "components.model"'),
        ("components.branch.bold", "true", 'did you mean "git/branch"'),
        ("components.model.colour", "red", 'did you mean "color"'),
        ("components.model.color", "gren", 'did you mean "green"'),
        ("components.model.bold", "very", "true or false"),
        ("components.model.dim", "very", "true or false"),
        ("components.context/bar.warn", "70%", "a number"),
        ("harness.claud.theme", "nord", 'did you mean "claude"'),
        ("lines.sesion.style", "plain", 'did you mean "session"'),
        ("stack", "session gti", 'did you mean "git"'),
        ("stack", "[session]", "is not TOML"),
        ("options.padding", "1\ntheme = 'nord'", "a whole number"),
        ("project./nowhere.theme", "nord", "not a folder"),
        ("theme.dark", "x", "is no table"),
        ("a..b", "x", "is no key"),
        ('"\\q"', "x", "is no key"),
        ("version", "2", "version"),
        ("components.model.label", "\udcff", "UTF-8"),
    ],
)
def test_a_wrong_key_or_value_is_refused_with_the_nearest_right_one(key, value, said):
    configure(text := '[components.model]\ndim = "wrong already"\n')
    run = slotline("config", "set", key, value)
    assert run.status == 1 and said in run.err and config_file().read_text() == text


@pytest.mark.parametrize(
    ("key", "printed"),
    [
        ("icons", "none"),
        ("harness.droid.theme", "nord"),
        ("components.context/percent.critical", "90"),
        ("lines.machine.right", '["clock"]'),
        ("themes.nord.accent", "#88c0d0"),
        ("width", ""),
    ],
)
def test_a_key_that_is_not_set_gives_what_holds_instead(key, printed):
    configure('theme = "nord"\n')
    run = slotline("config", "get", key)
    assert (run.status, run.out.strip()) == (0, printed) and "not set" in run.err


def test_a_mistaken_key_can_be_read_and_removed():
    configure('[components.Model]\ncolr = "red"\n')
    assert json.loads(ok("config", "get", "components.model.colr", "--json")) == "red"
    ok("config", "unset", "components.model.colr")
    assert saved() == {}


def test_one_key_of_a_built_in_or_a_bare_line_leaves_the_rest_as_it_was():
    configure('stack = ["todos"]\n[lines]\n"me:a" = ["dir"]\n')
    ok("config", "set", "themes.nord.good", "#010203")
    ok("config", "set", "lines.me:a.right", "clock")
    ok("config", "set", "lines.todos.right", "clock")
    assert saved()["themes"] == {"nord": {"base": "nord", "good": "#010203"}}
    assert saved()["stack"] == ["me:todos"]
    assert saved()["lines"]["me:a"] == {"left": ["dir"], "right": ["clock"]}
    assert saved()["lines"]["me:todos"]["left"] == ["activity/todo"]


def test_a_change_reaches_the_slots_and_the_history():
    ok("on", "claude")
    ok("config", "set", "options.padding", "3")
    assert slot_value()["padding"] == 3
    assert "slotline config set options.padding 3" in ok("config", "history")
    ok("config", "restore")
    assert "options" not in saved()


OVERRULING = """
stack = [{ line = "me:a", style = "plain" }]
lines."me:a" = [{ use = "model", bold = true }, "context/bar", "me:d"]
components."me:d".use = "dir"
harness.droid.options.padding = 1
project."~/project".theme = "ember"
"""


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("components.model.bold", "false", "use `--line me:a`"),
        ("components.dir.bold", "true", "use `--line me:a`"),
        ("components.context/percent.warn", "60", "not in the bar here, which has context/bar"),
        ("components.context/bar.warn", "95", "below critical, which is 90"),
        ("components.context/bar.warn", "85", None),
        ("theme", "nord", "the project ~/project has its own theme"),
        ("harness.claude.theme", "nord", "the project ~/project has its own theme"),
        ("options.padding", "2", "their own (--harness): droid"),
        ("style", "block", "With a style of their own (--line): me:a"),
        ("lines.me:a.style", "block", "the stack gives me:a a style"),
        ("lines.me:b", '["dir"]', "me:b is not on here"),
        ("themes.mine.good", "#123", "not in use"),
        ("styles.mine.gap", " ", "not in use"),
        ("components.model.dim", "true", None),
        ("options.max_lines", "2", None),
        ("themes.ember.good", "#123", None),
        ('project."~/project".theme', "nord", None),
    ],
)
def test_a_change_that_will_not_be_seen_says_why(key, value, said):
    configure(OVERRULING)
    _, *remarks = ok("config", "set", key, value).splitlines()
    assert [said in one for one in remarks] == [True] if said else remarks == []


def test_an_option_in_place_is_read_set_and_unset_with_its_line():
    ok("preset", "hud")
    prefix = ("components.git/branch.prefix", "--line", "hud")
    assert ok("config", "get", *prefix) == " on \n"
    ok("config", "set", *prefix, "@")
    assert '"@"' in ok("config", "get", "lines.hud.left")
    ok("config", "unset", *prefix)
    assert ok("config", "get", *prefix) == "\n" and "components" not in saved()


@pytest.mark.parametrize("preset", [None, *presets.every()])
def test_any_bar_can_have_the_branch_first_and_an_earlier_warning(preset):
    if preset:
        ok("preset", preset)
    line = preset or "session"
    context = re.search("context/(percent|bar)", ok("config", "get", f"lines.{line}"))
    ok("lines", "insert", line, "git/branch", "--first")
    first = json.dumps(json.loads(ok("config", "get", f"lines.{line}.left", "--json"))[0])
    assert first.index("git/branch") < first.index("git/dirty") and "dir" not in first.split('"')
    before = ok("preview")
    said = ok(
        "config", "set", f"components.{context[0] if context else 'context/percent'}.warn", "0.001"
    )
    assert len(said.splitlines()) == 1 and ok("preview") != before


@pytest.mark.parametrize(
    ("arguments", "added"),
    [
        (["config", "set", "components.model.prefix", "NEW"], "NEW"),
        (["lines", "insert", "session", '{ text = "NEW" }'], "NEW"),
        (["lines", "insert", "session", '{ command = "touch ~/ran" }'], "$(touch ~/ran)"),
        (["lines", "on", "agent"], "Claude Code"),
        (["preset", "classic"], " │ "),
        (["preset", "classic", "--profile", "~"], " │ "),
        (["config", "set", "harness.grok.stack", "agent"], "Grok"),
    ],
)
def test_a_dry_run_shows_the_diff_and_the_bar_and_does_nothing(arguments, added, home):
    diff, _, drawn = "\n".join(plain(ok(*arguments, "--dry-run"))).rpartition("\n\n")
    assert "+++ ~/" in diff and added in drawn
    assert not (config_file().exists() or our_folder("state").exists() or (home / "ran").exists())


def test_check_gives_every_mistake_with_its_line():
    assert "no mistake" in ok("config", "check") and ok("config", "check", "--json") == "[]\n"
    configure('\ntheme = "nrod"\n[components.model]\nbold = 1\n')
    run = slotline("config", "check")
    assert run.status == 1 and "line 2: theme" in run.out and "line 4: components" in run.out
    found = json.loads(slotline("config", "check", "--json").out)
    assert [(one["line"], one["key"]) for one in found] == [
        (2, ["theme"]),
        (4, ["components", "model", "bold"]),
    ]


@pytest.mark.parametrize("third", [b"theme = ", b'theme = "\xff"', b"a = 1\rb = 2", b"width = 2"])
def test_check_gives_the_line_of_a_text_that_cannot_be_read(third):
    configure(b"width = 1\n\n" + third)
    run = slotline("config", "check", "--json")
    assert run.status == 1 and [one["line"] for one in json.loads(run.out)] == [3]


def test_one_component_is_described_with_each_option():
    configure('[components."context/percent"]\nwarn = 55\n')
    said = ok("components", "Context/Percent")
    assert "How full the context window is" in said and "claude" in said
    row = next(one for one in said.splitlines() if one.startswith("warn"))
    assert row.split()[:4] == ["warn", "number", "70", "55"] and "warning colour" in row
    assert json.loads(ok("components", "context/percent", "--json"))["options"]["warn"] == 55
    assert 'did you mean "git/branch"' in slotline("components", "branch").err
