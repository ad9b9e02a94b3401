"""The newest reading of a quota in a profile wins."""

import time

import pytest

from tests.drawing import NOW, remembered, value
from tests.support import payload


def pane(session_id, used, resets=NOW + 3600):
    limits = {"five_hour": {"used_percentage": used, "resets_at": resets}}
    return payload(session_id=session_id, rate_limits=limits)


def draw(session):
    shown = value("limits/five-hour", session)
    remembered(session)
    return shown


def test_an_idle_pane_shows_what_a_busy_one_was_told():
    frames = (pane("idle", 54), pane("busy", 95), pane("idle", 54), pane("busy", 95))
    assert [*map(draw, frames)] == ["5h 54%", "5h 95%", "5h 95%", "5h 95%"]


def test_a_newer_reading_wins_even_when_it_is_lower():
    frames = (pane("idle", 90), pane("busy", 95), pane("busy", 20), pane("idle", 90))
    assert [*map(draw, frames)][2:] == ["5h 20%", "5h 20%"]


def test_a_pane_whose_window_has_passed_shows_the_next():
    draw(pane("busy", 3))
    assert draw(pane("idle", 97, NOW - 60)) == "5h 3%"


def test_another_profile_and_a_session_without_a_quota_are_apart(home, monkeypatch):
    draw(pane("busy", 95))
    assert draw(payload(session_id="by key")) is None
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    assert draw(pane("work", 10)) == "5h 10%"


def test_antigravity_shows_the_models_own_bucket():
    left = {
        "gemini-5h": 0.9,
        "gemini-weekly": 0.8,
        "gemini-argon-wtu-weekly": 0.1,
        "3p-weekly": 0.5,
    }
    quota = {
        name: {"remaining_fraction": one, "reset_time": NOW + 60} for name, one in left.items()
    }
    shown = []
    for name in ("Gemini 4 Argon (High)", "Gemini 3.8 Flash", "Claude Opus 5.6"):
        session = payload("antigravity-cli-built", model={"display_name": name}, quota=quota)
        windows = ("limits/five-hour", "limits/weekly")
        shown.append([value(one, session, harness="antigravity-cli") for one in windows])
        remembered(session, harness="antigravity-cli")
    assert shown == [["5h 10%", "week 90%"], ["5h 10%", "week 20%"], [None, "week 50%"]]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("five-hour", "", "resets 14:00"),
        ("weekly", "", "resets Sun 14:00"),
        ("weekly", 'format = "%A"', "resets Sunday"),
    ],
)
def test_a_reset_as_a_clock_time_or_a_day(name, options, expected):
    window = {"used_percentage": 5, "resets_at": time.mktime((2026, 12, 27, 13, 59, 59, 0, 0, -1))}
    session = payload(rate_limits={"five_hour": window, "seven_day": window})
    assert value(f"limits/{name}-reset-at", session, options) == expected
