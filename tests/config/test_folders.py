"""A bar per project and per profile."""

import os
import tomllib

import pytest

from slotline import sdk
from tests.support import config_file, configure, git, ok, payload, plain, render, slotline, write

LINES = "".join(
    f'[lines."me:{name}"]\nleft = ["me:{name}"]\n[components."me:{name}"]\ntext = "{name}"\n'
    for name in ("shared", "harness", "profile", "work", "inner")
)
SHARED = 'style = "minimal"\nstack = ["me:shared"]\n'
HARNESS = '[harness.claude]\nstack = ["me:harness"]\n'
PROFILE = '[profile."~/.claude-work"]\nstack = ["me:profile"]\n'
WORK = '[project."~/work"]\nstack = ["me:work"]\n'
INNER = '[project."~/work/app/"]\nstack = ["me:inner"]\n'


@pytest.fixture(autouse=True)
def folders(home):
    for folder in ("work/app/src", "workshop", ".claude-work"):
        (home / folder).mkdir(parents=True)


def session(folder, start=None):
    folder, start = (os.path.expanduser(f"~/{one}") for one in (folder, start or folder))
    return payload(cwd=folder, workspace={"current_dir": folder, "project_dir": start})


def drawn(folder, start=None, **environment):
    return [row.strip() for row in plain(render(session(folder, start), **environment))]


def saved():
    return tomllib.loads(config_file().read_text())


def test_a_project_covers_its_folder_and_all_below_and_the_longest_match_wins():
    configure(SHARED + INNER + WORK + LINES)
    folders = ("project", "work", "workshop", "work/app/src", "work", "project")
    expected = ("shared", "work", "shared", "inner", "work", "shared")
    assert [drawn(folder) for folder in folders] == [[name] for name in expected]


def test_shared_is_weakest_then_harness_profile_and_project(home):
    configure(SHARED + WORK + PROFILE + HARNESS + LINES)
    moved = {"CLAUDE_CONFIG_DIR": f"{home}/.claude-work/"}
    assert drawn("project") == ["harness"]
    assert drawn("project", **moved) == ["profile"]
    assert drawn("work", **moved) == ["work"]


def test_what_a_project_leaves_unset_comes_from_the_one_around_it():
    configure(SHARED + '[project."~/work"]\ntop = "me:work"\n' + INNER + LINES)
    assert drawn("work/app") == ["work", "inner"]


def test_a_visit_outside_the_project_keeps_its_bar():
    configure(SHARED + WORK + INNER + LINES)
    assert drawn("workshop", start="work") == ["work"]
    assert drawn("work/app", start="work") == ["inner"]


@pytest.mark.posix
def test_a_folder_is_known_by_way_of_a_link(home):
    (home / "w").symlink_to(home / "work")
    configure(SHARED + WORK.replace("~/work", "~/w") + INNER + LINES)
    assert [drawn(folder) for folder in ("work", "w", "w/app")] == [["work"], ["work"], ["inner"]]


def test_a_repository_cannot_configure_the_bar(project):
    configure(SHARED + LINES)
    for name in ("config.toml", ".slotline.toml", ".config/slotline/config.toml"):
        write(project / name, 'stack = ["me:work"]')
    assert drawn("project") == ["shared"]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('[project."work"]\nstack = []', "line 3: project.work: must be named by the whole path"),
        ('[profile."~/x"]\noptions.padding = 1', 'line 4: profile."~/x".options: unknown key'),
        ('[project."~/x"]\nstack = ["gti"]', 'line 4: project."~/x".stack: unknown line "gti"'),
        ('[project]\n"~/x" = 1', 'line 4: project."~/x": must be a table'),
    ],
)
def test_a_mistake_in_a_place_is_named(table, said):
    configure(f"{SHARED}{table}\n{LINES}")
    assert said in slotline("lines").err


def test_a_command_changes_the_stack_that_applies_here(home, monkeypatch):
    configure(SHARED + WORK + LINES)
    monkeypatch.chdir(home / "work/app")
    assert ok("lines", "on", "git") == "git is on for the project ~/work\n"
    assert ok("lines").endswith("This is the stack of the project ~/work.\n")
    assert ok("theme", "nord") == "The theme is nord\n"
    assert "It does not show here" in ok("lines", "on", "usage", "--shared")
    assert saved()["project"] == {"~/work": {"stack": ["me:work", "git"]}}
    assert (saved()["stack"], saved()["theme"]) == (["me:shared", "usage"], "nord")
    assert plain(ok("preview", "claude"))[0].strip() == "work"


