"""The newest reading of a quota in the same window wins."""

import time

import pytest

from tests.drawing import NOW, item, preview, remembered, value
from tests.support import payload, plain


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


def test_a_pane_whose_window_has_passed_is_not_given_what_may_be_another_accounts():
    draw(pane("busy", 3))
    assert draw(pane("idle", 97, NOW - 60)) is None


def test_two_accounts_of_one_profile_each_show_their_own():
    first, second = pane("first", 97, NOW + 7200), pane("second", 4)
    assert [*map(draw, (first, second, first, second))] == ["5h 97%", "5h 4%"] * 2


def test_accounts_whose_hours_end_together_are_told_apart_by_their_weeks():
    first, second = pane("first", 97), pane("second", 4)
    for days, session in enumerate((first, second), 1):
        session["rate_limits"]["seven_day"] = {"used_percentage": 1, "resets_at": NOW + days * 9e4}
    assert [*map(draw, (first, second, first))] == ["5h 97%", "5h 4%", "5h 97%"]


def test_a_session_that_changes_account_shows_the_new_one_and_spares_the_old():
    frames = (pane("a", 97), pane("b", 50), pane("a", 4, NOW + 900), pane("b", 50))
    assert [*map(draw, frames)][2:] == ["5h 4%", "5h 97%"]


def limits_row(session, harness="claude"):
    shown = preview('style = "plain"\nstack = ["limits"]', session, 300, harness)
    row = "".join(plain(shown.draw().text))
    remembered(session, harness=harness)
    return row


def codex_limit(*windows, id="codex"):
    fields = ("used_percent", "window_minutes", "resets_at")
    keys = zip(("primary_limit", "secondary_limit"), windows, strict=False)
    return {"limit_id": id} | {key: dict(zip(fields, one, strict=False)) for key, one in keys}


def codex(*limits, thread="one"):
    session = payload("codex-captured-after-turn", account={"rate_limits": [*limits]})
    session["thread"]["id"] = thread
    return session


def test_a_new_codex_thread_on_another_account_shows_its_own_week():
    limits_row(codex(codex_limit((97, 10080, NOW + 500_000))), "codex")
    other = codex(codex_limit((12, 10080, NOW + 90_000)), thread="two")
    assert limits_row(other, "codex").startswith("week 12%")


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (codex_limit((23, 299), (41, 10079)), "5h 23% | week 41%"),
        (codex_limit((87, 43200, NOW + 86400)), "month 87% resets in 1d | on pace"),
        (codex_limit((5, 120), (9, 4320)), "3d 9%, 2h 5%"),
        (codex_limit((5, None)), "primary limit 5%"),
        (codex_limit((60, 300), id="spark"), "spark 5h 60%"),
        (codex_limit((60, 300), id="me@example.com"), ""),
        (codex_limit((104, 300, NOW + 60)), "5h 104% · resets in 1m | 5h spent"),
    ],
)
def test_every_window_of_codex_is_shown_under_a_true_name(limit, expected):
    assert limits_row(codex(limit), "codex") == expected


def test_nothing_is_left_of_an_overspent_quota():
    found = item("limits/five-hour", pane("a", 104), "remaining = true")
    assert (found.text, found.tone) == ("5h 0%", "critical")


def test_antigravity_shows_the_buckets_of_other_models_too():
    quota = {"gemini-5h": {"remaining_fraction": 0.9}, "3p-5h": {"remaining_fraction": 0.25}}
    session = payload("antigravity-cli-built", quota=quota)
    assert limits_row(session, "antigravity-cli") == "5h 10% | 3p-5h 75%"


def test_the_dollars_of_a_spend_limit_are_of_the_same_reading_as_its_percentage():
    def spent(session_id, usd):
        limit = {"used_percentage": usd / 2, "resets_at": NOW + 60, "period": "monthly"}
        limit |= {"used_usd": usd, "limit_usd": 200}
        return limits_row(payload(session_id=session_id, rate_limits={"spend_limit": limit}))

    assert spent("busy", 93) == spent("idle", 10) == "spend 47% · $93.00 of $200 monthly"


@pytest.mark.parametrize(
    ("used_minutes_ago", "expected"),
    [
        pytest.param({0: 55}, "on pace", id="the average is all that is known"),
        pytest.param({5: 30, 0: 55}, "5h runs out in 1h1m", id="a burst"),
        pytest.param({120: 30, 5: 30.1, 0: 55}, "5h runs out in 1h17m", id="a burst after a rest"),
        pytest.param({n: 55 - n for n in range(50, -1, -1)}, "5h runs out in 45m", id="steady"),
        pytest.param({100: 30, 90: 80}, "on pace", id="a rest after a burst"),
    ],
)
def test_the_pace_follows_the_recent_rate(used_minutes_ago, expected):
    for minutes, used in used_minutes_ago.items():
        remembered(session := pane("a", used, NOW + 7200), NOW - minutes * 60)
    assert value("limits/pace", session) == expected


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
