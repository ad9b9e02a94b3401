"""A session's project is its repository, or else the folder that it started in."""

import shutil

import pytest

from slotline import harnesses
from slotline.session.memory import SessionMemory
from slotline.vcs.project import project_of
from tests.support import git, write
from tests.vcs.repositories import make_repository


def started_in(folder):
    return project_of({"project_dir": str(folder), "cwd": "/somewhere/else"})


def test_a_folder_in_a_repository_or_its_worktree_counts_for_the_repository(repo, home):
    git("worktree", "add", home / "fix")
    for folder in (repo, repo / "src/deep", home / "fix", home / "fix/src"):
        folder.mkdir(parents=True, exist_ok=True)
        assert started_in(folder) == str(repo)


@pytest.mark.parametrize(("bare", "expected"), [("api.git", "api.git"), ("api/.bare", "api")])
def test_the_worktrees_of_a_bare_repository_are_one_project(repo, home, bare, expected):
    git("clone", "--bare", repo, home / bare)
    git("worktree", "add", home / "fix", cwd=home / bare)
    assert started_in(home / "fix") == str(home / expected)


def test_neither_dotfiles_nor_an_empty_git_folder_make_a_project(home):
    make_repository(home)
    (home / "work/.git").mkdir(parents=True)
    folder = write(home / "work/notes/a", "").parent
    assert started_in(folder) == str(folder)


@pytest.mark.posix
def test_a_link_to_a_project_is_that_project(repo, home):
    (home / "link").symlink_to(repo)
    assert started_in(home / "link") == str(repo)


def test_a_session_with_no_usable_folder_has_none():
    assert project_of({}) is project_of({"cwd": "/a\0b"}) is None


def test_a_session_keeps_its_project_when_it_moves_and_its_worktree_goes(repo, home):
    git("worktree", "add", home / "fix")
    for folder in (home / "fix", home):
        memory = SessionMemory(harnesses.get("pi"), {"session_id": "a", "cwd": str(folder)})
        assert memory.project() == str(repo)
        memory.save(0)
        shutil.rmtree(home / "fix", ignore_errors=True)
