"""What a render runs: originals, git, custom commands and plugins."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from slotline.text import cells
from tests.sdk.support import connector
from tests.support import configure, give_line, ok, payload, plain, write
from tests.transcript.sessions import Session
from tests.windows.programs import write_exe
from tests.windows.support import bar, bar_with, launcher, python, run

SETTINGS = "[core]\n\trepositoryformatversion = 0\n"


@pytest.fixture
def repository():
    """One with no commit, and one new file."""
    write(".git/HEAD", "ref: refs/heads/main\n")
    write(".git/config", SETTINGS)
    for name in ("objects", "refs"):
        Path(".git", name).mkdir()
    write("new", "")


def with_original(command):
    give_line(command, "qwen-code")
    ok("on", "qwen-code")


def with_command(command):
    component = f'[components."me:it"]\ncommand = {json.dumps(command)}\nevery = 1\n'
    configure(f'stack = ["me:row"]\n{component}[lines."me:row"]\nleft = [["me:it"]]\n')
    ok("on", "qwen-code")


def test_an_original_gets_the_payload():
    with_original(python("import json; print('saw', json.load(sys.stdin)['session_id'])"))
    assert bar_with("saw", session=payload(session_id="one"))[1:] == ["saw one"]


def test_a_slow_original_is_not_waited_for_and_is_drawn_once_it_has_ended():
    hold = write("hold", "")
    with_original(python("while os.path.exists('hold'): time.sleep(0.05)\nprint('late')"))
    (row,) = bar()
    assert "project" in row
    hold.unlink()
    assert bar_with("late")[1:] == ["late"]


def test_an_original_that_is_not_there_costs_only_its_row():
    with_original(r"C:\gone\line.exe")
    (row,) = bar()
    assert "project" in row


def test_many_renders_at_once_all_draw_and_share_the_original():
    with_original("echo old-line")
    bar_with("old-line")
    with ThreadPoolExecutor(8) as pool:
        bars = list(pool.map(lambda _: bar(), range(8)))
    assert all("project" in rows[0] and rows[1:] in ([], ["old-line"]) for rows in bars)
    assert bar_with("old-line")


def test_git_gives_the_branch_and_the_changes(repository):
    ok("on", "qwen-code")
    assert bar_with("main*")


def test_a_program_in_the_projects_folder_is_never_run(repository, project):
    for name in ("git.exe", "cmd.exe"):
        write_exe(project / name, sys.executable, f"open({str(project / 'ran')!r}, 'w')")
    with_original("echo old-line")
    assert bar_with("main*") and bar_with("old-line")
    ok("doctor")
    assert not Path("ran").exists()


def test_a_custom_commands_shell_is_told_not_to_look_in_the_projects_folder():
    with_command("echo told-%NoDefaultCurrentDirectoryInExePath%")
    assert bar_with("told-1")


@pytest.mark.parametrize("encoding", ["oem", "utf-8"])
def test_a_custom_command_may_print_in_the_consoles_code_page(encoding):
    with_command(python(f"sys.stdout.buffer.write('José'.encode('{encoding}'))"))
    assert bar_with("José")


def test_a_plugin_draws_its_row(monkeypatch):
    monkeypatch.setattr("slotline.config.plugin_index.LOAD_PATIENCE_S", 90)  # For a busy machine.
    connector("db", "return 'db rów'")
    ok("lines", "on", "connector:db")
    ok("on", "qwen-code")
    assert bar_with("db rów")


def test_the_bar_fits_a_console_that_shows_and_ignores_a_hidden_one():
    del os.environ["COLUMNS"]
    configure(
        f'width = 300\nstack = ["me:row"]\n[components."me:it"]\ntext = "{"x" * 250}"\n[lines."me:row"]\nleft = [["me:it"]]\n'
    )
    argv = [launcher(), "render", "qwen-code"]
    shown, hidden = (plain(run(argv, b"{}", console).out)[0] for console in ("shown", "hidden"))
    assert "x" in shown and cells.width(shown) <= 120 and "x" * 250 in hidden


@pytest.mark.parametrize("spelt", [str, Path.as_posix, lambda path: str(path).lower()])
def test_a_folder_is_known_however_the_harness_writes_it(spelt, project):
    configure(
        'components.dir = { depth = 0 }\nstack = []\nlines."me:row".left = ["dir"]\n'
        'project."~/project/app".stack = ["me:row"]\n'
    )
    ok("on", "claude")
    folders = {"project_dir": str(project), "current_dir": spelt(project / "app")}
    (row,) = bar("claude", payload(cwd=folders["current_dir"], workspace=folders))
    assert "~/project/app" in row


def test_a_transcript_is_followed_while_the_harness_has_it_open():
    configure('stack = ["me:row"]\nlines."me:row".left = ["activity/tools"]\n')
    ok("on", "claude")
    session = Session("claude-tools", 86)
    with session.path.open("ab", buffering=0) as file:
        assert bar_with("TaskUpdate ×4", "claude", session.payload)
        file.write(b"".join(session.lines[86:]))
        assert bar_with("TaskUpdate ×6", "claude", session.payload)
