"""Drawing a repository runs no program that its own config names, and fetches nothing."""

import os
import shutil

import pytest

from tests.conftest import REAL_PATH
from tests.drawing import value
from tests.support import eventually, git, ok, plain, render, script, slotline, write
from tests.vcs.repositories import commit, in_folder, make_repository, try_git

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient")]

COMPONENTS = ("branch", "operation", "dirty", "unstaged", "lines", "remote")


@pytest.fixture
def program(home):
    """A filter that leaves the file `ran`."""
    return script(home / "program", f"touch {home}/ran; cat")


def make_stale(folder):
    """Leave `a` as it was committed, with a time that makes git read it through its filter."""
    write(folder / ".gitattributes", "a filter=x diff=x\n")
    os.utime(folder / "a", (1, 1))


def draw_all(folder):
    return {name: value(f"git/{name}", in_folder(folder)) for name in COMPONENTS}


def assert_only_git_itself_runs_it(home, folder):
    assert draw_all(folder)["dirty"] == "*"
    assert not (home / "ran").exists()
    try_git("status", cwd=folder)
    assert (home / "ran").exists()


@pytest.mark.parametrize("key", ["filter.x.clean", "filter.x.process", "core.fsmonitor"])
@pytest.mark.parametrize("place", ["config", "include", "includeIf", "worktree config"])
def test_a_program_in_any_of_its_configs(repo, home, program, key, place):
    script(program, f"touch {home}/ran")
    make_stale(repo)
    where = {"config": ["--local"], "worktree config": ["--worktree"]}.get(place)
    if place == "worktree config":
        git("config", "extensions.worktreeConfig", "true")
    elif not where:
        where = ["--file", repo / "more"]
        git("config", f"{place}{'.onbranch:main' * (place == 'includeIf')}.path", "../more")
    git("config", *where, key, program)
    git("config", *where, "filter.x.required", "true")
    assert_only_git_itself_runs_it(home, repo)


@pytest.mark.parametrize("name", ["it's", "x.y"])
def test_a_filter_with_an_awkward_name(repo, home, program, name):
    make_stale(repo)
    write(".gitattributes", f"a filter={name}\n")
    with open(".git/config", "a") as config:
        config.write(f'[FiLtEr "{name}"] clean = {program}\n')
    assert_only_git_itself_runs_it(home, repo)


def test_a_filter_that_cannot_be_switched_off_costs_the_counts_and_not_the_branch(
    repo, home, program
):
    make_stale(repo)
    write(".gitattributes", "a filter=x=y\n")
    git("config", "filter.x=y.clean", program)
    found = draw_all(repo)
    assert (found["branch"], found["dirty"]) == ("main", "(?)")
    assert not (home / "ran").exists()


@pytest.mark.parametrize("declared", [True, False])
def test_a_filter_in_a_submodule_of_a_submodule(repo, home, program, declared):
    inner = make_repository(make_repository(repo / "sub") / "inner")
    for folder, name in ((repo / "sub", "inner"), (repo, "sub")):
        if declared:
            write(folder / ".gitmodules", f'[submodule "{name}"]\npath = {name}\nurl = ./{name}\n')
        git("add", ".", cwd=folder)
        git("commit", "-m", name, cwd=folder)
    make_stale(inner)
    git("config", "filter.x.clean", program, cwd=inner)
    write("new", "")
    assert_only_git_itself_runs_it(home, repo)


def test_hooks_pagers_and_diff_programs(repo, home, program):
    make_stale(repo)
    write("a", "2\n")
    script(home / "hooks/post-index-change", f"touch {home}/ran")
    git("config", "core.hooksPath", home / "hooks")
    for key in ("core.pager", "pager.status", "diff.external", "diff.x.textconv", "diff.x.command"):
        git("config", key, program)
    assert draw_all(repo)["lines"] == "+1 -1"
    assert not (home / "ran").exists()


@pytest.mark.parametrize("overridden", [False, True])
def test_the_persons_own_filter_still_gives_the_right_answer(repo, home, program, overridden):
    git("config", "--global", "filter.x.clean", "tr a-z A-Z")
    commit(".gitattributes", "a filter=x\n")
    commit("a", "lower\n")
    os.utime("a", (1, 1))
    if overridden:
        git("config", "filter.x.clean", program)
    assert value("git/dirty", options='clean = "clean"') == "clean"
    assert not (home / "ran").exists()


