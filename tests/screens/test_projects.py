"""A project's and a profile's stack, in the app."""

import os

from tests.screens.driver import opened, saved
from tests.support import configure, ok


async def test_one_key_gives_the_repository_a_stack_and_changes_go_there(project, monkeypatch):
    configure('stack = ["session"]\n')
    assert (project / ".git").exists()
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    async with opened() as app:
        await app.press("W")
        assert "the stack of the project ~/project" in app.text
        await app.command("lines on machine")
        await app.command("theme nord")
        assert len(app.bar) == 2
        own = {"~/project": {"stack": ["session", "machine"]}}
        assert saved() == {"stack": ["session"], "theme": "nord", "project": own}
        await app.press("2", "w")
        assert "harness" not in saved()
        await app.press("W")
        assert (
            "project" not in saved() and "shared by every harness" in app.text and len(app.bar) == 1
        )
        await app.press("u")
        assert saved()["project"] == own


async def test_an_empty_git_folder_is_no_project_to_give_a_stack(home, project, monkeypatch):
    for folder, expected in ((home / "temp", "~/temp/work"), (project / "src", "~/project")):
        configure('stack = ["session"]\n')
        for name in (".git", "work"):
            (folder / name).mkdir(parents=True)
        monkeypatch.chdir(folder / "work")
        async with opened() as app:
            await app.press("W")
        assert list(saved()["project"]) == [expected]


async def test_a_profiles_slot_is_previewed_and_edited_with_its_own_table(home):
    os.environ["CLAUDE_CONFIG_DIR"] = str(home / ".claude-work")
    ok("on", "claude")
    del os.environ["CLAUDE_CONFIG_DIR"]
    configure(
        'stack = ["session"]\n[profile."~/.claude-work"]\nstack = ["me:p"]\n[lines]\n"me:p" = ["profile"]'
    )
    async with opened() as app:
        app.app.store.see(slot=str(home / ".claude-work/settings.json"))
        await app.sees("the stack of the profile ~/.claude-work")
        await app.command("lines on machine")
        assert saved()["profile"]["~/.claude-work"]["stack"] == ["me:p", "machine"]
        assert "work" in app.bar[0]


async def test_a_project_that_shares_again_loses_its_preset_s_looks_and_keeps_its_own():
    configure('stack = ["session"]\n')
    async with opened() as app:
        await app.press("W", "P", *"pills", "enter", "y")
        await app.command("theme nord")
        await app.press("2")
        assert "Your bar · project ~/project" in app.text
        await app.press("W")
    assert saved()["project"] == {"~/project": {"theme": "nord"}}
