"""The rules of slots, through the commands."""

import json
import shutil
import sys

import pytest

from slotline.backends.slots.commands import owners
from slotline.stash import location
from slotline.system import paths
from tests import support
from tests.support import (
    LAUNCHER,
    bar,
    configure,
    git,
    give_line,
    ok,
    our_folder,
    payload,
    settings_file,
    slot_value,
    slotline,
    status_of,
    write,
)

pytestmark = pytest.mark.posix


def edit_slot(harness="claude", **keys):
    path = settings_file(harness)
    settings = json.loads(path.read_text())
    slot = settings["ui"]["statusLine"] if harness == "qwen-code" else settings["statusLine"]
    slot.update(keys)
    write(path, settings)


def test_on_names_the_owner_and_stashes_once(home):
    give_line("ccline", padding=2, refreshInterval=10)
    said = ok("on", "claude")
    assert "Your old line is kept: ccline" in said and paths.tilde(location.folder()) in said
    assert "slotline off claude" in said
    assert "already on" in ok("on", "claude")
    assert status_of() == {
        "harness": "claude",
        "scope": "user",
        "path": str(home / ".claude/settings.json"),
        "detected": True,
        "on": True,
        "owner": "slotline",
        "command": f"{LAUNCHER} render claude --was-padding=2 || eval 'ccline'",
        "stashed": {"type": "command", "command": "ccline", "padding": 2, "refreshInterval": 10},
        "chain": ["slotline"],
    }
    assert (slot_value()["padding"], slot_value()["refreshInterval"]) == (0, 10)


def test_a_dry_run_prints_the_diff_and_writes_nothing():
    settings = {f"key{number}": number for number in range(20)}
    before = write(
        settings_file(), settings | {"statusLine": {"type": "command", "command": "old"}}
    ).read_bytes()
    said = ok("on", "claude", "--dry-run")
    assert "@@ -21,6 +21,6 @@" in said and '\n-    "command": "old"\n+    "command": "' in said
    assert settings_file().read_bytes() == before and not our_folder("state").exists()


def test_all_takes_what_is_detected_and_verified(home):
    (home / ".qwen").mkdir()
    (home / ".codebuddy").mkdir()
    (home / ".gemini").mkdir()
    support.script(home / "bin/droid", f"touch {home}/ran")
    support.script(home / "bin/copilot", "")
    assert "unverified" in ok("on", "--all")
    assert [row["harness"] for row in json.loads(ok("status", "--json")) if row["on"]] == [
        "qwen-code",
        "droid",
    ]
    assert slot_value("droid")["maxRows"] == 3 and slot_value("qwen-code")["respectUserColors"]
    assert not (home / "ran").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["on"], 2, "name a harness"),
        (["on", "cluade"], 2, 'did you mean "claude"'),
        (["on", "gemini"], 2, "built-in items, which its /footer command chooses"),
        (["on", "--all"], 1, "No harness was detected"),
        (["on", "antigravity-cli", "--scope", "project"], 1, "has no project scope"),
        (["on", "claude", "--project", "."], 2, "--project needs --scope"),
        (["on", "claude", "--scope", "local", "--project", "nowhere"], 1, "is not a folder"),
        (["on", "claude", "--scope", "project", "--project", "~"], 1, "user file, not a project's"),
        (["stash", "restore", "claude"], 1, "has no stash"),
    ],
)
def test_refusals(arguments, status, said):
    run = slotline(*arguments)
    assert run.status == status and said in run.err


def test_a_bridge_that_is_off_does_not_make_a_bare_on_ambiguous(home):
    give_line("echo mine")
    for folder in (".codex", ".pi/agent"):
        (home / folder).mkdir(parents=True)
    ok("on")
    assert [status_of(one)["on"] for one in ("claude", "codex", "pi")] == [True, False, False]
    ok("on", "pi")
    assert "name a harness (detected: claude, pi)" in slotline("off").err


def test_with_no_terminal_the_status_is_printed(home):
    give_line("echo '\x1b[31m'")
    write(home / ".gemini/settings.json", {})
    ok("on")  # With one harness detected, it need not be named.
    said = ok()
    assert "slotline" in said and "Gemini CLI has no slot" in said
    assert "\\x1b[31m" in said and "\x1b" not in said


