"""`lines insert`, `remove` and `rename`."""

import tomllib

import pytest

from slotline.config.file import ConfigFile
from slotline.config.model import component_name
from tests.support import config_file, configure, ok, slotline

LINE = 'stack = ["me:a"]\n[lines."me:a"]\nleft = %s\nright = ["clock"]\n'
SECTIONS = '[["model"], ["dir", { use = "git/branch", bold = true }, "git/dirty"]]'
SEPARATED = '["model", "separator", "dir", "separator", "git/branch"]'


def held(name="me:a"):
    """Sections are parted by a comma, and sides by a bar."""
    sides = ConfigFile().load().line(name).sides
    return "|".join(",".join(" ".join(map(component_name, one)) for one in side) for side in sides)


@pytest.mark.parametrize(
    ("left", "typed", "result"),
    [
        (SECTIONS, "insert a vim", "model,dir git/branch git/dirty,vim||clock"),
        (SECTIONS, "insert a VIM --first", "vim,model,dir git/branch git/dirty||clock"),
        (SECTIONS, "insert a vim --after dir", "model,dir vim git/branch git/dirty||clock"),
        (SECTIONS, "insert a vim --before clock", "model,dir git/branch git/dirty||vim,clock"),
        (SECTIONS, "insert a vim --side middle", "model,dir git/branch git/dirty|vim|clock"),
        (SECTIONS, "insert a git/branch --first", "git/branch git/dirty,model,dir||clock"),
        (SECTIONS, "insert a model --side right", "dir git/branch git/dirty||clock,model"),
        (SECTIONS, "insert a model", "model,dir git/branch git/dirty||clock"),
        (SECTIONS, "remove a git/branch", "model,dir git/dirty||clock"),
        ('["dir"]', 'insert a {use="dir"}', "dir,dir||clock"),
        ('["dir", "vim", "dir"]', "remove a dir@2", "dir vim||clock"),
        ('["dir", "vim", "dir"]', "insert a dir@2 --before vim", "dir dir vim||clock"),
        ('["dir", "vim", "dir"]', "insert a dir@1 --before dir@2", "vim dir dir||clock"),
        (
            SEPARATED,
            "insert a separator@1 --first",
            "separator,model dir separator git/branch||clock",
        ),
        ('["dir", { text = "x", id = "tag" }]', "remove a tag", "dir||clock"),
        ('["dir", "mistake"]', "remove a mistake", "dir||clock"),
        ('["dir", "separator", "vim"]', "insert a fast", "dir separator vim separator fast||clock"),
        (SEPARATED, "insert a dir --first", "dir separator model separator git/branch||clock"),
        (
            SEPARATED,
            "insert a git/branch --first",
            "git/branch separator model separator dir||clock",
        ),
    ],
)
def test_one_item_is_changed(left, typed, result):
    configure(LINE % left)
    ok("lines", *typed.split())
    assert held() == result
    assert ("bold" in config_file().read_text()) == ("bold" in left and "git/branch" in result)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("insert a brnch", "unknown component"),
        ("insert a branch", 'did you mean "git/branch"'),
        ("insert a fast --after modl", 'did you mean "model"'),
        ("insert a fast --after clock --side left", "at the right"),
        ('insert a {use="vim",blod=true}', 'did you mean "bold"'),
        ("insert a model --after model", "Name an item that stays"),
        ("insert a fast@2 --first", "unknown item"),
        ("remove git git/pr --harness codex", 'has no "git"; it has me:a'),
        ("insert original vim", "another program"),
        ("remove a dir", "dir@1, dir@2"),
        ("remove a dir@3", "dir@1, dir@2"),
        ("remove sesion dir", 'did you mean "session"'),
    ],
)
def test_what_is_wrong_or_in_doubt_is_refused(typed, said):
    configure(text := LINE % '["model", "dir", "dir"]')
    run = slotline("lines", *typed.split())
    assert run.status == 1 and said in run.err and config_file().read_text() == text


def test_a_built_in_line_is_copied_once_and_still_answers_to_its_name():
    assert "me:session is your copy" in ok("lines", "remove", "session", "session/cost")
    ok("lines", "insert", "session", "clock", "--side", "right")
    assert tomllib.loads(config_file().read_text())["stack"] == ["me:session"]
    assert held("me:session") == "model,dir git/branch git/dirty,context/percent||clock"


def test_a_change_to_a_line_that_is_off_says_so_and_names_those_that_are_on():
    ok("preset", "classic")
    said = ok("lines", "insert", "session", "clock")
    assert "the bar is preset:classic" in said and "`slotline lines on me:session`" in said


def components_drawn(harness, folder=None):
    config = ConfigFile().load().here((), folder)
    lines = (config.line(one.line) for one in config.placements(harness))
    return {one.name: one.chosen for line in lines for one in config.components_of(line)}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('stack = ["session"]', "session"),
        ('stack = [{ line = "me:a", style = "block" }]\nlines."me:a" = ["model", "dir"]', "a"),
        ('top = "me:a"\nstack = ["me:a"]\nlines."me:a" = ["model", "dir"]', "a"),
        ('stack = ["session"]\nharness.Codex.stack = ["todos", "Session"]', "session"),
    ],
)
def test_an_item_is_changed_for_one_harness_alone(text, line):
    configure(text)
    claude, codex = components_drawn("claude"), components_drawn("codex")
    said = ok("lines", "remove", line, "model", "--harness", "codex")
    assert "for Codex CLI alone" in said and "not on" not in said
    # The copy is that bar's own, so it is not copied again.
    assert "copy" not in ok("lines", "--harness", "codex", "insert", said.split(": ")[0], "vim")
    del codex["model"]
    assert components_drawn("codex") == codex | {"vim": {}}
    assert components_drawn("claude") == claude
    assert config_file().read_text().count("block") == 2 * text.count("block")


def test_an_option_is_set_for_one_project_alone(project):
    bold = ("config", "set", "components.model.bold", "true", "--project", ".")
    run = slotline(*bold)
    assert run.status == 2 and "--line" in run.err and not config_file().exists()
    ok(*bold, "--line", "session")
    assert components_drawn("claude", str(project))["model"] == {"bold": True}
    assert components_drawn("claude")["model"] == {}
    assert "does not show here" in ok("lines", "remove", "session", "dir", "--harness", "codex")


def test_a_line_is_renamed_wherever_it_is_placed():
    configure('top = "me:a"\n' + LINE % '["dir"]')
    ok("lines", "rename", "a", "work")
    assert "me:a" not in config_file().read_text() and held("me:work") == "dir||clock"
