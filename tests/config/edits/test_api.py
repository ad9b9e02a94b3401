"""The lines language is the same through the API, config.toml and the commands."""

import json

import pytest

from slotline.config.builtin import STARTER
from slotline.config.edits.api import Lines
from slotline.config.file import ConfigFile
from slotline.config.model import Placement
from slotline.system import paths
from slotline.system.errors import ConfigError
from tests.support import config_file, configure, ok, plain, render, slotline


@pytest.fixture
def lines():
    return Lines(ConfigFile())


def order(lines):
    return [state.name + ("" if state.showing else "-") for state in lines.list() if state.placed]


def test_the_starter_is_in_force_until_the_first_change_writes_it(lines):
    assert order(lines) == ["session", "original"]
    lines.show("session")
    lines.hide("git")
    assert not config_file().exists()
    lines.show("git")
    assert config_file().read_text() == STARTER.replace('["session"]', '["session", "git"]')


def test_built_in_lines_are_registered_and_never_placed(lines):
    configure("version = 1")
    assert order(lines) == ["original"]
    assert {"session", "git", "usage", "limits"} < {state.name for state in lines.list()}


def test_a_hidden_line_keeps_its_place(lines):
    lines.set(["git", {"line": "session", "style": "block"}, "usage"])
    assert lines.toggle("session") is False
    assert order(lines) == ["git", "session-", "usage", "original"]
    assert lines.toggle("session") is lines.toggle("limits") is True
    assert order(lines) == ["git", "session", "usage", "limits", "original"]
    assert lines.list()[1].style == "block"


def test_move(lines):
    lines.set(["session", "git", "usage"])
    for name, to, expected in [
        ("usage", "up", "session usage git original"),
        ("session", "up", "session usage git original"),
        ("git", 0, "git session usage original"),
        ("usage", "down", "git session original usage"),
        ("original", 0, "original git session usage"),
        ("git", 99, "original session usage git"),
    ]:
        lines.move(name, to)
        assert order(lines) == expected.split()
    with pytest.raises(ConfigError, match="not placed"):
        lines.move("limits", "up")


def test_the_original_stays_last_after_being_hidden_and_shown(lines):
    lines.hide("original")
    lines.show("git")
    lines.show("original")
    assert order(lines) == ["session", "git", "original"]


def test_top(lines):
    assert lines.top() is None
    lines.top("git", style="rounded")
    lines.toggle("git")
    assert lines.top() == Placement("git", "rounded", hidden=True)
    assert order(lines) == ["git-", "session", "original"]
    own = Lines(lines.file, "droid")
    own.top(None)
    assert (own.top(), lines.top().line) == (None, "git")
    lines.top(None)
    assert lines.top() is None


def test_create_and_its_disposer(lines):
    before = configure('# mine\nstack = ["session"]\n').read_text()
    dispose = lines.create("me:nav", ["dir", "git/branch"])
    assert order(lines) == ["session", "original"]
    assert lines.file.load().line("me:nav").left == (("dir", "git/branch"),)
    with pytest.raises(ConfigError, match="exists already"):
        lines.create("me:nav", ["model"])
    lines.show("me:nav")
    dispose()
    dispose()
    assert config_file().read_text().rstrip() == before.rstrip()


def test_a_rename_reaches_every_stack(lines):
    configure(
        'top = "me:a"\nstack = []\n[lines]\n"me:a" = ["dir"]\n[harness.droid]\nstack = [{ line = "me:a", hidden = true }]\n'
    )
    lines.fork("me:a", "me:b")
    assert "me:a" not in config_file().read_text()
    config = lines.file.load()
    assert (config.arrangement().top.line, config.arrangement("droid").stack) == (
        "me:b",
        (Placement("me:b", None, True),),
    )


def test_a_harness_has_its_own_stack(lines):
    own = Lines(lines.file, "qwen-code")
    own.show("git")
    own.style("plain")
    lines.hide("session")
    assert (order(own), own.style()) == (["session", "git", "original"], "plain")
    assert (order(lines), lines.style()) == (["session-", "original"], "powerline")
    own.set_own_stack(False)
    assert order(own) == order(lines)