def test_a_takeover_is_reported_and_both_stashes_are_kept():
    give_line("echo first")
    ok("on", "claude")
    taken = give_line("ccline").read_bytes()
    assert "taken by ccline" in ok("status")
    ok("on", "claude")
    assert status_of()["stashed"]["command"] == "ccline"
    assert "older stash" in ok("status")
    ok("off", "claude")
    assert settings_file().read_bytes() == taken

    ok("stash", "restore", "claude")
    assert (slot_value()["command"], status_of()["stashed"]["command"]) == ("echo first", "ccline")
    assert "ccline" in ok("stash", "discard", "claude")
    assert (slot_value()["command"], status_of()["stashed"]) == ("echo first", None)


@pytest.mark.parametrize("harness", ["claude", "grok"])
def test_a_stash_is_restored_into_a_file_that_has_gone(harness):
    give_line("echo first", harness, padding=1)
    ok("on", harness)
    settings_file(harness).unlink()
    ok("stash", "restore", harness)
    assert slot_value(harness) == {"type": "command", "command": "echo first", "padding": 1}
    assert status_of(harness)["stashed"] is None


def test_ours_without_a_stash_is_never_stashed():
    give_line(f"{LAUNCHER} render claude", refreshInterval=4)
    during = settings_file().read_bytes()
    ok("on", "claude")
    assert settings_file().read_bytes() == during
    assert (status_of()["on"], status_of()["stashed"]) == (True, None)
    assert len(bar()) == 1
    assert "no stash" in ok("off", "--all")
    assert json.loads(settings_file().read_text()) == {}


@pytest.mark.parametrize(
    ("ui", "said"),
    [
        ({}, "its default preset"),
        ({"statusLine": None}, "switched-off"),
        ({"statusLine": {"type": "preset", "items": ["git-branch"]}}, "a preset"),
        ({"statusLine": {"command": "echo never run without a type"}}, "inline"),
    ],
)
def test_qwens_states_are_kept_apart(ui, said):
    before = write(settings_file("qwen-code"), {"ui": ui}).read_bytes()
    assert said in ok("on", "qwen-code")
    assert slot_value("qwen-code")["type"] == "command"
    assert len(bar(payload("qwen-code-captured-start"), "qwen-code")) == 1
    ok("off", "qwen-code")
    assert settings_file("qwen-code").read_bytes() == before


@pytest.mark.parametrize(
    "before", [None, True, {"type": "", "command": "echo old", "enabled": True}]
)
def test_antigravitys_switch_is_the_persons(before):
    write(settings_file("antigravity-cli"), {} if before is None else {"statusLine": before})
    ok("on", "antigravity-cli")
    edit_slot("antigravity-cli", enabled=False)
    assert "hides the bar" in ok("status")
    ok("heal")
    assert slot_value("antigravity-cli")["enabled"] is False
    ok("off", "antigravity-cli")
    assert slot_value("antigravity-cli") == (before if isinstance(before, dict) else {}) | {
        "enabled": False
    }


def test_claude_is_never_left_with_a_slot_that_it_would_reject():
    write(settings_file(), {"a": 1})
    ok("on", "claude")
    edit_slot(hideVimModeIndicator=True)
    assert "hideVimModeIndicator" in ok("off", "claude")
    assert json.loads(settings_file().read_text()) == {"a": 1}


def test_a_key_that_the_harness_erased_comes_back():
    give_line("echo old", note="mine")
    ok("on", "claude")
    give_line(slot_value()["command"])
    ok("off", "claude")
    assert slot_value() == {"type": "command", "command": "echo old", "note": "mine"}


