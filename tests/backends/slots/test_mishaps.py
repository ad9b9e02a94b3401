"""Settings that were copied, linked, shared or oddly written: nothing is lost, or said wrongly."""

import errno
import json
import os
import shutil

import pytest

from tests.support import (
    LAUNCHER,
    bar,
    configure,
    give_line,
    ok,
    script,
    settings_file,
    slot_value,
    slotline,
    status_of,
    write,
)

pytestmark = pytest.mark.posix


def problems():
    reports = json.loads(slotline("doctor", "--json").out)
    found = (one for report in reports for one in report["findings"] if one["level"] != "note")
    return {one["mark"]: one["message"] for one in found}


def link_to(target):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().unlink(missing_ok=True)
    settings_file().symlink_to(target)


@pytest.mark.parametrize("named", ["qwen-code", "cluade", ""])
def test_a_command_for_another_harness_is_drift(named):
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    give_line(f"{LAUNCHER} render {named}")
    assert problems()["drift"] == "The command does not say `render claude`."
    assert "healed command" in ok("heal")
    assert bar()[-1] == "old"
    ok("off", "claude")
    assert settings_file().read_bytes() == before


@pytest.mark.parametrize(
    ("mode", "cause"), [(0o755, "needs /gone/python"), (0o644, "is not executable")]
)
def test_a_launcher_that_cannot_start_is_healed(mode, cause, home):
    ok("on", "claude")
    write(home / "old/slotline", "#!/gone/python\n").chmod(mode)
    give_line("~/old/slotline render claude")
    assert cause in problems()["dead launcher"]
    ok("heal")
    assert slot_value()["command"] == f"{LAUNCHER} render claude"


def test_a_command_that_prints_nothing_is_not_clean(home):
    ok("on", "claude")
    give_line(f"{script(home / 'old/slotline', 'true')} render claude")
    assert problems() == {"fails": "The command in the slot fails: it prints nothing."}


def test_an_administrators_disabled_slot_is_not_clean(home):
    write(home / ".grok/requirements.toml", '[ui.status_line]\ntype = "disabled"\n')
    assert "administrator" in slotline("on", "grok").err
    assert "requirements.toml" in problems()["managed wins"]


def test_a_file_that_the_harness_skips_does_not_win(project):
    write(project / ".claude/settings.json", {"statusLine": None})
    assert slotline("on", "claude").err == ""
    assert problems() == {}
    assert "would reject ~/project/.claude/settings.json" in ok("doctor")


def test_a_dry_run_warns_of_what_would_be(project):
    give_line("echo user")
    assert slotline("on", "claude", "--scope", "local", "--dry-run").err == ""
    write(settings_file(), {"statusLine": None})
    assert slotline("on", "claude", "--dry-run").err == ""
    give_line("echo project", path=project / ".claude/settings.json")
    assert "(project) wins" in slotline("on", "claude", "--dry-run").err


@pytest.mark.parametrize("last", ["work", "play"])
def test_a_link_that_is_switched_between_files_gives_each_its_own_line(last, home):
    files = {
        name: give_line(f"echo {name}", path=home / f"{name}.json") for name in ("work", "play")
    }
    before = [file.read_bytes() for file in files.values()]
    for file in files.values():
        link_to(file)
        ok("on", "claude")
    link_to(files[last])
    ok("off", "claude")
    assert [file.read_bytes() for file in files.values()] == before


@pytest.mark.parametrize("settings", [{}, {"statusLine": {"type": "command", "command": "mine"}}])
def test_a_newcomers_line_is_never_written_to_the_old_target(settings, home):
    target = write(home / "dotfiles/claude.json", settings)
    before = target.read_bytes()
    link_to(target)
    ok("on", "claude")
    settings_file().unlink()
    give_line("ccline")
    ok("on", "claude")
    assert "Restored ~/dotfiles/claude.json too" in ok("off", "claude")
    assert (target.read_bytes(), slot_value()["command"]) == (before, "ccline")


def test_a_shared_file_from_someone_else_is_changed_only_by_name(project):
    shared = project / ".claude/settings.json"
    before = give_line("slotline render claude --scope project", path=shared).read_bytes()
    configure("[options]\npadding = 4")
    assert "`slotline on claude --scope project" in ok("status")
    assert "left alone" in ok("heal")
    assert slotline("off", "--all").status == 1
    assert shared.read_bytes() == before
    ok("off", "claude", "--scope", "project")
    assert slot_value(path=shared) is None


