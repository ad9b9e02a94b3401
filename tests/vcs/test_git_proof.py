"""What is shown without running git is what git would say."""

import os
import random
import subprocess
import time
from pathlib import Path

import pytest

from slotline.jobs.query_run import QueryRun
from slotline.session.context import Context
from slotline.vcs.git.proof import checking, prover
from tests.drawing import preview
from tests.support import git, our_folder, write
from tests.vcs.repositories import commit, in_folder, make_repository, try_git

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient")]

PROVED = ("dirty", "commit", "staged", "conflicts", "stashes", "ahead_behind")


@pytest.fixture(autouse=True)
def runs(monkeypatch):
    """The git commands that renders start. Every render is as if it came long after the last."""
    started, start = [], QueryRun.start
    monkeypatch.setattr("slotline.jobs.FRESH_S", 0)
    monkeypatch.setattr(
        QueryRun, "start", lambda run: (started.append(run._spec["argv"]), start(run))
    )
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    return started


@pytest.fixture
def repo(project):
    # Made later, it would look as if ~/.gitconfig might have just gone.
    our_folder("cache").parent.mkdir(parents=True)
    make_repository(project)
    commit("src/b")
    return project


def shell(script):
    """Run a script in the current folder, and keep the folder and the variables that it ends with."""
    script = f"PATH=$PATH:{os.defpath}; set -e; {{ {script or ':'}; }} >&2; pwd -P; env"
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    folder, *variables = done.stdout.splitlines()
    os.chdir(folder)
    os.environ.update(one.split("=", 1) for one in variables if one.startswith(("GIT_", "XDG_")))


def shown(name="dirty"):
    return Context(preview("", in_folder(os.getcwd())).sources).git.status_of(name)


def truth():
    told = git("--no-optional-locks", "status", "--porcelain=v2", "--branch", "--show-stash")
    heads = dict(line[2:].split(" ", 1) for line in told.splitlines() if line.startswith("#"))
    changes = [line for line in told.splitlines() if not line.startswith("#")]
    return {
        "dirty": bool(changes),
        "commit": heads["branch.oid"].removesuffix("(initial)"),
        "staged": sum(line[0] in "12" and line[2] != "." for line in changes),
        "conflicts": sum(line[0] == "u" for line in changes),
        "stashes": int(heads.get("stash", 0)),
        "ahead_behind": tuple(abs(int(n)) for n in heads.get("branch.ab", "0 0").split()),
    }


def let_the_clock_tick():
    time.sleep(prover._TICK_S * 1.5)


def prove(runs, name="dirty"):
    """Render until git is no longer run, and return the value."""
    let_the_clock_tick()
    shown(name), shown(name)  # The first runs git, and the second makes the proof.
    runs.clear()
    found = shown(name)
    assert runs == []
    return found


