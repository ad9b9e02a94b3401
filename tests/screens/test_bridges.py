"""The harnesses that are reached through a bridge, on the first screen."""

from slotline.screens import text
from tests.bridges.support import persons_files
from tests.screens.driver import opened
from tests.support import ok, status_of, write


async def test_a_takes_the_plugins_and_only_space_takes_codex(home):
    for folder in (".codex", ".config/opencode", ".pi/agent"):
        (home / folder).mkdir(parents=True)
    before = persons_files()
    async with opened() as app:
        await app.press("a")
        assert [status_of(one)["on"] for one in ("codex", "opencode", "pi")] == [False, True, True]
        assert "Codex CLI is experimental" in app.notice
        await app.press("space")
        assert status_of("codex")["on"]
        await app.press("a")
    assert persons_files() == before


def test_a_diff_of_several_files_names_each_and_starts_with_the_persons_own(home):
    write(home / ".config/opencode/tui.json", {"theme": "nord"})
    unified = ok("on", "opencode", "--dry-run").partition("\n")[2]
    rows = text.diff(unified).plain.splitlines()
    assert [row for row in rows if row.startswith("~")] == [
        "~/.config/opencode/tui.json",
        "~/.config/opencode/plugins/slotline/tui.tsx",
    ]