COMMENTED = """\
# head
stack = [  # beside the bracket
  # about session
  "session",  # first
  { line = 'git', style = "block" },

  "usage"  # last
  # the end
]  # after

# about lines
[lines."me:a"]
left = ["dir"]  # mine

# about options
[options]
padding = 1
"""


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_comments_order_and_line_ends_are_kept(lines, bom, eol):
    def saved(text):
        return (bom + text.replace("\n", eol)).encode()

    configure(saved(COMMENTED))
    lines.move("session", "down")
    lines.hide("usage")
    lines.redefine("me:a", ["model"])
    assert config_file().read_bytes() == saved(
        COMMENTED.replace('  # about session\n  "session",  # first\n', "")
        .replace("},\n", '},\n  # about session\n  "session",  # first\n')
        .replace('"usage"  #', '{ line = "usage", hidden = true }  #')
        .replace('["dir"]', '["model"]')
    )
    lines.set(["git"])
    lines.delete("me:a")
    lines.theme("nord")
    lines.create("me:b", ["dir"])
    text = config_file().read_bytes().decode()
    for comment in (
        "head",
        "beside",
        "about session",
        "first",
        "last",
        "the end",
        "after",
        "about options",
    ):
        assert f"# {comment}" in text
    assert text.count("\n") == text.count(eol) and "Opus" not in text
    assert lines.file.load().problems == [] and lines.theme() == "nord"


@pytest.mark.parametrize(
    "text",
    [
        '[[stack]]\nline = "session"\n[options]\npadding = 1\n',
        'stack = ["session"]\nlines."me:a".left = ["dir"]\nharness.droid.style = "block"\n',
        'stack = ["session"]\nlines = { "me:a" = ["dir"] }\nharness = { droid = { style = "block" } }',
        'stack = ["session"]\n[lines."me:a"]\nleft = ["dir"]\n[options]\n[lines."me:z"]\nleft = ["dir"]\n',
        'stack = ["session"]\n[lines]\n"me:a" = ["dir"]\n[harness.droid.options]\npadding = 1',
    ],
)
def test_any_spelling_of_the_config_can_be_edited(lines, text):
    configure(text)
    lines.create("me:b", {"left": [["model"], ["dir"]], "right": ["clock"]})
    lines.show("me:b")
    lines.style("plain")
    lines.set_component("model", {"label": "m"})
    own = Lines(lines.file, "droid")
    own.show("git")
    own.set_option("max_lines", 2)
    lines.fork("me:b", "me:c")
    assert (order(lines), order(own)) == (
        ["session", "me:c", "original"],
        ["session", "me:c", "git", "original"],
    )
    assert lines.file.load().problems == [] and lines.style() == "plain"