SUBMODULE = (
    "git clone . ../s; git -c protocol.file.allow=always submodule add ../s; git commit -m s"
)
WORKTREE = "git worktree add -b topic ../w; cd ../w"
NEW = "echo x > src/new"
IGNORE = "echo new > ~/rules"
NAME_RULES = "printf '[core]\\nexcludesFile = ~/rules\\n'"
# What makes the tree dirty, and then what makes it clean.
STORIES = {
    "an edit undone": ("echo longer > a", "echo 1 > a"),
    "an edit of the same size undone": ("echo 2 > a", "echo 1 > a"),
    "an edit undone with its time": ("echo 2 > a; cp -p a ~/t", "echo 1 > a; touch -r ~/t a"),
    "an edit undone by a folder's copy": ("cp -a src ~/c; echo 2 > src/b", "rm -r src; mv ~/c src"),
    "an edit under index version 4": (
        "git update-index --index-version 4; echo 22 > a",
        "echo 1 > a",
    ),
    "an edit under a split index": ("git update-index --split-index; echo 22 > a", "echo 1 > a"),
    "an edit that is assumed away": ("echo longer > a", "git update-index --assume-unchanged a"),
    "an edit that an attribute hides": (
        "git config --global filter.x.clean 'tr 2 1'; echo 2 > src/b",
        "echo 'b filter=x' > .git/info/attributes",
    ),
    "a mode put back": ("chmod +x a", "chmod -x a"),
    "a mode no longer compared": ("chmod +x a", "git config core.fileMode false"),
    "a deleted file put back": ("rm a", "echo 1 > a"),
    "a deleted link put back": ("ln -s gone l; git add l; git commit -m l; rm l", "ln -s gone l"),
    "a file outside a sparse checkout": (
        "git sparse-checkout set other; mkdir src; echo longer > src/b",
        "rm src/b",
    ),
    "a commit": ("echo longer > a", "git commit -am c"),
    "a commit of what is staged": ("echo 2 > a; git add a", "git commit -m c"),
    "a branch moved": ("git reset --soft HEAD~", "git update-ref refs/heads/main ORIG_HEAD"),
    "a packed branch moved": (
        "git reset --soft HEAD~; git pack-refs --all",
        "git update-ref refs/heads/main ORIG_HEAD; git pack-refs --all",
    ),
    "a stash": ("echo longer > a", "git stash"),
    "a stash of a new file": (NEW, "git stash -u"),
    "a new file removed": (NEW, "rm src/new"),
    "a new file that becomes an empty folder": (NEW, "rm src/new; mkdir src/new"),
    "a new folder emptied": ("mkdir -p d/e; touch d/e/f", "rm d/e/f"),
    "a new folder that ignores itself": ("mkdir -p d/e; touch d/e/f", "echo '*' > d/.gitignore"),
    "a nested repository ignored": ("git init d", "echo d > .git/info/exclude"),
    "a nested repository removed": ("git init d", "rm -r d/.git"),
    "the top .gitignore": (NEW, "printf 'new\\n.gitignore\\n' > .gitignore"),
    "a folder's .gitignore": (NEW, "echo '*' > src/.gitignore"),
    "an exception removed": (
        f"printf 'new\\n.gitignore\\n' > .gitignore; echo '!new' > src/.gitignore; {NEW}",
        "rm src/.gitignore",
    ),
    "info/exclude": (NEW, "echo new >> .git/info/exclude"),
    "the usual global rules": (NEW, "mkdir -p ~/.config/git; echo new > ~/.config/git/ignore"),
    "global rules under XDG_CONFIG_HOME": (
        f"export XDG_CONFIG_HOME=~/x; mkdir -p ~/x/git; {NEW}",
        "echo new > ~/x/git/ignore",
    ),
    "rules that are named already": (f"{NAME_RULES} > ~/.gitconfig; {NEW}", IGNORE),
    "rules named by a relative path": (f"git config core.excludesFile ../rules; {NEW}", IGNORE),
    "rules behind a link": (f"touch ~/rules; ln -sf ~/rules .git/info/exclude; {NEW}", IGNORE),
    **{
        f"rules newly named in {file}": (f"{IGNORE}; {first}; {NEW}", f"{NAME_RULES} >> {file}")
        for file, first in {
            ".git/config": ":",
            "~/.gitconfig": ":",
            "~/.config/git/config": "mkdir -p ~/.config/git",
            ".git/config.worktree": "git config extensions.worktreeConfig true",
            "~/included": "git config --global include.path included",
            "~/on-main": "git config includeIf.onbranch:main.path '~/on-main'",
            "~/global": "export GIT_CONFIG_GLOBAL=~/global",
            "~/system": "export GIT_CONFIG_SYSTEM=~/system GIT_CONFIG_NOSYSTEM=0",
        }.items()
    },
    "rules named in the environment": (
        f"{IGNORE}; export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=a.b GIT_CONFIG_VALUE_0=~/rules; {NEW}",
        "export GIT_CONFIG_KEY_0=core.excludesFile",
    ),
    "untracked files no longer shown": (NEW, "git config --global status.showUntrackedFiles no"),
    "a worktree's edit undone": (f"{WORKTREE}; echo longer > a", "echo 1 > a"),
    "a worktree's commit": (f"{WORKTREE}; echo 2 > a; git add a", "git commit -m c"),
    "a worktree's shared rules": (f"{WORKTREE}; {NEW}", "echo new > ~/project/.git/info/exclude"),
    "an edit beside a submodule": (f"{SUBMODULE}; echo longer > a", "echo 1 > a"),
    "a new file in a submodule": (
        f"{SUBMODULE}; cd s; {NEW}",
        "echo new > ../.git/modules/s/info/exclude",
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_the_mark_needs_no_git_and_goes_with_the_change(repo, runs, story):
    soil, clean = STORIES[story]
    shell(soil)
    assert prove(runs) is truth()["dirty"] is True
    shell(clean)
    assert shown() is truth()["dirty"] is False


@pytest.mark.parametrize("story", STORIES)
def test_a_change_that_goes_before_it_is_proved(repo, story):
    soil, clean = STORIES[story]
    shell(soil)
    let_the_clock_tick()
    assert shown() is True
    shell(clean)
    assert shown() is False


@pytest.mark.parametrize(
    ("soil", "clean"),
    [
        (f"{SUBMODULE}; echo 2 > s/a", "echo 1 > s/a"),
        (f"{SUBMODULE}; git -C s checkout HEAD~", "git -C s checkout main"),
        (
            "git symbolic-ref refs/heads/alias refs/heads/main; git reset --soft HEAD~;"
            "git symbolic-ref HEAD refs/heads/alias",
            "git update-ref refs/heads/main ORIG_HEAD",
        ),
    ],
)
def test_what_has_no_proof_is_left_to_git(repo, soil, clean):
    shell(soil)
    let_the_clock_tick()
    assert [shown(), shown(), shown()] == [True] * 3
    shell(clean)
    assert shown() is False


@pytest.mark.parametrize("file", ["a", "new", "folder/new"])
def test_further_edits_to_a_changed_file_need_no_git(repo, runs, file):
    write(file, "longer\n")
    prove(runs)
    write(file, "longer still\n")
    assert shown() is True and runs == []


def test_git_too_takes_another_size_for_a_change_though_its_settings_would_undo_it(repo, runs):
    shell("git config core.autocrlf true; echo longer > a")
    prove(runs)
    write("a", "1\r\n")
    assert shown() is truth()["dirty"]


def test_another_change_stands_in_for_one_that_is_undone(repo, runs):
    shell("echo longer > a; echo longer > src/b")
    prove(runs)
    write("a", "1\n")
    assert shown() is True and runs == []


@pytest.mark.parametrize("rewrite", ["git add a", "touch src/b; git status"])
@pytest.mark.parametrize("layout", ["", WORKTREE], ids=["plain", "worktree"])
def test_an_edit_needs_no_git_after_the_index_is_rewritten(repo, runs, layout, rewrite):
    shell(layout)
    # Git forgets the size of a file that is as new as the index.
    shell("touch -t 202001010000 a; git status; echo longer > a")
    prove(runs)
    shell(f"{rewrite}; git update-index --force-write-index")
    let_the_clock_tick()
    assert shown() is True and shown("commit") == truth()["commit"] and runs == []
    shell("git reset --hard")
    let_the_clock_tick()
    assert shown() is False


@pytest.mark.parametrize("story", STORIES)
def test_a_change_that_went_a_while_ago(repo, runs, story):
    """Only once the clock has ticked is a new index searched for a proof."""
    soil, clean = STORIES[story]
    shell(soil)
    prove(runs)
    shell(f"{clean}; git update-index --force-write-index")
    let_the_clock_tick()
    assert shown() is truth()["dirty"] is False


def test_an_edit_that_adding_it_undoes(repo, runs):
    shell("git config core.autocrlf true; printf '1\\r\\n' > a")
    assert prove(runs) is True
    shell("git add a")
    let_the_clock_tick()
    assert shown() is truth()["dirty"] is False


def test_a_short_path_that_turns_up_in_another_files_size(repo, runs):
    Path("A").write_bytes(bytes(int.from_bytes(b"\0\1a\0")))
    shell("git add A; git commit -m A; echo longer > a")
    prove(runs)
    shell("git checkout a")
    let_the_clock_tick()
    assert shown() is truth()["dirty"] is False


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("commit", "git commit --amend -m other"),
        ("staged", "git config status.renames false"),
        ("stashes", "git stash drop 'stash@{1}'"),
        ("ahead_behind", "git update-ref refs/remotes/origin/main HEAD"),
        ("ahead_behind", "git branch --unset-upstream"),
    ],
)
def test_values_that_no_edit_can_change(repo, runs, name, change):
    shell(
        "git remote add origin ~/none; git update-ref refs/remotes/origin/main HEAD~;"
        "git branch -u origin/main; for n in 2 3; do echo $n > a; git stash; done; git mv a c"
    )
    before = prove(runs, name)
    write("src/b", "edited\n")
    assert shown(name) == before == truth()[name] and runs == []
    shell(change)
    assert before != shown(name) == truth()[name]


