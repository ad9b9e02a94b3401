"""Activity that comes in a plugin's payload."""

import os

import pytest

from tests.support import configure, ok, payload, plain, render

LINES = 'style = "plain"\nstack = ["activity", "subagents", "todos"]'
LONG_AGO = 1_700_000_000_000
AGENT = {"type": "general", "description": "Survey the code", "started": LONG_AGO, "tokens": 16_000}


def busy(harness="opencode", **changes):
    activity = {
        "state": "working",
        "since": LONG_AGO,
        "pid": os.getpid(),
        "calls": [{"name": "bash", "target": "pytest", "started": LONG_AGO}],
        "tools": [{"name": "read", "done": 3, "failed": 1, "stopped": 2}],
        "agents": [AGENT],
        "todos": [
            {"title": "Plan", "status": "completed"},
            {"title": "Fix it", "status": "in_progress"},
            {"title": "Dropped", "status": "cancelled"},
        ],
    }
    return payload(f"{harness}-captured-after-turn") | {"activity": activity | changes}


def drawn(session, harness="opencode"):
    return "\n".join(plain(render(session, harness)))


@pytest.fixture(autouse=True)
def _lines():
    configure(LINES)


@pytest.mark.parametrize("harness", ["opencode", "pi", "kilo"])
def test_the_usual_lines_draw_it(harness):
    text = drawn(busy(harness), harness)
    wanted = ["working", "bash pytest", "read ×3 ✗1", "general: Survey the code", "Fix it 1/2"]
    assert [one for one in wanted if one not in text] == []


def test_a_call_is_not_shown_while_it_waits_for_permission():
    text = drawn(busy(state="waiting"))
    assert "waiting for you" in text and "pytest" not in text


def test_the_preview_follows_the_session_until_its_harness_has_died():
    assert "Find the callers" in ok("preview", "opencode")  # That is the sample's.
    render(busy(), "opencode")
    assert "Survey the code" in ok("preview", "opencode")
    render(busy(pid=2**31 - 4), "opencode")
    text = ok("preview", "opencode")
    assert "idle" in text and "pytest" not in text and "Survey" not in text


@pytest.mark.parametrize("junk", [None, [], "text", -1, 1e99, True, {"name": 7, "title": []}])
def test_a_damaged_entry_is_skipped_and_the_rest_is_drawn(junk):
    session = busy(since=junk, pid=junk)
    for name in ("calls", "tools", "agents", "todos"):
        session["activity"][name].insert(0, junk)
    session["activity"]["agents"] += [AGENT | {"ending": "new"}, AGENT | {"ended": LONG_AGO}]
    text = drawn(session)
    assert "bash pytest" in text and "Fix it 1/2" in text and text.count("Survey") == 1
    assert "+" not in text and "doctor" not in text + drawn(session | {"activity": junk})


def test_no_escape_or_half_character_reaches_the_terminal():
    todo = {"title": "Fix\x1b[2J\nit \ud83d", "status": "in_progress"}
    output = render(busy(todos=[todo]), "opencode")
    assert "0/1" in output and "\x1b[2J" not in output and len(plain(output)) == 3


def test_pis_compactions_and_durations_are_drawn():
    configure('stack = ["me:x"]\nlines."me:x" = ["session/compactions", "session/duration"]')
    text = drawn(busy("pi") | {"compactions": 2, "duration_ms": 2_520_000}, "pi")
    assert "compacted 2x" in text and "42m" in text
