"""`off --all` exits 0 only when nothing that it can find still runs slotline."""

import os
import signal
import subprocess
import sys

import pytest

from slotline.system import paths
from tests.support import IS_ROOT, give_line, ok, our_folder, script, settings_file, slotline, write

pytestmark = pytest.mark.posix

NOBODY = 65534
needs_root = pytest.mark.skipif(not IS_ROOT, reason="it acts as two users")
# Runs a command, and dies by SIGKILL just before its Nth flush or rename.
KILLED = """
import os, signal, sys
from slotline import main
left = int(sys.argv.pop(1))
def dying(call):
    def step(*arguments):
        global left
        if (left := left - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return call(*arguments)
    return step
os.fsync, os.replace = dying(os.fsync), dying(os.replace)
sys.exit(main())
"""


def left_on():
    run = slotline("off", "--all")
    assert run.status == 1 and "holds no slot" not in run.out
    return run.out + run.err


def test_a_command_that_slotline_did_not_write_is_named_and_left():
    before = give_line("slotline render claude | head -1").read_bytes()
    assert "~/.claude/settings.json still runs slotline" in left_on()
    assert settings_file().read_bytes() == before


def test_a_script_that_calls_slotline_is_named(home):
    give_line(f"{script(home / 'line.sh', 'exec slotline render claude')}")
    assert "line.sh" in left_on()


def test_a_file_that_slotline_never_writes_is_named(home):
    give_line("slotline render droid", "droid", home / ".factory/settings.local.json")
    assert "settings.local.json still runs slotline" in left_on()


def test_someone_elses_shared_file_is_named(project):
    give_line("slotline render claude --scope project", path=project / ".claude/settings.json")
    assert "--scope project" in left_on()


def test_a_broken_file_counts_only_if_slotline_is_in_it():
    write(settings_file(), "{ broken")
    ok("off", "--all")
    write(settings_file(), '{ "statusLine": {"command": "slotline render claude"')
    assert "line 1" in left_on()


def test_the_usual_profile_is_found_from_another(home, monkeypatch):
    give_line("slotline render claude || eval 'echo mine'")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    ok("off", "--all")
    assert "slotline" not in (home / ".claude/settings.json").read_text()


def test_an_unreadable_stash_folder_is_an_error(monkeypatch):
    ok("on", "claude")
    listdir = os.listdir

    def refuse(folder):
        if str(folder).startswith(paths.folder("state")):
            raise PermissionError(13, "Permission denied")
        return listdir(folder)

    monkeypatch.setattr(os, "listdir", refuse)
    assert "stash cannot be read: Permission denied" in left_on()


@needs_root
def test_what_root_makes_in_someones_home_is_theirs(home):
    for path in (home, *home.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    ok("on", "claude")
    ok("lines", "on", "git")
    ok("status")
    assert {path.stat().st_uid for path in home.rglob("*")} == {NOBODY}


def test_a_file_in_a_group_that_is_not_the_owners_is_written(monkeypatch):
    path = give_line("echo mine")
    path.chmod(0o664)
    fstat = os.fstat

    def in_another_group(descriptor):
        status = fstat(descriptor)
        return os.stat_result((*status[:5], status.st_gid + 1, *status[6:]))

    def refuse(*arguments):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "fstat", in_another_group)
    monkeypatch.setattr(os, "fchown", refuse)
    ok("on", "claude")
    assert "slotline" in path.read_text() and path.stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize(("deed", "had_a_file"), [("on", True), ("on", False), ("off", True)])
def test_after_a_real_kill_at_any_step_nothing_of_ours_is_left(deed, had_a_file, home):
    before = had_a_file and give_line("echo mine").read_bytes()
    for step in range(20):
        if deed == "off":
            ok("on", "claude")
            # An entry from this very second would spare `off` one of its writes.
            (our_folder("state") / "history.jsonl").unlink(missing_ok=True)
        argv = [sys.executable, "-c", KILLED, str(step), deed, "claude"]
        status = subprocess.run(argv, capture_output=True).returncode
        ok("off", "--all")
        assert (
            settings_file().read_bytes() == before
            if had_a_file
            else not (home / ".claude").exists()
        )
        assert [*home.rglob("*.slotline-tmp"), *our_folder("state").glob("stash/*")] == []
        if status != -signal.SIGKILL:
            break
    assert status == 0 and step >= 5
