"""Making git repositories to draw."""

import subprocess
from pathlib import Path

from tests.support import git, payload, write


def commit(name="a", text="1\n", cwd="."):
    write(Path(cwd, name), text)
    git("add", name, cwd=cwd)
    git("commit", "-m", name, cwd=cwd)


def make_repository(folder):
    git("init", "-b", "main", folder)
    commit(cwd=folder)
    return folder


def try_git(*arguments, cwd="."):
    """What git prints, or None if it fails."""
    try:
        return git(*arguments, cwd=cwd)
    except subprocess.CalledProcessError:
        return None


def in_folder(folder):
    return payload(workspace={"current_dir": str(folder)})


def wait_for_git(monkeypatch):
    """A busy test machine may not start git within a render's patience."""
    monkeypatch.setattr("slotline.session.sources.WAIT_S", 20)
    monkeypatch.setattr("slotline.jobs.query_run._QUICK_S", 10)