def test_drift_is_healed_and_off_is_still_exact():
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    edit_slot(padding=5)
    assert "padding is not as slotline declares" in ok("status")
    assert "healed padding" in ok("heal")
    assert "padding" not in slot_value()
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_a_change_to_the_config_updates_the_slots_we_hold(project):
    from slotline.backends.changes import config_changes

    ok("on", "claude", "droid")
    ok("on", "claude", "--scope", "project")
    shared = (project / ".claude/settings.json").read_bytes()
    file = config_changes.config_file("a test", pytest.fail)
    config_changes.open_lines(file, "harness", None).set_option("refresh_interval", 3)
    config_changes.open_lines(file, "harness", "droid").set_option("max_lines", 2)
    assert (slot_value()["refreshInterval"], slot_value("droid")["maxRows"]) == (3, 2)
    assert (project / ".claude/settings.json").read_bytes() == shared


def test_the_launchers_link_is_written_and_healed(home):
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/slotline").symlink_to(LAUNCHER)
    give_line("echo old")
    ok("on", "claude")
    assert slot_value()["command"] == "~/.local/bin/slotline render claude || eval 'echo old'"
    (home / ".local/bin/slotline").unlink()
    run = slotline("doctor")
    assert run.status == 1 and "~/.local/bin/slotline is not there" in run.out
    ok("heal")
    assert bar()[-1] == "old"


@pytest.mark.parametrize(
    "prefix", [".cache/uv/archive-v0/x1", ".cache/pipx/abc", ".local/pipx/.cache/abc"]
)
def test_a_throwaway_install_gives_back_but_does_not_take(prefix, home, monkeypatch):
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    monkeypatch.setattr(sys, "prefix", str(home / prefix))
    run = slotline("on", "droid")
    assert run.status == 1 and "uv tool install" in run.err
    ok("off", "--all")
    assert settings_file().read_bytes() == before


def test_a_broken_config_stops_on_but_not_off():
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    broken = configure('stack = ["session"\ntheme = ').read_bytes()
    for arguments in (["on", "droid"], ["lines", "on", "git"], ["status"]):
        run = slotline(*arguments)
        assert run.status == 1 and "config.toml: line 2, column 1" in run.err
    ok("off", "claude")
    assert (settings_file().read_bytes(), support.config_file().read_bytes()) == (before, broken)


@pytest.mark.parametrize(
    ("harness", "text", "warning"),
    [
        ("claude", '{"a": [1,]}', "trailing commas"),
        ("claude", "// mine\n{}", "comments"),
        ("droid", '// mine\n{"a": 1,}', "it has trailing commas"),
        ("qwen-code", "// mine\n{}", None),
        ("copilot-cli", '// mine\n{"a": 1,}', None),
    ],
)
def test_a_warning_where_the_harness_would_reject_the_file(harness, text, warning):
    write(settings_file(harness), text)
    run = slotline("on", harness)
    assert run.status == 0
    assert warning in run.err if warning else run.err == ""


def test_the_file_that_wins_here_is_named_and_left_alone(project):
    give_line("echo user")
    theirs = give_line("echo project", path=project / ".claude/settings.json")
    before = theirs.read_bytes()
    assert "~/project/.claude/settings.json (project) wins" in slotline("on", "claude").err
    ok("on", "claude", "--scope", "local")
    assert theirs.read_bytes() == before
    assert bar(path=project / ".claude/settings.local.json")[1:] == ["project"]


def test_a_shared_file_gets_the_bare_name_and_a_warning(project):
    assert "shared with everyone" in slotline("on", "claude", "--scope", "project").err
    command = slot_value(path=project / ".claude/settings.json")["command"]
    assert command.startswith("slotline render claude --scope project")


def test_an_empty_project_slot_looks_through_ours_to_the_users_line(project, home, monkeypatch):
    git("init")
    (project / "sub").mkdir()
    give_line("echo user")
    ok("on", "claude")
    ok("on", "claude", "--scope", "local", "--project", "sub")
    monkeypatch.chdir(project / "sub")
    rows = bar(
        payload(workspace={"current_dir": str(project / "sub")}),
        path=project / ".claude/settings.local.json",
    )
    assert "sub" in rows[0] and rows[1:] == ["user"]
    monkeypatch.chdir(home)
    ok("off", "--all")
    assert not (project / ".claude").exists()


