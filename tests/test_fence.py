"""No test writes outside its scratch folder, or is swayed by what lies above that."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.conftest import REAL_PATH
from tests.fence import fenced
from tests.support import ROOT, write
from tests.vcs.repositories import make_repository

pytestmark = pytest.mark.posix

# Tests for a run of their own, in a folder below the one that is being watched.
INNER_TESTS = """
import subprocess
from pathlib import Path

from tests.vcs.repositories import try_git
from tests.support import LAUNCHER, ok, plain, render

def test_a_projects_settings_go_into_the_project(project):
    ok("on", "claude", "--scope", "local")
    subprocess.run([LAUNCHER, "on", "droid", "--scope", "local"], check=True)
    for folder in (".claude", ".factory"):
        assert "slotline" in (project / folder / "settings.local.json").read_text()

def test_the_project_is_in_no_repository():
    assert try_git("commit", "--allow-empty", "--message=Escaped") is None
    assert "main" not in plain(render())[0]

def test_a_stray_write_whose_error_is_swallowed():
    try:
        (Path(__file__).parent / "above/stray").touch()
    except OSError:
        pass
"""
WRITES = {
    "make": lambda out: (out / "new").write_text(""),
    "append": lambda out: (out / "kept").open("a"),
    "mkdir": lambda out: (out / "new").mkdir(),
    "remove": lambda out: (out / "kept").unlink(),
    "remove a tree": shutil.rmtree,
    "move out": lambda out: write("mine", "").replace(out / "kept"),
    "move in": lambda out: (out / "kept").rename("mine"),
    "chmod": lambda out: (out / "kept").chmod(0),
    "link": lambda out: (out / "new").symlink_to("kept"),
    "by a relative path": lambda out: write("../project-2/kept", ""),
    "through a link": lambda out: (os.symlink(out / "kept", "link"), write("link", "")),
}


def contents(folder):
    return {
        one: (one.stat().st_mode, one.is_file() and one.read_bytes()) for one in folder.rglob("*")
    }


@pytest.mark.parametrize("way", WRITES)
def test_a_write_outside_is_refused_and_noted(way, project):
    outside = write(project.with_name("project-2") / "kept", "text").parent
    before = contents(outside)
    with fenced(project) as refused, pytest.raises(PermissionError):
        WRITES[way](outside)
    assert [Path(path).is_relative_to(outside) for path in refused] == [True]
    assert contents(outside) == before


def test_a_thread_that_outlives_its_test_writes_nowhere_and_fails_no_other(project):
    with ThreadPoolExecutor(1) as thread:
        with fenced(project):
            thread.submit(write, project / "in time", "").result()
        with pytest.raises(PermissionError):
            thread.submit(write, project / "late", "").result()
    assert os.listdir(project) == ["in time"]


@pytest.mark.parametrize("repository", ["an empty .git", "a real one"])
def test_a_repository_and_settings_above_the_tests_are_left_alone(repository, home):
    above = home / "above"
    for name in (".claude", ".factory"):
        write(above / name / "settings.local.json", {"model": "theirs"})
    if repository == "a real one":
        make_repository(above)
    else:
        (above / ".git").mkdir()
    before = contents(above)

    argv = [sys.executable, "-m", "pytest", write(home / "test_inner.py", INNER_TESTS), "-q"]
    argv += ["-p", "tests.conftest", "-p", "no:cacheprovider", f"--basetemp={above}/tests"]
    unfenced = {"HOME": str(home), "PATH": REAL_PATH, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(argv, env=unfenced, capture_output=True, text=True)

    assert "3 passed, 1 error" in done.stdout, done.stdout + done.stderr
    assert f"wrote outside its scratch folder: {above}/stray" in done.stdout
    shutil.rmtree(above / "tests")
    assert contents(above) == before