def test_the_commands():
    ok(
        "lines",
        "create",
        "me:x",
        "--left",
        "model",
        "--left",
        "dir,effort",
        "--right",
        "version",
        "--style",
        "plain",
    )
    ok("lines", "create", "me:y", "version")
    ok("lines", "set", "git", "me:x")
    ok("lines", "move", "me:x", "0")
    ok("lines", "top", "me:y", "--style", "minimal")
    ok("lines", "style", "block", "--line", "git")
    ok("lines", "toggle", "git")
    ok("lines", "off", "me:x", "--harness", "droid")
    ok("lines", "--harness", "droid", "style", "rounded")
    assert (
        ok("lines", "top"),
        ok("lines", "style"),
        ok("lines", "style", "--harness", "droid"),
    ) == ("me:y\n", "powerline\n", "rounded\n")
    assert json.loads(ok("lines", "list", "--json"))[2] | {"description": ""} == {
        "name": "git",
        "description": "",
        "source": "built-in",
        "placed": True,
        "showing": False,
        "top": False,
        "style": "block",
    }
    assert [row.split() for row in plain(render())] == [
        ["v2.1.358"],
        ["Opus", "5.6", "|", "project", "·", "effort", "medium", "v2.1.358"],
    ]
    ok("lines", "delete", "me:y")
    ok("theme", "nord")
    assert ok("lines", "top") == "none\n" and "nord dark in use" in " ".join(ok("theme").split())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["on", "gti"], 'unknown line "gti"; did you mean "git"?'),
        (["style", "round"], 'did you mean "rounded"?'),
        (["create", "nav", "dir"], 'such as "me:nav"'),
        (["create", "me:nav", "branch"], 'did you mean "git/branch"?'),
        (["set", "git", "git"], "placed twice"),
        (["delete", "session"], "built-in"),
    ],
)
def test_a_wrong_change_is_refused(arguments, said):
    run = slotline("lines", *arguments)
    assert run.status == 1 and said in run.err and not config_file().exists()


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (
            '[lines]\n"me:x" = ["modle"]',
            'lines."me:x": unknown component "modle"; did you mean "model"?',
        ),
        (
            '[lines."me:x"]\nlfet = []',
            'lines."me:x".lfet: unknown key "lfet"; did you mean "left"?',
        ),
        ('[lines."me:x"]\nleft = ["dir", ["model"]]', 'did you mean [["dir"], ["model"]]?'),
        ('[lines."me:x"]\nleft = "dir"', "must be an array"),
        ('[lines]\nnav = ["dir"]', 'such as "me:nav"'),
        ('top = "sesion"', 'top: unknown line "sesion"; did you mean "session"?'),
        ('style = "powerlin"', 'style: unknown style "powerlin"; did you mean "powerline"?'),
        ('them = "nord"', 'did you mean "theme"?'),
        ('theme = "nrod"', 'did you mean "nord"?'),
        ("lines = 3", "lines: must be a table"),
        ("top = { style = 1 }", "an entry is the name of a line"),
        ("[options]\npadding = -1", "options.padding: must be at least 0"),
        ("[options]\nrefresh_interval = true", "must be a whole number"),
        ('[components."context/percent"]\nwarn = "60"', "warn: must be a number"),
        ('[components."context/percent"]\nwarning = 60', 'did you mean "warn"?'),
        ('[components."me:x"]\nevery = 3', "needs one of the keys"),
        ('[components."me:x"]\nuse = ["a"]', "unknown component"),
        ("[harness.qwen-cod]\nstack = []", 'did you mean "qwen-code"?'),
        ('[themes.x]\naccent = "red"', "must be a colour"),
    ],
)
def test_a_mistake_is_named_and_the_rest_is_drawn(mistake, said):
    configure(f'stack = ["session"]\n{mistake}')
    run = slotline("lines", "list")
    assert run.status == 1 and f"{paths.tilde(str(config_file()))}: " in run.err and said in run.err
    (row,) = plain(render())
    assert "Opus 5.6" in row and row.endswith("! slotline doctor")
    ok("lines", "off", "session")


def test_lines_alone_is_the_list():
    assert ok("lines") == ok("lines", "list")
    assert ok("lines", "--json") == ok("lines", "--json", "list") == ok("lines", "list", "--json")


def test_a_newer_config_is_refused_and_left_alone():
    before = configure("version = 2\n").read_bytes()
    run = slotline("lines", "on", "git")
    assert run.status == 1 and "version 2" in run.err and config_file().read_bytes() == before


def test_a_shared_change_names_the_harnesses_that_will_not_follow_it():
    ok("theme", "nord", "--harness", "droid")
    assert ok("theme", "default").endswith("(--harness): droid\n")
    assert ok("lines", "style", "plain") == "The style is plain\n"


def test_the_original_takes_no_style():
    run = slotline("lines", "style", "--line", "original", "block")
    assert run.status == 1 and "takes no style" in run.err and not config_file().exists()


def test_own_names_that_differ_only_in_letter_case_are_defined_and_removed_apart(lines):
    lines.set_component("me:t", {"text": "small"})
    lines.set_component("me:T", {"text": "large"})
    lines.create("me:a", ["me:t"])
    dispose = lines.create("me:A", ["me:T"])
    lines.fork("git", "ME:a")
    config = lines.config()
    assert [config.component(name).options["text"] for name in ("me:t", "me:T")] == [
        "small",
        "large",
    ]
    assert config.line("me:A").left == (("me:T",),)
    lines.delete("ME:a")
    dispose()
    dispose()
    assert [state.name for state in lines.list() if state.source == "config"] == ["me:a"]
