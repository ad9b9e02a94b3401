"""The git components, on real repositories."""

import os
import subprocess

import pytest

from slotline.session import sources
from tests.drawing import item, value
from tests.support import git, script, write
from tests.vcs.repositories import commit, in_folder

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient")]


def values(*names, session=None):
    return [value(f"git/{name}", session) for name in names]


def test_outside_a_repository_there_is_nothing():
    assert values("branch", "dirty", "commit", "lines", "remote", "operation", "root") == [None] * 7


def test_counts(repo):
    assert values("branch", "dirty", "root", "commit") == [
        "main",
        None,
        "project",
        git("rev-parse", "--short=7", "HEAD"),
    ]
    commit("b", "1\n2\n3\n")
    write("a", "stashed\n")
    git("stash")
    git("mv", "a", "1 renamed")
    write("b", "1\nx\n")
    write("new", "")
    git("branch", "base", "HEAD~")
    git("branch", "--set-upstream-to", "base")
    names = (
        "dirty",
        "staged",
        "unstaged",
        "untracked",
        "stashes",
        "ahead-behind",
        "lines",
        "added",
        "removed",
    )
    assert values(*names) == [
        "*",
        "1 staged",
        "1 changed",
        "1 untracked",
        "1 stashed",
        "↑1",
        "+1 -2",
        "+1",
        "-2",
    ]


def test_an_add_a_commit_and_a_checkout_each_show_at_once(repo):
    assert values("staged") == [None]
    write("a", "2\n")
    git("add", "a")
    assert values("staged") == ["1 staged"]
    git("commit", "-m", "two")
    assert values("dirty") == [None]
    git("checkout", "-b", "topic/x")
    assert values("branch") == ["topic/x"]


@pytest.mark.parametrize(
    ("command", "expected"), [("merge", "merging"), ("rebase", "rebasing 1/1")]
)
def test_a_conflict(repo, command, expected):
    git("checkout", "-b", "topic")
    commit(text="topic\n")
    git("checkout", "main")
    commit(text="main\n")
    with pytest.raises(subprocess.CalledProcessError):
        git(command, "topic")
    assert values("operation", "conflicts", "branch") == [expected, "1 in conflict", "main"]


@pytest.mark.parametrize(
    "url",
    [
        "https://me:secret@example.com/acme/shop.git",
        "git@example.com:acme/shop.git",
        "ssh://git@example.com:22/acme/shop/",
    ],
)
def test_a_remote_never_shows_its_credentials(repo, url):
    git("remote", "add", "origin", url)
    found = item("git/remote")
    assert (found.text, found.link) == ("acme/shop", "https://example.com/acme/shop")


def test_the_index_is_never_written(repo):
    os.utime("a", (1, 1))
    before = os.stat(".git/index")
    assert values("dirty", "lines") == [None, None]
    after = os.stat(".git/index")
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_in_a_reftable_repository_git_is_asked(reftable, home):
    script(
        home / "bin/git", f'case "$*" in *--show-current) cat {home}/answer;; *) exit 128;; esac'
    )
    for number, branch in enumerate(("main", "topic")):
        write(home / "answer", branch)
        write(".git/reftable/tables.list", "x" * number)
        assert values("branch") == [branch]
    script(home / "bin/git", "exit 128")
    write(".git/reftable/tables.list", "failed")
    assert values("branch") == [None]  # A failed call is not "detached".


@pytest.mark.parametrize("relative", [False, True])
def test_a_linked_worktree_has_its_own_branch(repo, home, relative):
    git("worktree", "add", "-b", "topic", home / "linked")
    if relative:
        write(home / "linked/.git", "gitdir: ../project/.git/worktrees/linked\n")
    write(home / "linked/sub/new", "")
    found = values("branch", "worktree", "untracked", session=in_folder(home / "linked/sub"))
    assert found == ["topic", "worktree linked", "1 untracked"]


def test_a_detached_head(repo):
    git("checkout", "--detach")
    assert values("branch") == [f"detached {git('rev-parse', '--short=7', 'HEAD')}"]


def test_no_commit_yet(project):
    git("init", "-b", "main")
    write("a", "1\n")
    git("add", "a")
    assert values("branch", "commit", "lines") == ["main", None, "+1 -0"]


def test_a_jj_change(project, home):
    (project / ".jj").mkdir()
    script(home / "bin/jj", f"echo \"$*\" > {home}/asked; printf 'kxqpzvwl\\nmain\\nMend it'")
    assert [value(f"jj/{name}") for name in ("change", "bookmarks", "description")] == [
        "jj kxqpzvwl",
        "main",
        "Mend it",
    ]
    assert "--ignore-working-copy" in (home / "asked").read_text()


def test_jj_is_kept_from_writing_an_operation_and_a_further_workspace_is_current(project, home):
    write(project / ".jj/repo", "../../first/.jj/repo")
    heads = home / "first/.jj/repo/op_heads/heads"
    script(home / "bin/jj", f'echo "$*" > {home}/asked; cd {heads}; echo *')
    write(heads / "one", "")
    assert value("jj/change") == "jj one"
    (heads / "one").rename(heads / "two")
    os.utime(heads, (1, 1))
    assert value("jj/change") == "jj two"
    assert "--at-op=@" in (home / "asked").read_text()


def test_a_head_that_jj_keeps_detached_is_no_warning(repo):
    git("checkout", "--detach")
    (repo / ".jj").mkdir()
    found = item("git/branch")
    assert (found.text, found.tone) == (f"on {git('rev-parse', '--short=7', 'HEAD')}", "normal")


def test_a_link_into_a_repository_is_followed(repo, home):
    (repo / "sub").mkdir()
    (home / "shortcut").symlink_to(repo / "sub")
    assert values("branch", session=in_folder(home / "shortcut")) == ["main"]


@pytest.fixture
def reftable(home):
    """Gives a reftable repository a git that answers by these cases of a shell script."""
    # Laid out by hand, since only git 2.45 and later can make such a repository.
    git("init")
    write(".git/HEAD", "ref: refs/heads/.invalid\n")
    return lambda cases: script(home / "bin/git", f'case "$*" in {cases} *) exit 128;; esac')


def test_a_reftable_repository_in_a_cherry_pick(reftable):
    reftable("*CHERRY_PICK_HEAD) echo abc;;")
    assert values("operation") == [None]
    write(".git/MERGE_MSG", "")
    assert values("operation") == ["cherry-picking"]


def test_a_reftable_repository_in_a_rebase_keeps_its_branch(reftable):
    reftable("*--show-current) ;; *HEAD) echo abcdef12;;")
    assert values("branch") == ["detached abcdef1"]
    write(".git/rebase-merge/head-name", "refs/heads/topic\n")
    assert values("branch") == ["topic"]


def test_a_slow_git_never_leaves_a_reftables_old_branch_showing(reftable, home, monkeypatch):
    reftable("*--show-current) echo main;;")
    assert values("branch") == ["main"]
    hold = write(home / "hold", "")
    reftable(f"*--show-current) while [ -e {hold} ]; do sleep 0.05; done;;")
    write(".git/reftable/tables.list", "checked out")
    monkeypatch.setattr(sources, "WAIT_S", 0)
    found = values("branch")
    hold.unlink()
    assert found == [None]
