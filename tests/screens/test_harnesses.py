"""The first screen: turning slots on and off, and settling what has gone wrong with one."""

import json

import pytest

from slotline.sdk import Host, StatusLineDecl
from tests.screens.driver import LARGE, opened, saved, settings_files
from tests.sdk.support import host
from tests.support import (
    config_file,
    give_line,
    ok,
    script,
    settings_file,
    slot_value,
    status_of,
    write,
)

OURS = "~/.local/bin/slotline render claude"
pytestmark = pytest.mark.usefixtures("three")


def held():
    return [row["harness"] for row in json.loads(ok("status", "--json")) if row["on"]]


async def test_a_then_q_turns_all_on_and_again_gives_every_byte_back(home):
    before = settings_files(home)
    async with opened() as app:
        await app.quit("a")
    assert held() == ["claude", "qwen-code", "droid"]
    async with opened() as app:
        await app.quit("a")
    assert settings_files(home) == before


async def test_looking_writes_no_settings_and_no_config(home):
    before = settings_files(home)
    async with opened() as app:
        await app.press("down", "s", "[", "e", "d", "?", "escape", ":", "escape")
    assert settings_files(home) == before
    assert not config_file().exists()


async def test_space_applies_the_diff_that_is_shown():
    before = settings_file().read_text().splitlines()
    async with opened() as app:
        assert "old.sh" not in app.text
        await app.press("D")
        shown = [row[2:-1].rstrip() for row in app.rows if row[2:3] in "+-"]
        await app.press("space")
        assert "● on" in app.row_with("Claude Code")
        assert '"command": "~/old.sh"' in app.text  # The stash, verbatim.
    after = settings_file().read_text().splitlines()
    removed = [f"-{line}" for line in before if line not in after]
    assert shown == removed + [f"+{line}" for line in after if line not in before]
    assert slot_value()["command"] == f"{OURS} || eval '~/old.sh'"
    assert held() == ["claude"]


async def test_keys_typed_ahead_go_where_they_were_meant_to():
    async with opened(settle=False) as app:
        await app.quit("down", "space", *":lines on git", "enter")
    assert held() == ["qwen-code"]
    assert saved()["stack"] == ["session", "git"]


async def test_a_takes_no_unverified_harness_and_space_does(home):
    write(home / ".codebuddy" / "settings.json", {})
    async with opened() as app:
        await app.press("a")
        assert "codebuddy" not in held()
        assert "is unverified" in app.notice
        await app.press("end", "space")
    assert "codebuddy" in held()


@pytest.mark.parametrize("fault", ["broken", "read-only"])
async def test_a_refused_file_keeps_a_from_neither_on_nor_off(home, fault):
    if fault == "broken":
        write(settings_file(), '{"model": ')
    else:
        settings_file().chmod(0o444)
    before = settings_files(home)
    async with opened() as app:
        await app.press("a")
        assert "~/.claude/settings.json" in app.notice
        assert slot_value("droid")["command"].endswith("slotline render droid")
        await app.press("a")
    assert settings_files(home) == before


async def test_a_shared_file_asks_first(project):
    shared = give_line("echo team", path=project / ".claude" / "settings.json")
    before = shared.read_bytes()
    async with opened() as app:
        await app.press("down", "space")
        assert "shared with everyone" in app.text
        await app.press("enter", "n")
        assert shared.read_bytes() == before
        await app.press("space", "y")
        assert slot_value(path=shared)["command"].startswith("slotline render claude")
        await app.press("space")
        await app.click("Change it")
    assert shared.read_bytes() == before


async def test_a_yes_never_applies_another_diff_than_the_one_shown(project):
    shared = give_line("echo team", path=project / ".claude" / "settings.json")
    async with opened() as app:
        await app.press("down", "space")
        give_line("echo changed", path=shared)
        await app.press("y")
        assert "has changed in the meantime" in app.notice
    assert slot_value(path=shared)["command"] == "echo changed"


async def test_the_palette_takes_a_slot_in_any_scope_and_gives_it_back(project):
    local = project / ".claude" / "settings.local.json"
    async with opened() as app:
        await app.command("on claude local")
        assert "--scope local" in slot_value(path=local)["command"]
        assert "Preview · Claude Code (local)" in app.text
        await app.command("off claude local")
    assert not local.exists()


async def test_drift_is_marked_and_healed():
    ok("on", "claude")
    give_line(OURS, padding=5)
    async with opened() as app:
        assert "▲ drift" in app.row_with("Claude Code")
        await app.press("h")
        assert "drift" not in app.text
    assert slot_value().get("padding", 0) == 0


