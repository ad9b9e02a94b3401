"""The preview is the bar itself: the same code, the person's session, and their old line."""

import shutil
import threading

import pytest

from slotline.backends.preview import live
from slotline.screens.state import store
from tests.screens.driver import opened, saved
from tests.support import bar, configure, give_line, ok, payload, script, slot_value
from tests.transcript.sessions import Session

pytestmark = pytest.mark.usefixtures("three")
STRETCHED = """
stack = ["session", "me:wide", "git"]
options = { padding = 1 }
[lines."me:wide"]
left = ["model"]
middle = ["dir"]
right = ["context/percent"]
"""


@pytest.mark.parametrize("columns", [46, 132])
@pytest.mark.parametrize(
    ("harness", "session"),
    [
        ("claude", "claude-captured-after-turn"),
        ("qwen-code", "qwen-code-captured-after-turn"),
        ("droid", "droid-built"),
    ],
)
async def test_its_text_equals_render_s_for_the_same_payload_and_width(harness, session, columns):
    shutil.rmtree(".git")  # git refuses it, and only a real render says so.
    configure(STRETCHED)
    give_line("echo the old line", harness)
    ok("on", harness)
    rendered = bar(payload(session), harness, COLUMNS=columns, LINES=30)
    async with opened((columns, 30)) as app:
        await app.press(*["v"] * ["claude", "qwen-code", "droid"].index(harness))
        assert app.bar == rendered
        assert all(row in app.text for row in rendered)
    assert rendered[-1] == "the old line"


async def test_a_sample_is_labelled_and_gives_way_to_the_live_session():
    ok("on", "claude")
    async with opened() as app:
        assert "a sample session" in app.text
        bar(payload(model={"display_name": "First"}))
        await app.sees("your session")
        assert "First" in app.bar[0]
        bar(payload(model={"display_name": "Second"}))
        await app.sees("Second")


async def test_the_busy_scenario_shows_activity_before_there_is_any():
    configure('stack = ["session", "subagents", "todos"]\n')
    ok("on", "claude")
    bar()
    async with opened() as app:
        assert len(app.bar) == 2  # With the old line.
        await app.press("s")
        assert "scenario: busy" in app.text
        assert "Find the callers" in app.bar[1] and "Run the tests 2/4" in app.bar[2]


async def test_the_busy_scenario_says_how_to_see_activity():
    async with opened() as app:
        assert ":lines on activity" not in app.text
        await app.press("s")
        assert ":lines on activity adds one" in app.text
        await app.command("lines on activity")
        assert "Bash pytest" in app.bar[1] and ":lines on activity" not in app.text


async def test_it_follows_a_transcript_without_the_harness_drawing_the_bar():
    configure('stack = ["activity"]\n')
    ok("on", "claude")
    session = Session("claude-stops", 28)
    bar(session.payload)
    async with opened(now=session.now) as app:
        assert "working" in app.bar[0] and "Bash" in app.bar[0]
        session.play(34)
        await app.until(lambda: "idle" in app.bar[0])


async def test_keys_change_the_width_and_the_scenario():
    configure('stack = ["session", "limits"]\n')
    async with opened() as app:
        await app.press("s", "s")
        assert "scenario: new session" in app.text
        assert "ctx" not in app.bar[0]
        await app.press("s")
        assert "ctx 94%" in app.bar[0]
        await app.press("s")
        assert "5h 96%" in app.bar[1]
        await app.press("s", *"[[[[[")
        assert "26 of 30 columns" in app.text
        assert max(map(len, app.bar)) <= 26
        await app.command("width 55")
        assert "51 of 55 columns" in app.text
        await app.press(*"]]]]")
        assert "76 of 80 columns" in app.text


async def test_rows_past_the_cap_are_marked():
    configure('stack = ["session", "git", "machine"]\n')
    async with opened() as app:
        await app.press("down")
        assert len(app.bar) == 2
        assert "me@laptop" in app.row_with("left out")


async def test_the_old_line_of_a_slot_that_is_off_runs_only_on_a_key(project):
    give_line("touch ran; echo mine")
    async with opened() as app:
        assert "has not been run" in app.text
        assert not (project / "ran").exists()
        await app.press("r")
        assert app.bar[-1] == "mine"


async def test_a_project_s_command_is_never_run_until_the_person_says_so(project):
    shared = give_line("touch ran; echo team", path=project / ".claude" / "settings.json")
    ok("on", "claude", "--scope", "local")
    async with opened((130, 40)) as app:
        await app.press("r", "down", "down", "s")
        assert "Preview · Claude Code (local)" in app.text
        assert "is from this project's files" in app.text
        assert not (project / "ran").exists()
        await app.press("r")
        assert app.bar[-1] == "team"

        give_line("touch again", path=shared)  # Leave was for the other command.
        await app.sees("has not been run")
        await app.settle()
    assert not (project / "again").exists()


async def test_an_old_line_that_fails_says_why():
    give_line("echo no jq here >&2; exit 3")
    async with opened() as app:
        await app.press("space")
        assert "The old line failed: no jq here" in app.text


async def test_a_slow_old_line_holds_nothing_up(home):
    script(home / "old.sh", "while [ ! -e ~/go ]; do sleep 0.05; done; echo at last")
    ok("on", "claude")
    try:
        async with opened(settle=False) as app:
            await app.sees("The old line is running")
            app.send(*":lines on git", "enter")
            await app.until(lambda: len(app.bar) == 2)
            (home / "go").touch()
            await app.until(lambda: app.bar[-1] == "at last")
    finally:
        (home / "go").touch()


async def test_a_disk_that_does_not_answer_does_not_freeze_the_app(monkeypatch):
    answering, read_disk_state = threading.Event(), live.read_disk_state
    monkeypatch.setattr(store, "KEY_PATIENCE_S", 0)
    monkeypatch.setattr(
        live, "read_disk_state", lambda project: answering.wait(60) and read_disk_state(project)
    )
    try:
        async with opened(settle=False) as app:
            await app.sees("Reading your settings")
            app.send("?")
            await app.sees("Everywhere")
            app.send("escape")
            answering.set()
            await app.sees("Claude Code")
            await app.settle()
            await app.press("space")
            await app.press("p")
    finally:
        answering.set()
    assert "slotline render" in slot_value()["command"]
    assert saved()["style"] == "plain"


async def test_an_old_line_that_is_still_drawn_after_off_is_not_said_to_be_unrun():
    async with opened() as app:
        await app.press("space")
        await app.sees("my old line")
        await app.press("space")
        assert "my old line" in app.bar[-1]
        assert "as it last ran" in app.text and "has not been run" not in app.text
