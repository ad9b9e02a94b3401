"""`slotline usage`."""

import csv
import json
import shutil
import time

import pytest

from tests.support import ok, our_folder, slotline, write
from tests.usage.support import DAY, NOON, draw, frame, record


@pytest.fixture(autouse=True)
def noon(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOON)


def spend(name, usd, folder="/work/api", model="opus", at=0, **more):
    draw(frame(name, usd, 60, workspace={"project_dir": folder}, model={"id": model}, **more), at)


def limits(used, week_ends):
    five_hours = {"used_percentage": used, "resets_at": NOON + 7200}
    return {"five_hour": five_hours, "seven_day": {"used_percentage": 9, "resets_at": week_ends}}


@pytest.fixture
def spent():
    spend("old", 100, at=-40 * DAY)
    spend("a", 12, at=-DAY)
    spend("b", 3, "/play/api", "haiku", -600, rate_limits=limits(80, NOON + 3 * DAY))
    for total in (0, 2_000_000):
        thread = {"id": "c", "workspace": {"cwd": "/work/site"}}
        draw({"thread": thread | {"usage": {"total": {"total_input_tokens": total}}}}, 0, "codex")


def test_with_nothing_recorded_it_says_so():
    assert ok("usage").startswith("Nothing is recorded yet.")
    empty = {"usd": 0, "tokens": 0, "rows": [], "quotas": [], "without_cost": []}
    assert json.loads(ok("usage", "--json")) == empty
    assert ok("usage", "--csv") == "key,usd,tokens\n"
    assert not record().exists()


def test_the_table_says_whose_cost_it_is_and_since_when(spent):
    assert ok("usage", "--by", "Project").splitlines() == [
        "PROJECT             COST  TOKENS",
        "work/api          $12.00     50k  ████████████████████████",
        "play/api           $3.00     50k  ██████",
        "site                   -      2M",
        "The last 30 days  $15.00    2.1M",
        "",
        "Counting since 2026-11-13.",
        "Dollars are as reported by Claude Code.",
        "No cost is reported by Codex CLI.",
        "",
        "HARNESS      PROFILE    QUOTA  USED             RESETS  SEEN     PACE",
        "Claude Code  ~/.claude  5h     ████████░░  80%  in 2h   10m ago  runs out in 55m",
        "Claude Code  ~/.claude  week   █░░░░░░░░░   9%  in 3d   10m ago  on pace",
    ]


def test_json(spent, home):
    found = json.loads(ok("usage", "--json", "--by", "harness", "--days", "1"))
    quota = {"harness": "claude", "profile": str(home / ".claude"), "seen_at": NOON - 600}
    assert found == {
        "usd": 3,
        "tokens": 2_050_450,
        "rows": [
            {"key": "claude", "usd": 3, "tokens": 50_450},
            {"key": "codex", "usd": None, "tokens": 2_000_000},
        ],
        "quotas": [
            quota | {"window": "5h", "percent": 80, "resets_at": NOON + 7200},
            quota | {"window": "week", "percent": 9, "resets_at": NOON + 3 * DAY},
        ],
        "without_cost": ["codex"],
    }
    assert json.loads(ok("usage", "--json", "--days", "9" * 30))["usd"] == 115


def test_two_accounts_and_two_profiles_stay_apart_and_an_ended_window_goes(home, monkeypatch):
    spend("a", 1, rate_limits=limits(10, NOON + DAY))
    spend("b", 2, rate_limits=limits(20, NOON + 2 * DAY))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    spend("c", 3, rate_limits=limits(30, NOON + DAY))
    quotas = json.loads(ok("usage", "--json"))["quotas"]
    assert [one["percent"] for one in quotas] == [10, 20, 9, 9, 30, 9]
    monkeypatch.setattr(time, "time", lambda: NOON + 8000)
    assert [one["window"] for one in json.loads(ok("usage", "--json"))["quotas"]] == ["week"] * 3


def listed_quotas():
    quotas = json.loads(ok("usage", "--json"))["quotas"]
    return [(one["window"], one["percent"], one["resets_at"]) for one in quotas]


def test_quotas_outlive_the_cache_and_a_clock_a_year_ahead(spent):
    spend("b", 4, at=365 * DAY, rate_limits=limits(80, NOON + 3 * DAY))
    shutil.rmtree(our_folder("cache"))
    assert listed_quotas() == [("5h", 80, NOON + 7200), ("week", 9, NOON + 3 * DAY)]


def test_a_quota_with_no_reset_is_listed_until_its_window_must_have_ended(monkeypatch):
    for name, used in (("a", 40), ("b", 30)):
        share = {"used_percentage": used}
        spend(name, 1, at=-600, rate_limits={"five_hour": share, "spend_limit": share})
    assert listed_quotas() == [("5h", 30, None), ("spend", 30, None)]
    assert ok("usage").splitlines()[-1].split()[-4:] == ["30%", "-", "10m", "ago"]
    monkeypatch.setattr(time, "time", lambda: NOON + DAY)
    assert listed_quotas() == [("spend", 30, None)]


def test_a_quota_that_gains_a_reset_is_listed_once():
    spend("a", 1, rate_limits={"five_hour": {"used_percentage": 0}})
    spend("a", 2, rate_limits=limits(3, NOON + DAY))
    assert listed_quotas() == [("5h", 3, NOON + 7200), ("week", 9, NOON + DAY)]


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [("}]}", ""), ('"percent": ', '"percent": "", "x": '), ('"history": ', '"history": [], "x": ')],
)
def test_damaged_quotas_last_until_the_next_reply(spent, sound, damaged):
    [file] = our_folder("state").glob("quotas/*")
    write(file, file.read_text().replace(sound, damaged))
    assert listed_quotas() == []
    spend("b", 4, rate_limits=limits(81, NOON + 3 * DAY))
    assert len(listed_quotas()) == len(json.loads(file.read_text())["readings"]) == 2


def test_a_name_stays_text_in_a_spreadsheet_and_in_a_terminal():
    risky = ["=SUM(A1)", "+1", "-2", "@cmd", "\t=1", "＝1", "007", "1-2"]
    names = [*risky, 'a,"b"\n=c', "[red]\x1b]0;title\x07"]
    for number, name in enumerate(names):
        spend(str(number), 20 - number, model=name)
    rows = [*csv.reader(ok("usage", "--csv", "--by", "model").splitlines(keepends=True))]
    expected = [*(f"'{name}" for name in risky), names[-2], "'[red]\\x1b]0;title\\x07"]
    assert [row[0] for row in rows] == ["key", *expected]
    assert rows[1][1:] == ["20.0", "50450"]
    assert "[red]\\x1b]0;title\\x07" in ok("usage", "--by", "model")


def test_a_damaged_file_is_named_beside_the_rest(spent):
    write(record() / "days/2026-12-22.jsonl", b"\xff\xfe")
    run = slotline("usage", "--json")
    assert (run.status, json.loads(run.out)["usd"]) == (0, 3)
    assert "days/2026-12-22.jsonl is damaged" in run.err


@pytest.mark.parametrize(
    "words", ["--days 0", "--days -1", "--days x", "--by week", "--json --csv"]
)
def test_wrong_usage(words):
    assert slotline("usage", *words.split()).status == 2