@pytest.mark.parametrize("keep_first", [True, False], ids=["copied", "moved"])
def test_a_project_in_another_place_still_finds_its_stash(project, home, monkeypatch, keep_first):
    before = give_line("echo theirs", path=project / ".claude/settings.local.json").read_bytes()
    ok("on", "claude", "--scope", "local")
    monkeypatch.chdir(home)
    (shutil.copytree if keep_first else shutil.move)(project, home / "elsewhere")
    moved = home / "elsewhere/.claude/settings.local.json"
    assert bar(path=moved)[1:] == ["theirs"]
    ok("off", "claude", "--scope", "local", "--project", "elsewhere")
    assert moved.read_bytes() == before
    assert len(list(our_folder("state").glob("stash/*"))) == keep_first


def test_each_profile_has_its_own_stash(home, monkeypatch):
    first = give_line("echo first")
    ok("on", "claude")
    untouched = first.read_bytes()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    second = give_line("echo second")
    ok("on", "claude")
    assert first.read_bytes() == untouched and bar()[-1] == "second"
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    assert (bar()[-1], bar(path=second)[-1]) == ("first", "second")
    ok("off", "--all")
    assert [slot_value(path=path)["command"] for path in (first, second)] == [
        "echo first",
        "echo second",
    ]


def test_profiles_that_link_to_one_file_share_its_stash(home, monkeypatch):
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    (home / "work").mkdir()
    (home / "work/settings.json").symlink_to(settings_file())
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    assert bar()[-1] == "old"
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_qwens_home_is_read_from_its_env_file(home):
    write(home / ".env", "OTHER=1\nexport QWEN_HOME='~/q' # moved\n")
    ok("on", "qwen-code")
    assert (home / "q/settings.json").exists()


def test_render_needs_none_of_the_shells_xdg_variables(home, monkeypatch):
    names = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
    for name in names:
        monkeypatch.setenv(name, str(home / name))
    configure('stack = ["me:x"]\n[lines]\n"me:x" = ["version"]')
    give_line("echo old")
    ok("on", "claude")
    for name in names:
        monkeypatch.delenv(name)
    assert bar(NO_COLOR=1) == ["v2.1.358", "old"]


@pytest.mark.parametrize(
    ("command", "owner"),
    [
        ("", "none"),
        ("~/.local/bin/slotline render claude", "slotline"),
        ("'/a b/slotline' render droid --new-flag", "slotline"),
        ('"C:\\Program Files\\slotline.exe" render claude', "slotline"),
        ("NO_COLOR=1 python3 -m slotline render claude", "slotline"),
        ("slotline render claude | tr a b", "inline"),
        ("echo slotline render claude", "inline"),
        ("~/slotline/mine.sh render", "script"),
        ("not-slotline render claude", "inline"),
        (
            "bash -c 'd=$(ls ~/.claude/plugins/cache/claude-hud/*/); node \"${d}dist/index.js\"'",
            "claude-hud",
        ),
        ("npx -y ccstatusline@latest", "ccstatusline"),
        ("bunx cc-statusline", "inline"),
        ("~/ccstatusline-wrapper.sh", "script"),
        ("npx -y @scope/claude-powerline@1.2 --style=x", "claude-powerline"),
        ("bun x ccusage statusline", "ccusage"),
        ("ccusage daily", "inline"),
        ("C:\\Users\\me\\.claude\\ccline\\ccline.exe", "ccline"),
        ("oh-my-posh copilot --config ~/a.json", "oh-my-posh"),
        ("starship statusline claude-code", "starship"),
        ("cd x && starship prompt", "starship"),
        ("~/.local/bin/starship-claude", "starship"),
        ('node "$HOME/.claude/hooks/gsd-statusline.js"', "gsd"),
        ("node ~/.claude/hud/omc-hud.mjs", "oh-my-claudecode"),
        ("powershell -NoProfile -File C:\\Users\\me\\line.ps1", "script"),
        ("python3 ~/line.py --short", "script"),
        ("jq -r '.model.id'", "inline"),
        ("input=$(cat); echo hi", "inline"),
    ],
)
def test_owners(command, owner):
    assert owners.owner({"type": "command", "command": command}) == owner
