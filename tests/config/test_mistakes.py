"""What is understood however it is spelt, and how a real mistake is pointed at."""

import tomllib

import pytest

from slotline.config.file import ConfigFile
from tests.support import config_file, configure, ok, render, slotline

PROPER = """\
theme = "nord"
style = "rounded"
colors = "truecolor"
icons = "unicode"
stack = ["session"]
[harness.claude]
top = { line = "me:top", style = "plain" }
stack = ["git", "session"]
[lines]
"me:top" = ["model", "me:cost"]
[components.model]
label = "on"
[components."me:cost"]
use = "session/cost"
"""
CASUAL = """\
theme = "Nord"
style = "ROUNDED"
colors = "TrueColor"
icons = "Unicode"
stack = ["Session"]
[harness."Claude Code"]
top = { line = "Me:Top", style = "Plain" }
stack = ["Git", "SESSION"]
[lines]
"me:top" = ["MODEL", "ME:cost"]
[components.Model]
label = "on"
[components."me:cost"]
use = "Session/Cost"
"""


def test_names_in_the_config_are_understood_in_any_letter_case():
    configure(PROPER)
    expected = render()
    configure(CASUAL)
    assert render() == expected and "doctor" not in expected


def test_an_edit_goes_to_the_table_as_it_is_written():
    configure(CASUAL)
    assert ok("lines", "off", "GIT", "--harness", "claude-code") == "git is off for claude\n"
    assert ok("theme", "Dracula") == "The theme is dracula\n"
    ok("lines", "delete", "TOP")
    saved = tomllib.loads(config_file().read_text())
    stack = [{"line": "Git", "hidden": True}, "SESSION"]
    assert (saved["theme"], saved["harness"]) == ("dracula", {"Claude Code": {"stack": stack}})


def test_a_line_needs_its_owner_only_where_two_have_that_name():
    configure('[lines]\n"me:hud2" = ["dir"]\n"me:git" = ["dir"]\n"me:x" = []\n"you:x" = []\n')
    assert ok("lines", "on", "hud2") == "me:hud2 is on\n"
    assert ok("lines", "on", "git") == "git is on\n"
    assert 'did you mean "me:x" or "you:x"?' in slotline("lines", "on", "x").err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('\n\ntheme = "nrod"', "line 3: theme: unknown theme"),
        ('stack = [\n  "git",\n  "sesion",\n]', "line 3: stack: unknown line"),
        ('[lines."me:x"]\nleft = [\n["dir"],\n["modle"]]', 'line 4: lines."me:x".left: unknown'),
        ('stack = ["git", "Git"]', 'line 1: stack: "git" is placed twice'),
        ("[harness.qwen]\n[harness.qwen-code]", 'line 1: harness.qwen: is a second table for "qw'),
        (
            '[components."context/percent"]\nwarn = 95\ncritical = 50',
            'line 2: components."context/percent".warn: must be below critical, which is 50',
        ),
        ('[components."context/left"]\nwarn = 5\ncritical = 50', "warn: must be above critical"),
    ],
)
def test_a_mistake_is_named_once_with_its_line(text, said):
    ok("on", "claude")
    configure(text.replace("\n", "\r\n"))
    for command in ("lines", "status", "preview"):
        run = slotline(command)
        assert run.status == 1 and (run.out + run.err).count(said) == 1, command


def test_doctor_names_a_mistake_once():
    configure('stack = ["session"]\ntheme = "nrod"')
    assert slotline("doctor").out.count("line 2: theme: unknown theme") == 1


@pytest.mark.parametrize(
    "table",
    [
        '[components."context/percent"]\nwarn = 95',
        '[components."context/percent"]\nwarn = 50\ncritical = 50',
        '[components."me:free"]\ncommand = "echo 9"\nwarn = 20\ncritical = 5',
    ],
)
def test_thresholds_that_can_be_meant_are_no_mistake(table):
    configure(table)
    ok("lines")


def test_the_last_good_configs_mistakes_are_not_blamed_on_a_broken_file():
    configure('theme = "nrod"')
    slotline("doctor")
    configure("theme = ")
    assert "nrod" not in slotline("doctor").out


CAPITALS = """\
Theme = "nord"
STACK = ["me:Top", { Line = "session", Hidden = true }]
[Lines."me:Top"]
Left = ["model", { Use = "dir", Bold = true }]
[Components.model]
Label = "on"
Aliases = { Text = "kept" }
"""


def test_keys_are_understood_in_any_letter_case_and_an_edit_keeps_their_spelling():
    configure(CAPITALS.lower())
    expected = render()
    configure(CAPITALS)
    assert render() == expected and "doctor" not in expected
    assert ConfigFile().load().component("model").chosen["aliases"] == {"Text": "kept"}
    ok("theme", "dracula")
    ok("lines", "on", "session")
    ok("lines", "style", "block", "--line", "me:Top")
    edited = CAPITALS.replace("nord", "dracula").replace(
        '{ Line = "session", Hidden = true }', '"session"'
    )
    assert config_file().read_text() == edited.replace(
        '["me:Top",', '[{ line = "me:Top", style = "block" },'
    )


def test_a_mistake_under_a_capital_key_has_its_line_and_a_key_in_two_spellings_is_one():
    configure('stack = []\nStack = ["git"]\n[Options]\nPadding = -1\n')
    said = slotline("lines").err
    assert 'Stack: unknown key "Stack"; did you mean "stack"?' in said
    assert "line 4: options.padding: must be at least 0" in said
