"""Each git fact against git's own answer, in many kinds of checkout and many states."""

import os
import random
import re
import subprocess

import pytest

from slotline.session.context import Context
from tests.drawing import item, preview, value
from tests.support import IS_ROOT, git, payload, write
from tests.vcs.repositories import in_folder, make_repository, try_git

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient")]

OPERATIONS = {
    "rebasing": "rebase in progress",
    "applying": "am session",
    "merging": "you are still merging|You have unmerged paths",
    "cherry-picking": "currently cherry-picking|Cherry-pick currently in progress",
    "reverting": "currently reverting|Revert currently in progress",
    "bisecting": "currently bisecting",
}


def gits_facts(folder):
    def ask(*arguments):
        return try_git(*arguments, cwd=folder)

    if ask("rev-parse", "--git-dir") is None:
        return None
    root, told = ask("rev-parse", "--show-toplevel"), ask("status") or ""
    rebased = re.search(r"(?:rebasing|rebase) branch '(.*)' on", told)
    facts = {
        "root": root or ask("rev-parse", "--absolute-git-dir"),
        "branch": rebased[1] if rebased else ask("branch", "--show-current") or None,
        "operation": next((name for name, s in OPERATIONS.items() if re.search(s, told)), None),
    }
    if root is None:
        return facts
    codes = [line[:2] for line in ask("status", "--short", "--branch").splitlines()[1:]]
    conflicts = [code for code in codes if "U" in code or code in ("AA", "DD")]
    tracked = [code for code in codes if code != "??" and code not in conflicts]
    behind, ahead = (ask("rev-list", "--left-right", "--count", "@{u}...HEAD") or "0 0").split()
    return facts | {
        "commit": ask("rev-parse", "--verify", "HEAD") or "",
        "staged": sum(code[0] != " " for code in tracked),
        "unstaged": sum(code[1] != " " for code in tracked),
        "untracked": codes.count("??"),
        "conflicts": len(conflicts),
        "stashes": len(ask("stash", "list").splitlines()),
        "ahead": int(ahead),
        "behind": int(behind),
    }


def our_facts(folder):
    found = Context(preview("", in_folder(folder)).sources).git
    if found is None:
        return None
    operation = found.operation and found.operation.split()[0]
    return {"root": found.root, "branch": found.branch, "operation": operation} | (
        found.status or {}
    )


# Each is a shell script that starts in a repository with one commit, and ends in the folder to ask
# about. What it exports stays set.
CHECKOUTS = {
    "a subfolder": "mkdir -p x/y; cd x/y",
    "no repository": "cd ..",
    "an empty nested .git": "mkdir -p x/.git; cd x",
    "a nested .git with only a HEAD": "mkdir -p x/.git; cp .git/HEAD x/.git; cd x",
    "a nested .git with a bad HEAD": "git init x; echo junk > x/.git/HEAD; cd x",
    "a .git file that leads nowhere": "mkdir x; echo 'gitdir: gone' > x/.git; cd x",
    "a nested repository": "git init -b inner x; cd x",
    "under a ceiling": "mkdir x; export GIT_CEILING_DIRECTORIES=$PWD; cd x",
    "at a ceiling": "export GIT_CEILING_DIRECTORIES=$PWD",
    "under a linked ceiling": "ln -s project ../l; mkdir x; export GIT_CEILING_DIRECTORIES=~/l; cd x",
    "an unresolved ceiling": "ln -s project ../l; mkdir x; export GIT_CEILING_DIRECTORIES=:$HOME/l; cd x",
    "a linked worktree": "git worktree add -b topic ../w; cd ../w; touch new",
    "a detached worktree": "git worktree add --detach ../w; cd ../w",
    "a bare repository": "git clone --bare . ../b.git; cd ../b.git",
    "a bare repository's worktree": "git clone --bare . ../b; git -C ../b worktree add ../w; cd ../w",
    "a .git that is bare": "git config core.bare true",
    "inside .git": "cd .git/refs",
    "a separate git folder": "git init --separate-git-dir ../elsewhere",
    "a moved work tree": "mkdir ../tree; git config core.worktree $HOME/tree",
    "a submodule": "git clone . ../s; git -c protocol.file.allow=always submodule add ../s; cd s",
    "a dirty submodule": "git clone . ../s; git -c protocol.file.allow=always submodule add ../s; git commit -m s; echo 2 > s/a",
    "GIT_DIR": "export GIT_DIR=$PWD/.git; mkdir ../x; cd ../x",
    "GIT_DIR and GIT_WORK_TREE": "mv .git ../dots; mkdir x; cd x; export GIT_DIR=../../dots GIT_WORK_TREE=..",
    "a GIT_DIR that is missing": "export GIT_DIR=$HOME/gone",
    "GIT_INDEX_FILE": "export GIT_INDEX_FILE=$HOME/index",
    "a HEAD that is a link": "git -c core.preferSymlinkRefs=true checkout -b topic",
    "an orphan branch": "git checkout --orphan fresh",
    "packed refs": "git checkout -b a/b/ü; git pack-refs --all",
    "SHA-256": "git init --object-format=sha256 x; cd x; git commit --allow-empty -m 1; git checkout --detach",
}
DIVERGED = (
    "git checkout -b topic; echo t > a; git commit -am t; echo u > b; git add b; git commit -m u;"
    "git checkout main; echo m > a; git commit -am m;"
)
RESOLVE = "echo r > a; git commit -am r"
STATES = {
    "a merge": "git merge topic",
    "a merge that is resolved": "git merge topic; git add a",
    "a squash": "git merge --squash topic",
    "a rebase": "git rebase topic",
    "a rebase by patches": "git rebase --apply topic",
    "a rebase of a detached HEAD": "git checkout --detach; git rebase topic",
    "am": "git format-patch -1 --stdout topic~ | git am",
    "a cherry-pick": "git cherry-pick topic~",
    "a cherry-pick between commits": f"git cherry-pick topic~ topic; {RESOLVE}",
    "a cherry-pick that is over": f"git cherry-pick topic~; {RESOLVE}",
    "a revert": "echo n > a; git commit -am n; git revert HEAD~",
    "a revert between commits": f"echo n > a; git commit -am n; git revert HEAD~ HEAD; {RESOLVE}",
    "a bisect": "git bisect start topic topic~2",
    "a worktree's own merge": "git worktree add -b w ../w; cd ../w; git merge topic",
    "beside a worktree's merge": "git worktree add -b w ../w; git -C ../w merge topic",
}
CASES = CHECKOUTS | {name: DIVERGED + script for name, script in STATES.items()}