def test_off_names_the_slots_that_stay_on(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    ok("on", "claude")
    ok("on", "claude", "--scope", "local")
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    said = ok("off", "claude")
    assert f"`CLAUDE_CONFIG_DIR={home}/work slotline off claude`" in said
    assert f"`slotline off claude --scope local --project {home}/project`" in said


def test_the_stash_of_a_deleted_project_can_be_discarded(home):
    give_line("echo theirs", path=home / "gone/.claude/settings.local.json")
    where = ("claude", "--scope", "local", "--project", home / "gone")
    ok("on", *where)
    shutil.rmtree(home / "gone")
    assert "echo theirs" in ok("stash", "discard", *where)
    assert problems() == {} and not (home / "gone").exists()


@pytest.mark.parametrize("newcomer", [None, "~/line.sh", {"type": "static", "text": "hi"}])
def test_restoring_stashes_even_a_value_that_is_no_command(newcomer):
    give_line("echo old", "qwen-code")
    ok("on", "qwen-code")
    write(settings_file("qwen-code"), {"ui": {"statusLine": newcomer}})
    ok("stash", "restore", "qwen-code")
    assert slot_value("qwen-code")["command"] == "echo old"
    assert "which `stash restore` replaced" in ok("status") and problems() == {}
    ok("stash", "restore", "qwen-code")
    assert json.loads(settings_file("qwen-code").read_text()) == {"ui": {"statusLine": newcomer}}


@pytest.mark.parametrize(
    "text",
    [
        "[ui.status_line] # mine\n# why\ntype = 'command'\ncommand = 'old' # note\n",
        "[ui.status_line] # mine\n",
    ],
)
def test_a_restored_table_has_its_comments(text):
    path = write(settings_file("grok"), text)
    ok("on", "grok")
    give_line("newcomer", "grok")
    ok("stash", "restore", "grok")
    assert path.read_text().strip() == text.strip()


@pytest.mark.parametrize(
    "text",
    ["[ui.status_line.colors]\na = 1\n", "[[ui.status_line]]\n", "[ui.status_line]\ncommand.a = 1"],
)
def test_a_slot_that_could_not_be_given_back_is_not_taken(text):
    path = write(settings_file("grok"), text)
    run = slotline("on", "grok")
    assert run.status == 1 and "cannot edit safely" in run.err
    assert path.read_text() == text


def test_an_endless_interval_is_not_inherited():
    text = '{"statusLine": {"type": "command", "command": "a", "refreshInterval": 1e999}}'
    write(settings_file(), text)
    ok("on", "claude")
    assert "refreshInterval" not in slot_value()
    ok("off", "claude")
    assert settings_file().read_text() == text


@pytest.mark.parametrize(
    ("harness", "text", "said"),
    [
        ("claude", '{"statusLine": "~/line.sh"}', 'with `off`: the value "~/line.sh"'),
        ("claude", '{"statusLine": {"type": "", "command": ""}}', "with `off`: a blank"),
        ("grok", '[ui.status_line]\ntype = "disabled"', "switched-off status line (disabled)"),
    ],
)
def test_on_says_what_it_replaced(harness, text, said):
    write(settings_file(harness), text)
    assert said in ok("on", harness)


def test_status_does_not_call_an_unreadable_slot_off():
    ok("on", "claude")
    write(settings_file(), "{")
    assert slotline("status").out.splitlines()[1].split()[:3] == ["claude", "user", "unknown"]


def test_heal_says_that_it_switched_the_config(home, monkeypatch):
    ok("on", "claude")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
    assert "healed config" in ok("heal")


def test_toml_with_bare_carriage_returns_is_named():
    write(settings_file("grok"), "a = 1\rb = 2\r")
    assert "line 1, column 6: a line ends in CR alone" in slotline("on", "grok").err


@pytest.mark.parametrize(
    ("call", "code", "step"),
    [
        ("replace", errno.ENOSPC, "Free some space"),
        ("replace", errno.EBUSY, "Mount its folder"),
        ("listdir", errno.EACCES, "Check its owner and permissions"),
    ],
)
def test_a_failure_of_the_system_has_a_next_step(call, code, step, home, monkeypatch):
    ok("on", "claude")
    write(settings_file(), json.loads(settings_file().read_text()) | {"a": 1})
    real = getattr(os, call)

    def fail(path, *rest):
        if str(path).startswith(str(home)):
            raise OSError(code, os.strerror(code), path)
        return real(path, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        run = slotline("off", "--all")
    assert run.status == 1 and os.strerror(code) in run.err and step in run.err
    assert status_of()["on"] is (call == "replace")


def test_an_unforeseen_failure_of_the_system_is_no_traceback(home, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.EACCES, "Permission denied", str(home / "locked"))

    monkeypatch.setattr("slotline.backends.slots.reading.status.read_state", fail)
    run = slotline("status")
    assert run.status == 1 and run.err.startswith("error: ~/locked: Permission denied. Check")


def test_heal_writes_a_shared_file_only_when_it_is_named(project):
    ok("on", "claude", "--scope", "project")
    shared = project / ".claude/settings.json"
    drifted = write(shared, shared.read_text().replace('"padding": 0', '"padding": 4')).read_bytes()
    assert "left alone" in ok("heal")
    assert shared.read_bytes() == drifted
    ok("on", "claude", "--scope", "project")
    assert slot_value(path=shared)["padding"] == 0