def test_a_partial_clone_does_not_fetch(repo, home):
    commit(text="2\n")
    git("config", "uploadpack.allowFilter", "true")
    clone = home / "clone"
    git("clone", "--filter=blob:none", f"file://{repo}", clone)
    git("reset", "--soft", "HEAD~", cwd=clone)  # Its `a` was never fetched.
    server = script(home / "server", f'touch {home}/ran; exec git upload-pack "$@"')
    git("config", "remote.origin.uploadpack", server, cwd=clone)
    git("config", "protocol.file.allow", "always", cwd=clone)
    found = draw_all(clone)
    assert (found["dirty"], found["lines"]) == ("*", None)
    assert not (home / "ran").exists()
    git("diff", "HEAD", cwd=clone)
    assert (home / "ran").exists()


def test_nor_by_a_render_a_preview_or_doctor(repo, home, program):
    make_stale(repo)
    git("config", "filter.x.clean", program)
    ok("on", "claude")
    ok("lines", "on", "git")
    eventually(lambda: "1 untracked" in plain(render())[1])
    assert "1 untracked" in ok("preview", "claude")
    slotline("doctor")
    assert not (home / "ran").exists()


def installed(home, program):
    if not (path := shutil.which(program, path=REAL_PATH)):
        pytest.skip(f"{program} is not installed")
    (home / "bin").mkdir(exist_ok=True)
    (home / "bin" / program).symlink_to(path)


def test_git_lfs_works_and_runs_no_extension_of_the_repositorys(repo, home, program, monkeypatch):
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    installed(home, "git-lfs")
    git("lfs", "install", "--skip-repo")
    commit(".gitattributes", "a filter=lfs\n")
    commit("a", "large\n")
    os.utime("a", (1, 1))
    assert value("git/dirty", options='clean = "clean"') == "clean"
    git("config", "lfs.extension.x.clean", program)
    git("config", "lfs.extension.x.priority", "0")
    draw_all(repo)
    assert not (home / "ran").exists()
    try_git("status")
    assert (home / "ran").exists()


def test_jj_checks_no_signature_with_a_repositorys_program(repo, home, program):
    installed(home, "jj")
    git("config", "--global", "alias.jj", "!jj")
    tree = git("rev-parse", "HEAD^{tree}")
    people = "".join(f"{role} t <t@example.com> 1 +0000\n" for role in ("author", "committer"))
    signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n"
    write(home / "signed", f"tree {tree}\n{people}{signature}\nsigned\n")
    git("reset", git("hash-object", "-w", "-t", "commit", home / "signed"))
    git("jj", "git", "init", "--colocate")
    write(
        ".jj/repo/config.toml",
        f'signing.backends.gpg.program = "{program}"\n'
        'template-aliases.bookmarks = "parents.map(|p| p.signature().status())"\n',
    )
    assert value("jj/change")
    assert not (home / "ran").exists()
    try_git("jj", "log", "-r", "@", "-T", "bookmarks")
    assert (home / "ran").exists()


@pytest.fixture
def encrypted(repo, monkeypatch):
    """A repository whose own filter makes `a` differ from its blob."""
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    git("config", "filter.x.clean", "tr a-z A-Z")
    commit(".gitattributes", "a filter=x\n")
    commit("b")
    commit("a", "lower\n")
    os.utime("a", (1, 1))


def test_a_file_that_was_only_saved_under_its_own_filter_is_not_called_changed(encrypted):
    assert git("--no-optional-locks", "status", "--porcelain") == ""
    for _ in range(3):  # Nor by a proof.
        assert value("git/dirty") == "(?)"
    assert [value("git/unstaged"), value("git/lines")] == ["1 changed(?)", "+1 -1(?)"]


@pytest.mark.parametrize("edited", ["a", "b", "new"])
def test_a_change_that_no_filter_could_undo_is_not_doubted(encrypted, edited):
    write(edited, "of another size\n")
    assert value("git/dirty") == "*"


@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_an_edit_in_a_nested_repository_counts_without_a_gitmodules(repo, index, monkeypatch):
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    assert value("git/dirty") is None
    make_repository(repo / "sub")
    git("add", "sub")
    git("commit", "-m", "sub")
    git("update-index", *index.split("="))
    assert value("git/dirty") is None
    write("sub/a", "2\n")
    assert [value("git/dirty"), value("git/unstaged")] == ["*", "1 changed"]
