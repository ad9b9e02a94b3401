"""A machine that looks the same wherever the tests run."""

import os
import time

import pytest

from slotline.screens.state import store
from slotline.session.machine import Machine
from slotline.vcs.git.repository import Repository
from tests.support import LAUNCHER, give_line, needs_posix, script, write


@pytest.fixture(autouse=True)
def same_everywhere(home, monkeypatch):
    needs_posix()  # For the link and the time zone.
    (home / ".local" / "bin").mkdir(parents=True)
    (home / ".local" / "bin" / "slotline").symlink_to(LAUNCHER)
    # The branch is read from this file. git itself refuses the folder, so no timing shows.
    write(home / "project" / ".git" / "HEAD", "ref: refs/heads/main\n")
    write(home / "project" / ".git" / "config", "[core]\n\trepositoryformatversion = 99\n")
    for name in ("objects", "refs"):
        (home / "project" / ".git" / name).mkdir()
    # That refusal is no part of what these tests show, so it puts no value in doubt.
    monkeypatch.setattr(Repository, "status_of", lambda self, name: None)
    os.environ.update(USER="me", TZ="UTC", GIT_CEILING_DIRECTORIES=str(home))
    time.tzset()
    monkeypatch.setattr(Machine, "host", "laptop")
    # However busy the machine is, a key acts on what the one before it has done.
    monkeypatch.setattr(store, "KEY_PATIENCE_S", 60)
    yield
    del os.environ["TZ"]
    time.tzset()


@pytest.fixture
def three(home):
    """Claude Code with a status line of the person's own, and Qwen Code and droid with none."""
    script(home / "old.sh", r"printf '\033[38;5;73mmy old line\033[0m\n'")
    give_line("~/old.sh")
    write(home / ".qwen" / "settings.json", '{\n  // mine\n  "ui": {"theme": "Dracula"}\n}\n')
    (home / ".factory").mkdir()