def test_a_command_changes_the_profile_that_the_shell_has_chosen(home):
    configure(SHARED + PROFILE + LINES)
    ok("lines", "on", "git")
    os.environ["CLAUDE_CONFIG_DIR"] = str(home / ".claude-work")
    assert ok("lines", "on", "usage") == "usage is on for the profile ~/.claude-work\n"
    assert saved()["stack"] == ["me:shared", "git"]
    assert saved()["profile"]["~/.claude-work"]["stack"] == ["me:profile", "usage"]


def test_a_new_project_starts_from_the_stack_that_it_had_and_can_be_dropped(home, monkeypatch):
    before = configure(SHARED + LINES + WORK).read_text()
    monkeypatch.chdir(home / "work/app")
    ok("lines", "on", "git", "--project", ".")
    assert saved()["project"]["~/work/app"] == {"stack": ["me:work", "git"]}
    ok("lines", "reset")
    assert config_file().read_text().strip() == before.strip()


def test_a_project_can_do_without_a_weaker_top_line():
    configure(f'top = "me:harness"\n{SHARED}{LINES}')
    ok("lines", "--project", "~/work", "top", "--clear")
    assert (drawn("work"), drawn("project")) == (["shared"], ["harness", "shared"])


def test_a_deleted_line_leaves_every_place():
    configure(SHARED + WORK + PROFILE.replace("me:profile", "me:work") + LINES)
    ok("lines", "delete", "work")
    assert saved()["project"]["~/work"] == saved()["profile"]["~/.claude-work"] == {"stack": []}


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["on", "git", "--project", "absent"], 1, "~/project/absent is not a folder"),
        (["--shared", "on", "git", "--project", "."], 2, "only one of"),
        (["reset"], 2, "the shared stack applies here"),
    ],
)
def test_a_wrong_target_is_refused(arguments, status, said):
    run = slotline("lines", *arguments)
    assert run.status == status and said in run.err and not config_file().exists()


def test_a_script_changes_only_the_stack_that_it_names(home, monkeypatch):
    configure(SHARED + WORK + LINES)
    monkeypatch.chdir(home / "work")
    sdk.lines.show("git")
    sdk.lines.for_project(home / "work").set(["usage"])
    sdk.lines.for_profile("~/.claude-work").theme("ember")
    assert saved()["stack"] == ["me:shared", "git"]
    assert saved()["project"] == {"~/work": {"stack": ["usage"]}}
    assert saved()["profile"] == {"~/.claude-work": {"theme": "ember"}}


def test_the_preview_of_a_payload_is_of_that_sessions_project():
    configure(SHARED + WORK + LINES)
    file = write("session.json", session("work"))
    assert plain(ok("preview", "claude", "--payload", file))[0].strip() == "work"


@pytest.mark.parametrize(
    ("folder", "shown"),
    [(".claude", []), (".claude-work", ["work"]), ("acme/.claude", ["acme"]), ("p/team", ["team"])],
)
def test_a_component_names_the_profile(home, folder, shown):
    configure('style = "minimal"\nstack = ["me:p"]\nlines."me:p" = ["profile"]')
    assert drawn("project", CLAUDE_CONFIG_DIR=home / folder) == shown


def test_a_linked_worktree_has_its_repository_s_bar_unless_it_has_its_own(home):
    git("init", cwd=home / "work")
    git("commit", "--allow-empty", "-m", "first", cwd=home / "work")
    git("worktree", "add", "../beside", cwd=home / "work")
    (home / "beside/app").mkdir()
    configure(SHARED + WORK + INNER + '[project."~"]\nstack = ["me:profile"]\n' + LINES)
    assert (drawn("beside"), drawn("beside/app")) == (["work"], ["inner"])
    os.chdir(home / "beside")
    assert "for the project ~/work" in ok("lines", "on", "git")
    ok("lines", "set", "me:harness", "--project", ".")
    assert (drawn("beside"), drawn("work")[0]) == (["harness"], "work")


def test_a_folder_cannot_claim_another_repository_s_bar(home):
    git("init", cwd=home / "work")
    git("commit", "--allow-empty", "-m", "first", cwd=home / "work")
    git("worktree", "add", "../beside", cwd=home / "work")
    configure(SHARED + WORK + LINES)
    write(home / "workshop/.git", (home / "beside/.git").read_text())
    assert drawn("workshop") == ["shared"]
    forged = {
        "HEAD": "ref: refs/heads/a\n",
        "commondir": str(home / "work/.git"),
        "gitdir": "../.git",
    }
    for name, text in forged.items():
        write(home / "workshop/own" / name, text)
    write(home / "workshop/.git", "gitdir: own\n")
    assert drawn("workshop") == ["shared"]
