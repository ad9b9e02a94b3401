"""Each way that a bar can be blank, slow or wrong is found, and has its remedy."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.support import (
    LAUNCHER,
    configure,
    give_line,
    ok,
    our_folder,
    render,
    script,
    settings_file,
    slotline,
    write,
)

pytestmark = pytest.mark.posix


def findings(*arguments):
    """The exit status, and each finding by its mark."""
    run = slotline("doctor", "--json", *arguments)
    found = [finding for report in json.loads(run.out) for finding in report["findings"]]
    assert all(finding["remedy"] for finding in found)
    return run.status, {finding["mark"]: finding["message"] for finding in found}


def add_settings(harness, **more):
    write(settings_file(harness), json.loads(settings_file(harness).read_text()) | more)


def test_a_healthy_slot_is_clean_and_timed():
    give_line("echo old")
    ok("on", "claude")
    assert findings() == (0, {})
    report = json.loads(ok("doctor", "--json"))[1]
    assert report["facts"]["owner"] == "slotline"
    assert report["facts"]["wins here"] == "~/.claude/settings.json (user)"
    assert report["seconds"].keys() >= {"the command", "the original"}
    assert not list(our_folder("cache").glob("sessions/*"))


@pytest.mark.parametrize(
    ("harness", "settings", "key"),
    [
        ("claude", {"disableAllHooks": True}, "disableAllHooks: true"),
        ("qoder", {"disableAllHooks": True}, "disableAllHooks: true"),
        ("copilot-cli", {"footer": {"showCustom": False}}, "footer.showCustom: false"),
        ("antigravity-cli", {"statusLine": {"enabled": False}}, "statusLine.enabled: false"),
        ("qwen-code", {"tools": {"executionSandbox": True}}, "tools.executionSandbox: true"),
    ],
)
def test_a_switch_is_a_warning_and_is_left_alone(harness, settings, key):
    before = write(settings_file(harness), settings).read_bytes()
    assert key in slotline("on", harness).err
    ok("heal")
    status, found = findings()
    assert status == 1 and key in found["switched off"]
    ok("off", harness)
    assert settings_file(harness).read_bytes() == before


def test_a_policy_is_named():
    managed = Path(os.environ["SLOTLINE_SYSTEM_ROOT"]) / "etc/claude-code/managed-settings.d/a.json"
    write(managed, {"allowManagedHooksOnly": True})
    ok("on", "claude")
    status, found = findings()
    assert status == 1 and "allowManagedHooksOnly" in found["policy"]


def test_a_stronger_file_can_lift_a_switch(project):
    write(settings_file(), {"disableAllHooks": True})
    write(project / ".claude/settings.local.json", {"disableAllHooks": False})
    ok("on", "claude")
    assert findings() == (0, {})


def test_droids_own_local_file_wins(home):
    ok("on", "droid")
    give_line("echo x", "droid", home / ".factory/settings.local.json")
    assert "settings.local.json" in findings()[1]["user-local wins"]


@pytest.mark.parametrize("harness", ["claude", "droid"])
def test_folder_trust(harness, project, home):
    write(home / ".claude.json", {})
    ok("on", harness)
    status, found = findings()
    assert status == 1 and "~/project" in found["untrusted"]
    write(home / ".claude.json", {"projects": {str(home): {"hasTrustDialogAccepted": True}}})
    add_settings(harness, trustedFolders={str(project): {}})
    assert findings() == (0, {})


def test_a_dead_or_failing_original(home):
    give_line("~/.nvm/v22.15.1/bin/node ~/line.js")
    ok("on", "claude")
    status, found = findings()
    assert status == 1 and "~/.nvm/v22.15.1/bin/node" in found["dead original"]
    write(home / "line.js", "")
    script(home / ".nvm/v22.15.1/bin/node", "echo cannot find line.js >&2; exit 3")
    status, found = findings()
    assert status == 1 and "status 3: cannot find line.js" in found["original failed"]


def test_a_row_under_a_cap_is_a_mere_note():
    give_line("echo old", "qwen-code")
    ok("on", "qwen-code")
    ok("lines", "on", "context")
    assert findings() == (0, {"row cap": "The row cap leaves out a row of: context."})


def test_a_bar_with_no_row_is_not_clean():
    ok("on", "claude")
    ok("lines", "off", "session")
    status, found = findings()
    assert status == 1 and "blank" in found


def test_config_errors_and_the_last_render_error():
    ok("on", "claude")
    plugin = "from slotline.sdk import component\ncomponent('me:c')(lambda ctx: int('x'))"
    write(configure('stack = ["me:x"]\nlines."me:x" = ["me:c"]').parent / "plugins/c.py", plugin)
    render()
    configure('stack = ["sesion", "session"]')
    status, found = findings()
    assert status == 1 and 'did you mean "session"' in found["config"]
    assert "me:c failed: ValueError" in found["last render"]
    render()
    assert "last render" not in findings()[1]


def test_a_projects_command_is_run_only_on_request(project):
    give_line("touch ran; echo hi", path=project / ".claude/settings.json")
    ok("on", "claude", "--scope", "local")
    assert "not run" in findings()[1] and not (project / "ran").exists()
    assert "not run" not in findings("--run-project")[1] and (project / "ran").exists()


def test_a_launcher_that_imports_re_is_named(home, monkeypatch):
    old = write(
        home / "old/slotline", LAUNCHER.read_text().replace("import sys", "import re\nimport sys")
    )
    monkeypatch.setattr(sys, "argv", [str(old)])
    assert "old pip" in findings()[1]["slow install"]


def test_an_install_without_bytecode_is_named(home, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", str(home / "nowhere"))
    assert "no bytecode" in findings()[1]["slow install"]


def test_a_config_that_places_nothing_is_noted():
    give_line("echo old")
    ok("on", "claude")
    configure('theme = "nord"')
    status, found = findings()
    assert (status, list(found)) == (0, ["no stack"])