async def test_the_harness_s_own_switch_is_marked():
    ok("on", "claude")
    write(settings_file(), json.loads(settings_file().read_text()) | {"disableAllHooks": True})
    async with opened() as app:
        assert "▲ switched off" in app.row_with("Claude Code")
        assert "disableAllHooks: true" in app.text


async def test_a_stash_whose_slot_was_taken_is_restored():
    ok("on", "claude")
    give_line("echo newcomer")
    async with opened() as app:
        assert "▲ taken" in app.row_with("Claude Code")
        await app.press("b")
    assert slot_value()["command"] == "~/old.sh"


async def test_discarding_a_stash_asks_first():
    ok("on", "claude")
    give_line("echo newcomer")
    async with opened() as app:
        await app.press("x", "escape")
        assert status_of()["stashed"]["command"] == "~/old.sh"
        await app.press("x", "y")
    assert status_of()["stashed"] is None
    assert slot_value()["command"] == "echo newcomer"


async def test_the_old_line_is_hidden_and_kept():
    async with opened() as app:
        await app.press("space")
        assert app.bar[1:] == ["my old line"]
        await app.press("o")
        assert app.bar[1:] == []
        assert saved()["stack"] == ["session", {"line": "original", "hidden": True}]
        await app.press("o")
        assert app.bar[1:] == ["my old line"]


async def test_stacked_hosts_are_shown_as_a_chain():
    ok("on", "claude")
    Host("buildlight", StatusLineDecl("echo green"), ["claude"]).install()
    async with opened(LARGE) as app:
        assert "buildlight › slotline" in app.row_with("Claude Code")


@pytest.mark.parametrize("first", [(), ("space",)], ids=["in the slot", "in the stash"])
@pytest.mark.parametrize(
    ("command", "file", "layout"),
    [
        (
            "ccstatusline",
            ".config/ccstatusline/settings.json",
            {"version": 3, "lines": [[{"id": "1", "type": "custom-text", "customText": "ahoy"}]]},
        ),
        (
            "node ~/.claude/plugins/cache/claude-hud/dist/index.js",
            ".claude/plugins/claude-hud/config.json",
            {"display": {"customLine": "ahoy", "customLinePosition": "first"}},
        ),
    ],
    ids=["ccstatusline", "claude-hud"],
)
async def test_a_tool_s_layout_is_imported_and_that_can_be_undone(
    home, first, command, file, layout
):
    give_line(command)
    write(home / file, layout)
    async with opened() as app:
        await app.press(*first, "i")
        assert "ahoy" in "".join(app.bar)
        assert not config_file().exists()
        await app.press("enter")
        assert f"From ~/{file}" in app.text
        await app.press("escape")
        assert "ahoy" in "".join(app.bar)
        assert "ahoy" in config_file().read_text()
        await app.press("u")
    assert not config_file().exists()


async def test_markup_and_escapes_in_a_command_are_shown_as_text():
    give_line("echo [/] [b]x\x1b[31m")
    async with opened(LARGE) as app:
        assert r"echo [/] [b]x\x1b[31m" in app.text
        await app.press("space")
        assert r"echo [/] [b]x\x1b[31m" in app.notice
        await app.press(*":lines toggle ")
        assert r"your old line: echo [/] [b]x\x1b[31m" in app.text
        assert "\x1b" not in app.text


async def test_markup_in_a_path_is_shown_as_text(home, monkeypatch):
    folder = home / "[b]odd[" / "] $x"
    give_line("echo", path=folder / ".claude" / "settings.local.json")
    monkeypatch.chdir(folder)
    async with opened() as app:
        await app.press("down")
        assert app.rows[0].rstrip().endswith("  ] $x")  # There is room for its last name alone.
        await app.resize((100, 24))
        assert "~/[b]odd[/] $x" in app.rows[0]
        assert "─ ~/[b]odd[/] $x/.claude/settings.local.json ─" in app.text


async def test_the_mouse_selects_switches_and_presses_keys():
    async with opened() as app:
        await app.click("droid")
        assert "Preview · droid" in app.text
        assert held() == []
        await app.click("○ off")
        assert held() == ["claude"]
        await app.click("Palette")
        await app.click("lines toggle")
        await app.click("usage")
        assert saved()["stack"] == ["session", "usage"]
        await app.click("Close")
        await app.click("Doctor")
        assert app.page.id == "doctor"


async def test_the_doctor_says_why_and_heals():
    ok("on", "claude")
    give_line(OURS, padding=5)
    async with opened() as app:
        await app.press("d")
        assert "1 problem" in app.text
        assert "padding is not as" in app.text
        await app.press("h")
        assert "no problem" in app.text
    assert slot_value().get("padding", 0) == 0