@pytest.fixture
def repo(project, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    return make_repository(project)


@pytest.mark.parametrize("case", CASES)
def test_we_find_what_git_finds(repo, case, monkeypatch):
    script = f"PATH=$PATH:{os.defpath}; {{ {CASES[case]}; }} >&2; pwd -P; env"
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert not re.search("fatal|not found", done.stderr), done.stderr
    folder, *variables = done.stdout.splitlines()
    for name, _, text in (line.partition("=") for line in variables if line.startswith("GIT_")):
        monkeypatch.setenv(name, text)
    assert our_facts(folder) == gits_facts(folder)


@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_commands_leaves_the_facts_that_git_has(repo, seed, monkeypatch):
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    git("branch", "base")
    git("branch", "--set-upstream-to", "base")
    commands = (
        *("add .", "commit -am c", "commit -am c", "stash", "stash pop", "reset HEAD~", "mv a c"),
        *("checkout base", "checkout main", "checkout --detach", "rm -f b", "merge main"),
        *("rebase base", "cherry-pick main", "revert --no-edit HEAD~"),
    )
    chance = random.Random(seed)
    for step in range(15):
        write(chance.choice("abc"), f"{step}\n")
        for command in chance.sample(commands, 3):
            try_git(*command.split())
        assert our_facts(repo) == gits_facts(repo)


@pytest.mark.skipif(not IS_ROOT, reason="only root can give a folder away")
def test_someone_elses_repository_is_found_only_where_git_trusts_it(repo, monkeypatch):
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    os.chown(repo, 12345, 12345)
    assert our_facts(repo) is gits_facts(repo) is None
    git("config", "--global", "--add", "safe.directory", repo)
    assert our_facts(repo) == gits_facts(repo) is not None


def test_lines_before_the_first_commit_of_a_sha256_repository():
    git("init", "--object-format=sha256")
    write("a", "1\n")
    git("add", "a")
    assert value("git/lines") == "+1 -0"


def test_the_worktree_that_the_harness_names_wins_over_the_main_checkout(repo, home):
    git("worktree", "add", "-b", "topic", home / "linked")
    write(home / "linked/new", "")
    named = payload(worktree={"name": "linked", "path": str(home / "linked")})
    by_branch = payload("qwen-code-captured-after-turn", git={"branch": "topic"})
    for harness, session in (("claude", named), ("qwen-code", by_branch)):
        found = [value(f"git/{one}", session, harness=harness) for one in ("branch", "untracked")]
        assert found == ["topic", "1 untracked"]
    # Not in another repository, and not for a branch that the harness has yet to see change.
    other = make_repository(home / "other")
    assert value("git/branch", named | {"workspace": {"current_dir": str(other)}}) == "main"
    assert (
        value("git/branch", by_branch | {"git": {"branch": "old"}}, harness="qwen-code") == "main"
    )


def test_a_worktree_still_names_its_repository(repo, home):
    git("worktree", "add", home / "linked")
    git("clone", "--bare", ".", home / "shop.git")
    git("worktree", "add", home / "of-bare", cwd=home / "shop.git")
    folders = (repo, home / "linked", home / "of-bare")
    assert [value("git/repository", in_folder(one)) for one in folders] == [
        "project",
        "project",
        "shop",
    ]


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("work:acme/shop.git", None),
        ("git@github.com-work:acme/shop.git", None),
        ("ssh://git@work.example.com/acme/shop", None),
        ("git@included.example.com:acme/shop", None),
        ("git@github.com:acme/shop.git", "https://github.com/acme/shop"),
        ("https://git.example.com:8443/acme/shop", "https://git.example.com:8443/acme/shop"),
        ("short:acme/shop", "https://example.org/acme/shop"),
    ],
)
def test_a_remote_is_a_link_only_where_its_host_is_a_site(repo, home, url, link):
    write(home / ".ssh/more/hosts", "Host included.*\n  HostName=example.com\n")
    write(
        home / ".ssh/config",
        "Include more/*\nHost a work.example.com\n  HostName example.com\n"
        "Host github.com\n  HostName ssh.github.com\n",
    )
    git("config", "--global", "url.https://example.org/.insteadOf", "short:")
    git("remote", "add", "origin", url)
    found = item("git/remote")
    assert (found.text, found.link) == ("acme/shop", link)


def test_one_repository_under_two_host_names_is_no_fork(repo):
    git("remote", "add", "origin", "work:acme/shop.git")
    git("remote", "add", "upstream", "https://example.com/acme/shop")
    assert value("git/fork") is None
    git("remote", "set-url", "origin", "work:me/shop.git")
    assert value("git/fork") == "fork"