def test_an_edit_and_its_undoing_in_one_tick_of_a_coarse_clock(repo, monkeypatch):
    """On a file system that keeps whole seconds, the two leave the same stamp."""
    now, lstat = time.time_ns() // 10**9 * 10**9, os.lstat

    def coarse(file, **options):
        status = lstat(file, **options)
        times = dict.fromkeys(("st_mtime_ns", "st_ctime_ns"), now)
        return os.stat_result(status, times) if file == f"{repo}/a" else status

    monkeypatch.setattr(os, "lstat", coarse)
    monkeypatch.setattr(prover, "_COARSE_TICK_S", 600)  # However slowly this test runs.
    write("a", "2\n")
    let_the_clock_tick()
    assert [shown(), shown(), shown()] == [True] * 3
    write("a", "1\n")
    assert shown() is False


def test_a_proof_does_not_last_for_ever(repo, runs, monkeypatch):
    write("a", "longer\n")
    prove(runs)
    monkeypatch.setattr(checking, "LONGEST_S", 0)
    assert shown() is True and "status" in runs[0]


def _any_step(chance, exclude):
    file = chance.choice(["a", "src/b", "new", "src/new", "d/e/new"])
    places = [".gitignore", "src/.gitignore", "d/.gitignore", "~/rules", "~/.config/git/ignore"]
    rules = Path(chance.choice([*places, exclude])).expanduser()
    commands = (
        *("add .", "commit -am c", "commit -m c", "stash -u", "stash pop", "reset --soft HEAD~"),
        *("checkout .", "clean -fd", "reset --hard", "status", "pack-refs --all", "branch -f base"),
        *("add a", "add -N .", "reset", "checkout HEAD a", "update-index --force-write-index"),
        *("config core.excludesFile ~/rules", "config --unset core.excludesFile"),
    )
    steps = [
        lambda: write(file, chance.choice(["1\n", "2\n", "longer\n"])),
        lambda: write(file, try_git("show", f":{file}") + "\n") if git("ls-files", file) else None,
        lambda: Path(file).unlink(missing_ok=True),
        lambda: write(rules, chance.choice(["new\n.gitignore\n", "*\n", "!new\n"])),
        lambda: rules.unlink(missing_ok=True),
        lambda: try_git(*chance.choice(commands).split()),
        lambda: write("s/a", chance.choice(["1\n", "2\n"])) if os.path.exists("s/.git") else None,
    ]
    chance.choices(steps, weights=(3, 3, 2, 2, 1, 5, 1))[0]()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "layout", ["", WORKTREE, SUBMODULE], ids=["plain", "worktree", "submodule"]
)
def test_any_series_of_changes_shows_what_git_says(repo, runs, layout, seed):
    shell(layout)
    shell("git branch base; git branch -u base")
    exclude = git("rev-parse", "--git-path", "info/exclude")
    chance, without_git = random.Random(f"{seed} {layout}"), 0
    for _ in range(30):
        _any_step(chance, exclude)
        if chance.random() < 0.7:  # The others race the clock.
            let_the_clock_tick()
        expected = truth()
        for name in ("dirty", chance.choice(PROVED), "dirty"):
            runs.clear()
            assert shown(name) == expected[name]
            without_git += not runs
    assert without_git >= 10