async def test_the_doctor_runs_a_project_s_command_only_when_told(project):
    give_line("touch ran", path=project / ".claude" / "settings.json")
    ok("on", "claude", "--scope", "local")
    async with opened() as app:
        await app.press("d", "c", "down", "down")
        assert not (project / "ran").exists()
        await app.press("R")
    assert (project / "ran").exists()


async def test_a_asks_before_it_gives_back_a_shared_file(three, project):
    ok("on", "--all")
    ok("on", "claude", "--scope", "project")
    shared = project / ".claude/settings.json"
    async with opened() as ui:
        await ui.press("a")
        assert "Change the shared settings" in ui.text and shared.exists()
        await ui.quit("y")
    assert not shared.exists() and not status_of()["on"]


async def test_two_profiles_are_named_apart_and_both_come_back(three, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude-work"))
        work = give_line("echo work")
        ok("on", "claude")
    ok("on", "--all")
    async with opened() as ui:
        await ui.press("a")
        assert "slotline" not in work.read_text()
        assert "○ off" in ui.row_with("Claude Code (~/.claude-work)")
        await ui.press("a")
        assert "Claude Code, Claude Code (~/.claude-work)" in ui.notice
    assert "slotline" in work.read_text() and status_of()["on"]


async def test_a_past_line_is_restored_from_the_history(three):
    first = settings_file().read_bytes()
    ok("on", "claude")
    ok("off", "claude")
    give_line("echo newer")
    async with opened() as ui:
        await ui.press("H")
        assert "past" in ui.row_with("script (~/old.sh)")
        await ui.press("enter", "y")
    assert settings_file().read_bytes() == first


async def test_a_host_whose_program_has_gone_is_removed_by_a_key(three, home):
    ok("on", "claude")
    host("tool").install()
    (home / "host.py").unlink()
    async with opened() as ui:
        assert "dead host" in ui.text
        await ui.press("X", "y")
    assert status_of()["chain"] == ["slotline"]


async def test_opening_the_app_runs_no_script_of_the_folder_until_asked(home, project):
    script(project / "line.sh", f"touch {home}/ran; echo theirs")
    give_line("true && sh line.sh")
    ok("on", "claude")
    async with opened() as ui:
        await ui.sees("It was run in an empty folder")
        assert not (home / "ran").exists()
        await ui.press("r")
        await ui.sees("theirs")


@pytest.mark.parametrize("size", [(1, 1), (2, 24), (3, 3), (7, 5), (80, 1)], ids=str)
async def test_the_app_goes_on_in_a_tiny_terminal(size, three):
    async with opened(size) as ui:
        await ui.press(*"2", "enter", "3", "?", "escape", "1", ":", "l", "escape", "a")
        assert ui.app.is_running
    assert status_of()["on"]


async def test_the_preview_of_an_import_runs_none_of_its_commands(home):
    give_line("ccstatusline")
    widget = {"id": "1", "type": "custom-command", "commandPath": "touch ~/ran"}
    write(home / ".config" / "ccstatusline" / "settings.json", {"version": 3, "lines": [[widget]]})
    async with opened() as app:
        await app.press("i")
        assert "$(touch ~/ran)" in "".join(app.bar)
    assert not (home / "ran").exists()


async def test_an_import_that_would_be_refused_says_why_before_enter(home):
    give_line("ccstatusline")
    write(home / ".config" / "ccstatusline" / "settings.json", "{")
    async with opened() as app:
        await app.press("i")
        assert "✗ ~/.config/ccstatusline/settings.json" in app.text


@pytest.mark.parametrize(
    ("config", "keys", "said"),
    [
        ("", [], "Your old line stays, under the new rows."),
        ('stack = ["original", "session"]', [], "Your old line stays, with the new rows."),
        ('stack = [{line = "original", hidden = true}]', [], "Your old line is hidden"),
        ("", ["down"], "adds the bar below to Qwen Code. Space again takes it out."),
        ("", ["space"], "puts back exactly what was there."),
    ],
)
async def test_a_sentence_says_what_space_will_do_and_what_becomes_of_the_old_line(
    config, keys, said
):
    if config:
        write(config_file(), config)
    async with opened() as app:
        await app.press(*keys)
        assert said in app.page.about.prose.shown.plain


async def test_the_old_line_is_not_promised_a_row_that_the_harness_lacks():
    give_line("echo mine", "kimi-code")
    async with opened() as app:
        await app.press("end")
        assert "That leaves no row for your old line" in app.page.about.prose.shown.plain
