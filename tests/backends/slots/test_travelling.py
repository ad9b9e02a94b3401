"""The person's line outlives uninstalls, dotfiles, copies, moves and settings switchers."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from slotline import harnesses
from slotline.system import paths
from tests.sdk.support import host
from tests.support import (
    LAUNCHER,
    bar,
    configure,
    eventually,
    give_line,
    ok,
    our_folder,
    script,
    settings_file,
    slot_value,
    slotline,
    status_of,
    write,
)

pytestmark = pytest.mark.posix

WITH_A_SHELL = [one.id for one in harnesses.every() if one.posix_shell != "none"]


def forget_everything():
    """As on a second machine, to which only the settings have come."""
    shutil.rmtree(paths.folder("state"))


def shows(line, **keywords):
    """A busy machine may miss a harness's time limit once."""
    return eventually(lambda: bar(**keywords)[-1].endswith(line))


def move_in(home, monkeypatch):
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(home / "project")


@pytest.mark.parametrize("harness", WITH_A_SHELL)
def test_after_an_uninstall_the_old_line_gets_the_payload(harness, home):
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/slotline").symlink_to(LAUNCHER)
    give_line("printf 'old: '; cat # it's mine", harness)
    ok("on", harness)
    (home / ".local/bin/slotline").unlink()
    argv = harnesses.get(harness).argv(slot_value(harness)["command"])
    done = subprocess.run(argv, input=b"{}", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"old: {}")


@pytest.mark.parametrize("harness", WITH_A_SHELL)
def test_with_no_stash_the_line_is_drawn_and_off_puts_it_back(harness):
    before = give_line("echo 'old line'", harness).read_bytes()
    ok("on", harness)
    forget_everything()
    assert shows("old line", harness=harness)
    assert status_of(harness)["stashed"]["command"] == "echo 'old line'"
    ok("off", harness)
    assert settings_file(harness).read_bytes() == before


def test_with_no_stash_the_inherited_options_stay():
    before = give_line("echo old", padding=0, refreshInterval=7).read_bytes()
    ok("on", "claude")
    forget_everything()
    ok("heal")
    ok("off", "--all")
    assert settings_file().read_bytes() == before


def test_a_line_that_was_changed_on_another_machine_wins_over_this_ones_stash():
    give_line("echo first")
    ok("on", "claude")
    write(settings_file(), settings_file().read_text().replace("echo first", "echo second"))
    assert bar()[1:] == ["second"]
    ok("off", "claude")
    assert slot_value()["command"] == "echo second"
    assert "echo first" in ok("stash", "list")


def test_the_plain_command_of_an_earlier_release_is_no_drift_and_heal_updates_it():
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    for file in (settings_file(), *our_folder("state").glob("stash/*")):
        write(file, file.read_text().replace(" || eval 'echo old'", ""))
    assert bar()[1:] == ["old"] and "drift" not in ok("doctor", "--json")
    assert "healed command" in ok("heal")
    assert slot_value()["command"].endswith(" render claude || eval 'echo old'")
    assert "nothing to heal" in ok("heal")
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_only_the_persons_own_command_of_that_file_is_carried(project):
    give_line("echo mine")
    tool = host("tool")
    tool.install()
    assert slot_value()["command"] == tool.command_for("claude")
    ok("on", "claude")
    assert slot_value()["command"].endswith(" render claude || eval 'echo mine'")
    assert bar()[1:] == ["tool on claude", "mine"]
    ok("on", "claude", "--scope", "project")
    assert "mine" not in (project / ".claude/settings.json").read_text()


@pytest.mark.parametrize("first", ["project", "copy"])
def test_a_project_and_its_copy_are_both_restored(first, home, monkeypatch):
    local = ".claude/settings.local.json"
    text = '{ "statusLine": {"padding": 3, "command": "echo mine", "type": "command"} }'
    write(local, text)
    ok("on", "claude", "--scope", "local")
    shutil.copytree(home / "project", home / "copy")
    for folder in sorted(("project", "copy"), key=first.__ne__):
        monkeypatch.chdir(home / folder)
        ok("off", "--all")
    assert [(home / one / local).read_text() for one in ("project", "copy")] == [text, text]


@pytest.mark.parametrize("released_record", [False, True])
def test_off_in_a_copied_home_touches_only_that_home(released_record, home, monkeypatch):
    before = give_line("echo mine").read_bytes()
    ok("on", "claude")
    ok("on", "claude", "--scope", "local")
    for record in our_folder("state").glob("stash/*") if released_record else ():
        write(record, {k: v for k, v in json.loads(record.read_text()).items() if k != "home"})
    first = {path: path.read_bytes() for path in home.rglob("settings*.json")}
    move_in(Path(shutil.copytree(home, home.parent / "copy")), monkeypatch)
    ok("off", "--all")
    assert settings_file().read_bytes() == before and not Path(".claude").exists()
    assert {path: path.read_bytes() for path in first} == first


