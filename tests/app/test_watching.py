"""The screen follows what others do to the files."""

import shutil

import pytest

from slotline.system import files
from tests.screens.driver import opened, saved
from tests.support import config_file, configure, give_line, ok, settings_file, slot_value, write


@pytest.mark.usefixtures("three")
async def test_one_atomic_replace_after_another(home):
    async with opened() as app:
        for owner in ("ccstatusline", "ccline"):
            give_line(owner, path=home / "new.json").replace(settings_file())
            await app.until(lambda owner=owner: f" {owner} " in app.row_with("Claude Code"))
        ok("on", "droid")
        await app.sees("1 of 3 on")


async def test_a_symlink_s_target(home):
    target = give_line("echo", path=home / "dotfiles" / "claude.json")
    settings_file().parent.mkdir()
    settings_file().symlink_to(target)
    async with opened() as app:
        give_line("ccline", path=home / "new.json").replace(target)
        await app.until(lambda: "ccline" in app.row_with("Claude Code"))


async def test_a_harness_that_appears_goes_and_comes_back(home):
    async with opened() as app:
        assert "No coding agent with a status line was found." in app.text
        give_line("ccline", "droid")
        await app.sees("0 of 1 on")
        shutil.rmtree(home / ".factory")
        await app.sees("No coding agent")
        give_line("ccstatusline", "droid")
        await app.sees("ccstatusline")
        await app.press("space")
    assert "slotline render" in slot_value("droid")["command"]


@pytest.mark.usefixtures("three")
async def test_a_broken_config_is_shown_in_place_over_the_last_good_bar():
    async with opened() as app:
        configure('stack = ["limits"]\n')
        await app.until(lambda: "5h 38%" in app.bar[0])
        configure('stack = ["limits"\nstyle = ')
        await app.sees("config.toml: line 2")
        assert "5h 38%" in app.bar[0]
        await app.press("p")
        assert "Mend config.toml first" in app.notice
        assert config_file().read_text() == 'stack = ["limits"\nstyle = '
        configure('stack = ["session"]\n')
        await app.until(lambda: "Sample Model" in app.bar[0])
        await app.press("p")
    assert saved() == {"stack": ["session"], "style": "plain"}


@pytest.mark.usefixtures("three")
async def test_a_settings_file_that_breaks_is_shown_with_its_cause():
    async with opened() as app:
        write(settings_file(), '{\n  "model": ,\n}')
        await app.sees("✗ broken")
        assert "line 2, column 12" in app.text
        write(settings_file(), "{}")
        await app.until(lambda: "broken" not in app.text)


@pytest.mark.usefixtures("three")
async def test_a_file_that_vanishes_while_it_is_looked_at_does_not_end_the_app(monkeypatch):
    def vanished(path, *rest):
        raise FileNotFoundError(2, "No such file or directory", path)

    async with opened() as app:
        with monkeypatch.context() as patch:
            patch.setattr(files, "why_read_only", vanished)
            await app.press("down", "space")
            assert "settings.json: No such file or directory. Check that" in app.notice
        await app.press("space")
        assert "1 of 3 on" in app.text
