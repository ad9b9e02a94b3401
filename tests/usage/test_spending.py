"""Today's cost counts what was spent today, once."""

import json
import os
import shutil
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotline.system import paths
from tests.drawing import remembered, value
from tests.support import configure, ok, our_folder, payload, plain, render, slotline, write

NOON = time.mktime((2026, 12, 23, 12, 0, 0, 0, 0, -1))
DAY = 86400


def frame(session_id, usd, seconds=None):
    cost = {"total_cost_usd": usd, "total_duration_ms": seconds and seconds * 1000}
    return payload(session_id=session_id, cost=cost)


def today(session_id, usd, seconds=None, at=0):
    return remembered(frame(session_id, usd, seconds), NOON + at)[1]


def folder():
    return our_folder("state") / "spending"


# Each frame is a session, its total, its own clock, and the seconds since noon.
STORIES = {
    "a fork": ([("a", 5, 60, 60), ("b", 5, 63, 900), ("b", 6, 70, 907)], 6),
    "a fork whose clock starts again": ([("a", 5, 60, 60), ("b", 5, 1, 90), ("b", 6, 9, 98)], 6),
    "a fork of yesterday's": ([("a", 5, 60, -DAY), ("b", 5, 63, 0), ("b", 6, 70, 7)], 1),
    "a clear that carries on": ([("a", 5, 60, 60), ("b", 5.5, 90, 90), ("b", 6, 99, 99)], 6),
    "a clear": ([("a", 5, 60, 60), ("b", 0, 1, 70), ("b", 5, 9, 78)], 10),
    "a restart": ([("a", 0.4, 600), ("a", 0, 1), ("a", 0.25, 30), ("a", 0.6, 60)], 1),
    "a restart with no clock": ([("a", 0.4), ("a", 0), ("a", 0.25), ("a", 0.6)], 1),
    "a restart whose zero was missed": ([("a", 0.4, 60, 60), ("a", 0.5, 40, 200)], 0.9),
    "a restart to the same total": ([("a", 2, 60, 60), ("a", 0, 1, 70), ("a", 2, 9, 78)], 4),
    "a resume": ([("a", 5, 60, -DAY), ("a", 5, 61, 0), ("a", 7, 70, 9)], 2),
    "a resume with a new clock": ([("a", 5, 600, 0), ("a", 5, 1, 60), ("a", 7, 9, 68)], 7),
    "a resume that is zero at first": ([("a", 5, 60, 0), ("a", 0, 1, 900), ("a", 5, 62, 901)], 5),
    "a resume from an older total": ([("a", 5, 600, 0), ("a", 4, 500, 60), ("a", 4.5, 510, 70)], 5.5),
    "an empty frame": ([("a", 5, 60, 60), ("a", 0, 0, 61), ("a", 5.5, 62, 62)], 5.5),
    "an overtaken frame": ([("a", 6, 61, 61), ("a", 5, 60, 61), ("a", 7, 62, 62)], 7),
    "one session in two panes": (
        [("a", 5, 600, 0), ("a", 0, 1, 9), ("a", 1, 11, 19), ("a", 6, 630, 30), ("a", 2, 32, 40)],
        8,
    ),
}  # fmt: skip


@pytest.mark.parametrize("story", STORIES)
def test_each_dollar_is_counted_once(story):
    frames, expected = STORIES[story]
    assert [today(*one) for one in frames][-1] == pytest.approx(expected)


DEEDS = st.sampled_from(["spend", "spend", "fork", "clear", "restart", "resume", "lose the cache"])


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 2), DEEDS, st.integers(1, 500)), max_size=20))
def test_any_day_of_three_panes_adds_up(home, steps):
    for kind in ("state", "cache"):
        shutil.rmtree(paths.folder(kind), ignore_errors=True)
    panes = [[f"pane {n}", 0, -n * 30] for n in range(3)]  # Its id, its total, when it began.
    spent = at = 0
    for name, total, began in panes:
        today(name, total, 1 - began, 1)
    for number, (index, deed, amount) in enumerate(steps):
        pane, at = panes[index], at + 60
        if deed == "spend":
            pane[1] += amount / 100
            spent += amount / 100
        elif deed == "lose the cache":
            shutil.rmtree(paths.folder("cache"), ignore_errors=True)
        elif deed == "resume":
            pane[2] += 50  # Its clock stood still while it was closed.
        if deed in ("fork", "clear"):
            pane[0] = f"session {number}"
        if deed in ("clear", "restart"):
            pane[1:] = 0, at - 1
        assert today(pane[0], pane[1], at - pane[2], at) == pytest.approx(spent)


def test_the_week_is_today_and_the_six_days_before():
    for days, usd in ((7, 100), (6, 4), (1, 2), (0, 1)):
        today(f"{days} days ago", usd, 60, -days * DAY)
    assert value("session/cost-week", {}, now=NOON) == "7 days $7.00"
    assert value("session/cost-today", {}, now=NOON) == "today $1.00"
    assert value("session/cost-today", {}, now=NOON + DAY) is None


def test_it_outlives_the_cache_and_so_any_upgrade():
    configure('stack = ["me:x"]\nlines."me:x" = ["session/cost-today"]')
    render(frame("a", 3, 0.001))
    shutil.rmtree(our_folder("cache"))
    assert plain(render(frame("b", 4, 0.001)))[0].split()[:2] == ["today", "$7.00"]


def test_a_file_of_format_1_is_read_and_a_newer_or_damaged_one_is_left_out():
    day, names = folder() / "2026-12-23", [f"claude-{paths.digest(one)}.json" for one in "ab"]
    write(day / names[0], '{"version": 1, "spent": 2.5, "runs": [[10, 0, 0]]}')
    newer = write(day / names[1], '{"version": 2, "cents": 900}')
    for number, junk in enumerate(("", "[]", "{", '{"version": 1, "spent": NaN, "runs": [[1]]}')):
        write(day / f"claude-{number}.json", junk)
    today("b", 0)
    assert today("a", 11) == 3.5
    assert json.loads((day / names[0]).read_text())["spent"] == 3.5
    assert json.loads(newer.read_text()) == {"version": 2, "cents": 900}


def test_old_days_are_dropped():
    for days in (91, 89, 0):
        today(f"{days} days ago", days + 1, 60, -days * DAY)
    assert sorted(os.listdir(folder())) == ["2026-09-25", "2026-12-23"]


def test_a_preview_and_doctor_record_nothing():
    ok("on", "claude")
    ok("lines", "on", "usage")
    assert "today" in ok("preview", "claude", "--payload", write("one.json", payload()))
    slotline("doctor")
    assert not folder().exists()


def test_a_record_is_written_in_place_and_a_shorter_one_leaves_nothing_of_the_last():
    today("a", 1.23456789, 60, 60)
    (file,) = folder().glob("*/*.json")
    inode = file.stat().st_ino
    assert today("a", 2, 70, 70) == pytest.approx(2)
    assert file.stat().st_ino == inode
    assert json.loads(file.read_bytes())["runs"] == [[2, 70, NOON + 70]]