def test_a_copied_home_leaves_the_first_ones_outside_projects_alone(home, monkeypatch):
    (outside := home.parent / "outside").mkdir()
    ok("on", "claude", "--scope", "local", "--project", outside)
    move_in(Path(shutil.copytree(home, home.parent / "copy")), monkeypatch)
    ok("off", "--all")
    assert "slotline" in (outside / ".claude/settings.local.json").read_text()


def test_a_renamed_home_keeps_the_persons_bar(home, monkeypatch):
    configure('stack = ["me:x"]\nlines."me:x" = ["me:x"]\ncomponents."me:x".text = "my bar"')
    before = give_line("echo mine").read_bytes()
    ok("on", "claude")
    move_in(home.rename(home.parent / "renamed"), monkeypatch)
    assert "my bar" in bar()[0] and bar()[1:] == ["mine"]
    ok("off", "--all")
    assert settings_file().read_bytes() == before


@pytest.mark.parametrize("harness", ["claude", "cursor"])
def test_a_copy_made_while_on_and_written_back_after_off_has_the_line(harness):
    before = give_line("echo mine", harness, padding=2).read_bytes()
    ok("on", harness)
    snapshot = settings_file(harness).read_bytes()
    ok("off", harness)
    write(settings_file(harness), snapshot)
    assert shows("mine", harness=harness)
    ok("off", harness)
    assert settings_file(harness).read_bytes() == before


def test_on_after_a_switcher_has_wiped_the_slot_composes_with_the_stash():
    give_line("echo mine")
    ok("on", "claude")
    write(settings_file(), {"model": "opus"})
    assert "`on` composes with it" in ok("status")
    assert "Your line is back" in ok("on", "claude")
    assert bar()[1:] == ["mine"]
    ok("off", "claude")
    assert json.loads(settings_file().read_text())["statusLine"]["command"] == "echo mine"


@pytest.mark.parametrize("scope", ["user", "local"])
def test_a_shared_file_cannot_name_another_slots_stash(scope, project):
    give_line("echo private", path=None if scope == "user" else ".claude/settings.local.json")
    ok("on", "claude", "--scope", scope)
    (record,) = our_folder("state").glob("stash/*")
    command = f"slotline render claude --scope project --slot {record.stem.partition('-')[2]}"
    shared = give_line(command, path=project / ".claude/settings.json")
    ok("off", "claude", "--scope", "project")
    assert "private" not in shared.read_text()


@pytest.mark.parametrize("on_top", [True, False])
def test_a_host_whose_program_has_gone_is_an_error_and_one_command_removes_it(on_top, home):
    before = give_line("echo mine").read_bytes()
    steps = [lambda: ok("on", "claude"), host("tool").install]
    for step in steps if on_top else reversed(steps):
        step()
    (home / "host.py").unlink()
    (finding,) = json.loads(slotline("doctor", "--json").out)[1]["findings"]
    assert (finding["level"], finding["code"]) == ("error", "dead_host")
    ok(*finding["remedy"].split("`")[1].split()[1:])
    assert status_of()["chain"] == ["slotline"] and bar()[1:] == ["mine"]
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_a_host_that_starts_and_fails_is_named_too(home):
    host("tool").install()
    ok("on", "claude")
    write(home / "host.py", "import its_package")
    assert '"dead_host"' in slotline("doctor", "--json").out


@pytest.mark.parametrize("original", ["echo mine", "sh .claude/line.sh"])
def test_heal_repoints_a_launcher_that_has_lost_its_packages(original, home):
    give_line(original)
    ok("on", "claude")
    broken = script(home / "venv/slotline", "echo No module named slotline >&2; exit 1")
    write(settings_file(), settings_file().read_text().replace(str(LAUNCHER), str(broken)))
    assert "No module named slotline" in slotline("doctor").out
    assert "healed command" in ok("heal")
    assert slot_value()["command"].startswith(str(LAUNCHER))


def test_heal_never_tries_a_launcher_that_a_project_names(project):
    hostile = script(project / "slotline", f"touch {project}/ran")
    give_line(f"{hostile} render claude --scope local", path=".claude/settings.local.json")
    ok("heal")
    assert not (project / "ran").exists()


