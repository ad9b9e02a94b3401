"""Doctor says why an activity line has no row."""

import json

import pytest

from tests.support import bar, ok, slotline, write
from tests.transcript.sessions import Session


def why_empty(line, session, harness="claude"):
    ok("lines", "set", line)
    ok("on", harness)
    bar(session, harness)
    reports = json.loads(slotline("doctor", "--json").out)
    found = [one for report in reports for one in report["findings"]]
    return " ".join(one["message"] for one in found if one["mark"] == "empty")


@pytest.mark.parametrize(
    ("line", "reason"),
    [("todos", "model has no todo tools"), ("subagents", "no subagent is running")],
)
def test_a_session_that_has_none(line, reason):
    assert reason in why_empty(line, Session("claude-stops", 28).payload)


def test_a_session_that_has_some():
    assert why_empty("todos", Session("claude-tools", 86).payload) == ""


def test_a_session_with_no_transcript_yet():
    session = Session("claude-tools")
    session.path.unlink()
    assert "has no transcript" in why_empty("activity", session.payload)


def test_a_transcript_that_cannot_be_read():
    session = Session("claude-tools")
    session.path.unlink()
    write(session.path / "a file", "")
    assert ".jsonl cannot be read (" in why_empty("activity", session.payload)


def test_a_harness_that_records_nothing(home):
    (home / ".factory").mkdir()
    assert "droid does not report this" in why_empty("activity", {}, "droid")
