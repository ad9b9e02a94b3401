"""Which file is read, where its lines go, and whose original is hidden."""

import re

import pytest

from slotline.backends.importers.ccstatusline import IMPORTER
from slotline.backends.importers.placing import convert
from slotline.config.file import ConfigFile
from slotline.sdk import Host, StatusLineDecl
from tests.backends.importers.support import (
    DEFAULT,
    POWERLINE,
    SAMPLES,
    config,
    imported,
    settings,
    showing,
    uses,
)
from tests.support import bar, config_file, configure, give_line, ok, script

ROW = "ccstatusline:row-1"
OWN = """\
# mine
version = 1
stack = [
  "git",  # first
  "original",
  "me:x",
]

[lines]
"me:x" = ["model"]  # kept
"""


@pytest.fixture
def ccstatusline(home):
    return script(home / "bin/ccstatusline", "touch ~/ran; echo their-row")


def test_the_bar_is_drawn_once_and_the_tool_is_never_run(home, ccstatusline):
    give_line("ccstatusline")
    settings(["model"], path=home / ".config/ccstatusline/settings.json")
    assert "`slotline on claude` draws these lines" in imported()
    ok("on", "claude")
    [row] = bar()
    assert row.startswith("Model: ")
    assert not (home / "ran").exists()


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "npx -y ccstatusline@latest --config ~/cc/bar.json",
        'bunx ccstatusline --config="$HOME/cc/bar.json"',
        "cat | ccstatusline --config ~/cc/'bar'.json | head -2",
        "sh ~/wrapper.sh",
    ],
)
def test_the_file_is_the_one_that_the_command_names(home, command, held):
    script(home / "wrapper.sh", "# ccstatusline --config no\nccstatusline --config ~/cc/bar.json")
    named = settings(["model"], path=home / "cc/bar.json")
    give_line(command)
    if held:
        ok("on", "claude")
    assert convert(IMPORTER, ConfigFile()).source == str(named)
    assert convert(IMPORTER, ConfigFile(), str(DEFAULT)).source == str(DEFAULT)


def test_the_rest_of_the_config_is_kept_and_the_lines_stand_where_the_original_did():
    configure(OWN)
    assert "Still in the bar: git, me:x." in imported(DEFAULT)
    assert showing() == ["git", ROW, "me:x"]
    text = config_file().read_text()
    assert set(OWN.splitlines()) - set(text.splitlines()) == {'  "original",'}


def test_another_harness_keeps_its_own_original():
    give_line("ccstatusline")
    give_line("echo mine", "droid")
    assert "hidden in Claude Code alone" in imported(DEFAULT)
    assert showing("claude") == [ROW]
    assert showing("droid") == [ROW, "original"]


def test_a_harness_with_its_own_stack_gets_the_lines_only_if_ccstatusline_draws_there():
    give_line("ccstatusline")
    give_line("echo mine", "droid")
    configure('stack = []\n[harness.claude]\nstack = ["git"]\n[harness.droid]\nstack = ["usage"]\n')
    imported(DEFAULT)
    assert showing("claude") == ["git", ROW]
    assert showing("droid") == ["usage", "original"]


@pytest.mark.posix
def test_another_scope_that_loses_its_original_too_is_named(project):
    give_line("ccstatusline")
    give_line("echo theirs", path=project / ".claude/settings.json")
    assert "~/project/.claude/settings.json, the status line in it is hidden" in imported(DEFAULT)


def test_an_original_that_is_not_ccstatusline_stays():
    give_line("echo mine")
    assert "The original stays" in imported(DEFAULT)
    assert showing("claude") == [ROW, "original"]


def test_a_host_that_is_stacked_on_ccstatusline_is_not_hidden_with_it():
    give_line("ccstatusline")
    Host("other", StatusLineDecl("echo other"), ["claude"]).install()
    ok("on", "claude")
    imported(DEFAULT)
    assert showing("claude") == [ROW, "original"]


@pytest.mark.parametrize("other", [False, True])
def test_importing_twice_changes_nothing_even_after_rearranging(other):
    give_line("ccstatusline")
    if other:
        give_line("echo mine", "droid")
    imported(POWERLINE)
    ok("lines", "move", ROW, "down")
    ok("lines", "off", ROW)
    before = config_file().read_bytes()
    imported(POWERLINE)
    assert config_file().read_bytes() == before


def test_a_later_import_replaces_the_earlier_one_and_spares_what_own_lines_use():
    imported(POWERLINE)
    ok("lines", "create", "me:x", "model", "--style", "ccstatusline:powerline")
    assert "is replaced" in imported(settings(["session-cost"]))
    assert showing() == [ROW]
    assert set(config().data["lines"]) == {ROW, "me:x"}
    assert set(config().data["styles"]) == {"ccstatusline:powerline"}
    assert "components" not in config().data


def test_an_import_that_was_written_with_copies_is_known_for_what_it_is():
    imported(POWERLINE)
    fresh = config().data
    configure((SAMPLES / "powerline-with-copies.toml").read_bytes())
    assert "kept" not in imported(POWERLINE)
    assert config().data == fresh


def edit_the_import():
    text = config_file().read_text(encoding="utf-8")
    row = f'[lines."{ROW}"]\n'
    configure(text.replace(row, row + 'middle = ["clock"]\n') + EXTRA)


EXTRA = '\n[lines."ccstatusline:extra"]\nleft = ["vim"]\n'


def test_the_same_import_again_leaves_the_person_s_changes_and_says_so():
    imported(POWERLINE)
    edit_the_import()
    ok("theme", "nord")
    before = config_file().read_bytes()
    report = imported(POWERLINE)
    assert config_file().read_bytes() == before
    for name in (ROW, "ccstatusline:extra"):
        assert f"The line {name} has your changes, so it is kept as it is." in report


@pytest.mark.parametrize("recorded", [True, False], ids=["with checksums", "from before them"])
def test_another_import_is_drawn_and_the_changed_line_becomes_the_person_s_own(recorded):
    imported(settings(["model"]))
    edit_the_import()
    if not recorded:
        configure(re.sub(r"\[imported\]\n.*\n", "", config_file().read_text(encoding="utf-8")))
    assert "The line that you had changed is kept, as me:row-1." in imported(settings(["version"]))
    assert showing() == [ROW] and uses() == [[["version"]], [], []]
    assert uses("me:row-1") == [[["model"]], [["clock"]], []]
    assert uses("ccstatusline:extra") == [[["vim"]], [], []]