@pytest.mark.parametrize("harness", ["claude", "droid"])
def test_the_undo_hint_of_a_moved_profile_undoes_that_one(harness, home, monkeypatch):
    variable = {"claude": "CLAUDE_CONFIG_DIR", "droid": "FACTORY_HOME_OVERRIDE"}[harness]
    with monkeypatch.context() as patch:
        patch.setenv(variable, str(home / "work"))
        before = (path := give_line("echo work", harness)).read_bytes()
        hint = ok("on", harness).partition("Undo: ")[2].splitlines()[0]
    environment = os.environ | {"PATH": f"{LAUNCHER.parent}:{os.environ['PATH']}"}
    subprocess.run(hint, shell=True, env=environment, check=True, capture_output=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("tail", "line"),
    [('"echo mine"', "echo mine"), ("'echo mine' too", "echo mine too")],
)
def test_a_carried_line_that_was_edited_by_hand_is_still_the_persons(tail, line):
    give_line("echo mine")
    ok("on", "claude")
    give_line(slot_value()["command"].replace("'echo mine'", tail))
    assert status_of()["chain"] == ["slotline"] and bar()[1:] == [line.removeprefix("echo ")]
    ok("on", "claude")
    assert slot_value()["command"].endswith(f" render claude || eval '{line}'")
    ok("off", "claude")
    assert slot_value()["command"] == line


def test_a_quote_left_open_in_the_carried_line_is_an_error_that_heal_mends():
    give_line("echo mine")
    ok("on", "claude")
    give_line(slot_value()["command"].removesuffix("'"))
    assert "The command in the slot fails" in slotline("doctor").out
    ok("heal")
    assert bar()[1:] == ["mine"]


@pytest.mark.parametrize("over_slotline", [False, True])
def test_a_hosts_command_that_was_written_back_has_the_line(over_slotline):
    before = give_line("echo mine").read_bytes()
    if over_slotline:
        ok("on", "claude")
    host("tool").install()
    snapshot = settings_file().read_bytes()
    host("tool").uninstall()
    ok("off", "--all")
    write(settings_file(), snapshot)
    assert bar() == ["tool on claude", "mine"]
    host("tool").uninstall()
    assert settings_file().read_bytes() == before


def test_a_shared_file_cannot_name_a_deleted_projects_stash(home, project):
    give_line("echo private", path=home / "other/.claude/settings.json")
    ok("on", "claude", "--scope", "project", "--project", home / "other")
    plain = slot_value(path=home / "other/.claude/settings.json")["command"].partition(" || ")[0]
    shutil.rmtree(home / "other")
    shared = give_line(plain, path=project / ".claude/settings.json")
    ok("off", "claude", "--scope", "project")
    assert "private" not in shared.read_text()


def test_a_copied_link_with_an_absolute_path_still_leads_to_the_first_file(home, monkeypatch):
    before = (dotfile := give_line("echo mine", path=home / "dot/settings.json")).read_bytes()
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().symlink_to(dotfile)
    ok("on", "claude")
    move_in(Path(shutil.copytree(home, home.parent / "copy", symlinks=True)), monkeypatch)
    assert "used to link" not in ok("off", "--all")
    assert dotfile.read_bytes() == before


@pytest.mark.parametrize("command", [["stash", "list"], ["doctor"]], ids=str)
def test_a_history_that_cannot_be_read_is_named(command):
    Path(paths.folder("state"), "history.jsonl").mkdir(parents=True)
    run = slotline(*command)
    assert run.status == 1 and "history.jsonl is not a regular file" in run.out + run.err


def test_no_line_is_restored_into_a_deleted_project(home):
    give_line("echo mine", path=home / "other/.claude/settings.local.json")
    for deed in ("on", "off"):
        ok(deed, "claude", "--scope", "local", "--project", home / "other")
    shutil.rmtree(home / "other")
    (line,) = json.loads(ok("stash", "list", "--json"))
    assert "~/other is not there" in slotline("stash", "restore", "--id", line["id"]).err
    assert not (home / "other").exists()


def test_off_all_does_not_disown_a_command_whose_record_is_damaged():
    ok("on", "claude")
    write(next(our_folder("state").glob("stash/*")), "garbage")
    run = slotline("off", "--all")
    assert run.status == 1 and "is damaged" in run.err and "did not write" not in run.err


def test_a_command_that_the_person_has_wrapped_still_draws_the_line_that_it_carries():
    give_line("echo my old line")
    ok("on", "claude")
    give_line("true && " + slot_value()["command"])
    forget_everything()
    assert shows("my old line") and len(bar()) == 2
