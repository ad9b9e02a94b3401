"""Turning slots on and off, and what each harness then gets from its command."""

import os

import pytest

from slotline import harnesses
from slotline.backends.slots.slot import locate
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system import paths, shells
from tests.screens.driver import opened
from tests.support import (
    give_line,
    ok,
    our_folder,
    settings_file,
    slot_value,
    slotline,
    status_of,
    write,
)
from tests.windows.support import (
    CONSOLES,
    GIT,
    bar,
    bar_with,
    exe,
    files_in,
    findings,
    launcher,
    start,
)


def test_the_home_has_a_space_and_an_accent_and_holds_the_config(home):
    assert "José García" in str(home)
    assert paths.config_file() == str(home / "AppData/Local/slotline/config.toml")


@pytest.mark.parametrize("harness", harnesses.every(), ids=lambda harness: harness.id)
def test_on_draws_the_bar_and_off_gives_every_byte_back(harness, home):
    runs_commands = isinstance(harness.slot, CommandSlot)
    if runs_commands:
        file = give_line("echo old-line", harness.id)
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    before = files_in(home)
    exe("on", harness.id)
    assert status_of(harness.id)["on"] and files_in(home) != before
    if runs_commands:
        assert "project" in bar_with("old-line", harness.id)[0]
    exe("off", harness.id)
    assert files_in(home) == before


@pytest.mark.parametrize("console", CONSOLES)
@pytest.mark.parametrize("harness", ["claude", "qwen-code", "kimi-code"])
def test_with_any_console_and_no_columns_the_bar_is_drawn(harness, console):
    ok("on", harness)
    del os.environ["COLUMNS"]
    (row,) = bar(harness, console=console)
    assert "project" in row and "doctor" not in row


def test_after_an_uninstall_the_old_line_is_drawn():
    give_line("echo old-line")
    exe("on", "claude")
    launcher().unlink()
    assert bar("claude") == ["old-line"]


def test_inside_git_bash_the_original_is_still_run_by_bash():
    os.environ["PATH"] = str(GIT / "mingw64/bin")
    assert shells.find_bash("win32") == str(GIT / "bin/bash.exe")
    give_line("echo bash-${BASH_VERSION:+too}")
    exe("on", "claude")
    assert bar_with("bash-too", "claude")


def test_heal_rewrites_a_command_whose_quotes_kimi_code_would_spoil():
    exe("on", "kimi-code")
    good = slot_value("kimi-code")["command"]
    program, _, arguments = good.partition(" ")
    give_line(f'"{program}" {arguments}'.replace("\\", "/"), "kimi-code")
    exe("heal")
    assert slot_value("kimi-code")["command"] == good


def test_a_folder_on_a_missing_drive_is_an_error():
    drive = next(letter for letter in "QRSTUV" if not os.path.exists(f"{letter}:\\"))
    os.environ["COPILOT_HOME"] = f"{drive}:\\copilot"
    assert f"{drive}:\\copilot" in exe("on", "copilot-cli", status=1)
    assert not list(stash_folder().glob("*"))


def stash_folder():
    return our_folder("state") / "stash"


def test_a_file_that_is_open_for_a_moment_is_waited_for(hold):
    held = hold(give_line("echo old"))
    ok("on", "claude")
    assert held.closed and status_of()["on"]


@pytest.mark.parametrize(
    ("deed", "held"), [("on", "settings"), ("off", "settings"), ("off", "stash")]
)
def test_a_file_that_stays_open_is_named_and_nothing_is_changed(deed, held):
    give_line("echo old")
    if deed == "off":
        ok("on", "claude")
    before = settings_file().read_bytes(), [*stash_folder().glob("*")]
    file = settings_file() if held == "settings" else before[1][0]
    with file.open():
        done = slotline(deed, "claude")
    assert done.status == 1 and file.name in done.err
    assert "another program has it open. Close that program" in done.err
    assert (settings_file().read_bytes(), [*stash_folder().glob("*")]) == before


def test_doctor_finds_nothing_wrong_with_an_original_that_is_a_builtin_of_cmd():
    give_line("ver", "qwen-code")
    exe("on", "qwen-code")
    assert [one for one in findings() if one[0] != "too_slow"] == []


def test_doctor_does_not_miss_a_program_that_only_git_bash_has_on_its_path():
    give_line("bash --version")
    exe("on", "claude")
    assert "dead_original" not in dict(findings())


def test_doctor_names_an_original_that_is_gone():
    give_line(r"C:\gone\line.exe", "qwen-code")
    exe("on", "qwen-code")
    assert "dead_original" in dict(findings())


def test_a_hint_for_another_profile_can_be_typed_into_cmd(home):
    os.environ.update(CLAUDE_CONFIG_DIR=str(home / "my work"), PROMPT="$P$G")
    os.environ["PATH"] += f"{os.pathsep}{launcher().parent}"
    before = write(settings_file(), "{}\n").read_bytes()
    exe("on", "claude")
    file, hint = settings_file(), locate(harnesses.get("claude")).command_line("off")
    del os.environ["CLAUDE_CONFIG_DIR"]
    start(hint, "exec")
    assert file.read_bytes() == before


async def test_the_app_previews_the_old_line_and_switches_all_on_and_off():
    file = give_line("echo old-line", "qwen-code")
    before = file.read_bytes()
    async with opened() as app:
        await app.press("r")
        await app.until(lambda: "old-line" in "".join(app.bar))
        await app.press("a")
        assert status_of("qwen-code")["on"]
        await app.press("2", "3", "1", "a")
    assert file.read_bytes() == before
