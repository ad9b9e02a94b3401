"""`slotline import ccstatusline`, its dry run, and what it refuses."""

import os

import pytest

from tests.backends.importers.support import DEFAULT, run_import, settings, showing
from tests.support import (
    config_file,
    configure,
    give_line,
    is_ours,
    our_folder,
    plain,
    slotline,
    write,
)


def test_it_says_what_it_did_and_then_that_there_is_nothing_to_do():
    before = DEFAULT.read_bytes()
    first, second = run_import(DEFAULT), run_import(DEFAULT)
    assert (first.status, second.status) == (0, 0)
    assert first.out.startswith("Imported ")
    assert "Nothing was changed" in second.out
    assert showing() == ["ccstatusline:row-1"]
    assert DEFAULT.read_bytes() == before


def test_a_dry_run_shows_report_diff_and_bar_and_neither_writes_nor_runs(home):
    command = {"type": "custom-command", "commandPath": "touch ~/ran"}
    run = run_import(settings(["model", command, "free-memory"]), "--dry-run")
    assert run.status == 0
    assert "Not carried: free-memory, because" in run.out
    assert '+[lines."ccstatusline:row-1"]' in run.out
    assert plain(run.out)[-1] == "Model: Sample Model$(touch ~/ran)"
    assert [path.name for path in home.iterdir() if not is_ours(path)] == ["project"]
    assert not our_folder("config").exists() and not our_folder("state").exists()


def test_a_file_that_windows_has_saved_is_read():
    source = write(
        "my bar (1).json", b"\xef\xbb\xbf" + DEFAULT.read_bytes().replace(b"\n", b"\r\n")
    )
    assert run_import(source).status == 0
    assert showing() == ["ccstatusline:row-1"]


def row(*items):
    return {"version": 4, "lines": [list(items)]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        ("", "line 1, column 1: not valid JSON"),
        ('{"version": 4,\n "lines": [[}', "line 2, column 13"),
        ("[" * 100_000, "nested too deeply"),
        ("{}".encode("utf-16"), "UTF-16"),
        ([], 'no "lines"'),
        ({"statusLine": {}}, 'no "lines"'),
        ({"lines": []}, "version 1"),
        ({"version": "4", "lines": []}, "version must be a number"),
        ({"version": 5, "lines": []}, "version 5"),
        ({"version": 4, "lines": "model"}, "lines must be a list"),
        ({"version": 4, "lines": [{"type": "model"}]}, "row 1 must be a list"),
        (row("model"), "row 1, item 1 must be an object"),
        (row({"type": "model"}, {"id": "2"}), 'row 1, item 2 has no "type"'),
        (row({"type": "model", "rawValue": "false"}), "rawValue must be true or false"),
        (row({"type": "custom-text", "customText": "\ud83d"}), "surrogate"),
        (row({"type": "model"}) | {"powerline": {"enabled": 1}}, "powerline.enabled must be"),
        (row({"type": "free-memory"}), "no widget that can be carried. Not carried: free-memory"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_broken_file_is_named_with_its_cause_and_changes_nothing(content, cause):
    before = configure('stack = ["git"]\n').read_bytes()
    if content is not None:
        write("cc.json", content)
    run = run_import("cc.json")
    assert (run.status, run.out) == (1, "")
    assert os.path.normpath("~/project/cc.json") in run.err
    assert cause in run.err
    assert config_file().read_bytes() == before


@pytest.mark.parametrize("text", ["stack = [", "lines = 3", "imported = []"])
def test_a_config_that_cannot_take_the_lines_is_left_alone(text):
    configure(text)
    run = run_import(DEFAULT)
    assert run.status == 1
    assert "config.toml" in run.err
    assert config_file().read_text() == text


@pytest.mark.parametrize(
    "command", ["import ccstatusline", "import claude-hud", "lines add", "preview --payload"]
)
def test_a_folder_in_checkout_of_a_file_is_named_as_one(command):
    run = slotline(*command.split(), ".")
    assert run.status == 1 and "project is a folder, not a file. Name " in " ".join(run.err.split())
    assert "aside" not in run.err and not config_file().exists()


COMMAND = {"type": "custom-command", "commandPath": "touch ~/ran"}


def test_the_commands_of_someone_else_s_file_are_shown_and_must_be_agreed_to():
    theirs = settings(["model", COMMAND])
    run = run_import(theirs)
    assert run.status == 1 and '"touch ~/ran"' in run.out and "--allow-commands" in run.err
    assert not config_file().exists()
    assert run_import(theirs, "--allow-commands").status == 0
    assert "touch ~/ran" in config_file().read_text()


@pytest.mark.parametrize("named", [False, True])
def test_the_person_s_own_config_of_the_tool_needs_no_agreement(home, named):
    own = settings([COMMAND], path=home / ".config/ccstatusline/settings.json")
    assert run_import(*[own] * named).status == 0


@pytest.mark.parametrize(("scope", "status"), [("user", 0), ("project", 1)])
def test_a_file_that_a_project_s_slot_names_is_not_the_person_s_own(project, scope, status):
    named = settings([COMMAND], path=project / "bar.json")
    slot = project / ".claude/settings.json" if scope == "project" else None
    give_line(f"ccstatusline --config {named.as_posix()}", path=slot)
    assert run_import().status == status
