"""Each dollar is counted once, whatever happens to sessions, clocks and the disk."""

import json
import os
import shutil
import subprocess
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotline.system import paths
from slotline.usage import archive
from slotline.usage.record import take_lock
from tests.drawing import remembered, value
from tests.support import (
    LAUNCHER,
    configure,
    git,
    lend_compiled_code,
    ok,
    our_folder,
    payload,
    plain,
    render,
    slotline,
    write,
)
from tests.usage.support import DAY, NOON, draw, frame, record, report, usd_by
from tests.vcs.repositories import make_repository

YEAR = 365 * DAY


def today(session_id, usd, seconds=None, at=0):
    return remembered(frame(session_id, usd, seconds), NOON + at)[1]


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
    "a clock set back, and the session's with it": ([("a", 5, 4000, 0), ("a", 6, 400, -3600)], 6),
    "a clock set back after a restart": (
        [("a", 1, 60, 0), ("a", 0, 1, 90), ("a", 2, 91, 180), ("a", 3, 99, -3600)],
        4,
    ),
}  # fmt: skip


@pytest.mark.parametrize("story", STORIES)
def test_each_dollar_is_counted_once(story):
    frames, expected = STORIES[story]
    assert [today(*one) for one in frames][-1] == pytest.approx(expected)


DEEDS = ["spend"] * 4 + ["fork", "clear", "restart", "resume", "change the model", "lose the cache"]
JUMPS = [0] * 4 + [DAY, -DAY, YEAR, -YEAR, 3600, -3600]
STEP = st.tuples(
    st.integers(0, 2), st.sampled_from(DEEDS), st.integers(1, 500), st.sampled_from(JUMPS)
)


class Pane:
    def __init__(self, number):
        self.id, self.model, self.total, self.seconds = (
            f"pane {number}",
            "first",
            0,
            1 + number * 30,
        )


@settings(max_examples=60)
@given(st.lists(STEP, min_size=20, max_size=30), st.sampled_from([24_000, 400]))
def test_any_sessions_resumes_forks_and_clock_changes_sum_to_what_was_spent(
    monkeypatch, steps, room
):
    for kind in ("state", "cache"):
        shutil.rmtree(paths.folder(kind), ignore_errors=True)
    # With little room, sessions are archived all the time.
    monkeypatch.setattr(archive, "_MOST_RECENT_BYTES", room)
    panes, spent, at = [*map(Pane, range(3))], {}, 0

    def show(pane):
        draw(frame(pane.id, pane.total, pane.seconds, model={"id": pane.model}), at)

    for pane in panes:
        show(pane)
    for number, (index, deed, amount, jump) in enumerate(steps):
        pane, at = panes[index], at + 60 + jump
        for one in panes:
            one.seconds += 60
        if deed == "spend":
            usd = amount / 100 + number / 1e6  # As with real prices, no two totals are equal.
            pane.total += usd
            spent[pane.model] = spent.get(pane.model, 0) + usd
        elif deed == "lose the cache":
            shutil.rmtree(paths.folder("cache"), ignore_errors=True)
        elif deed == "resume":
            pane.seconds -= 50  # Its clock stood still while it was closed.
        elif deed == "change the model":
            pane.model = f"model {amount % 3}"
        if deed == "clear" or (deed == "fork" and room > 400):
            pane.id = f"session {number}"
        if deed in ("clear", "restart"):
            pane.total, pane.seconds = 0, 1
        show(pane)
    assert usd_by("model") == pytest.approx(spent)


def test_a_worktree_counts_for_its_repository(home):
    git("worktree", "add", home / "fix", cwd=make_repository(home / "project"))
    draw(frame("a", 1, 9))
    draw(frame("b", 2, 8, workspace={"project_dir": str(home / "fix")}))
    assert usd_by("project") == {str(home / "project"): 3}


@pytest.mark.posix
def test_a_change_of_zone_back_and_forth(monkeypatch):
    try:
        for step, zone in enumerate(["WEST+12", "EAST-14"] * 2 + ["WEST+12"]):
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            shown = today("a", 2.5 * step, 1 + step, step)
        assert (shown, report().usd, len(report().by_day)) == (10, 10, 2)
    finally:
        monkeypatch.delenv("TZ")
        time.tzset()


def test_a_clock_a_year_ahead_deletes_nothing_and_counts_nothing_twice():
    draw(frame("old", 5, 60), -200 * DAY)
    for total, at in ((1, 0), (2, YEAR), (4, 20)):
        draw(frame("a", total, 60 + at), at)
    assert usd_by("day") == {"2026-06-06": 5, "2026-12-23": 3, "2027-12-23": 1}


def test_what_a_wrong_clock_dated_is_not_in_the_sums_of_every_later_day():
    for total, at in ((1, 0), (3, YEAR), (7, 20)):
        draw(frame("a", total, 60 + at), at)
    assert (report(30).usd, report(30).problems) == (7, [])
    later = report(7, at=10 * DAY)
    assert (later.usd, later.by("model")) == (0, [])
    assert "dated 2027-12-23 ($2.00) is left out" in later.problems[0]


def bridged(usd, inherited=None, **more):
    before = inherited is not None and {"cost_usd": inherited, "tokens": inherited * 100}
    return {
        "session_id": "a",
        "cost_usd": usd,
        "usage": {"input": usd * 100},
        "inherited": before,
    } | more


@pytest.mark.parametrize("harness", ["pi", "opencode", "kilo"])
@pytest.mark.parametrize("inherited", [30, None], ids=["told", "by an older plugin"])
def test_opening_an_old_session_costs_nothing(harness, inherited):
    draw(bridged(30, inherited), 0, harness)
    assert report().by_day == []
    draw(bridged(32, inherited), 60, harness)
    assert report().by_day == [("2026-12-23", 2, 200)]


def test_what_a_known_session_spent_out_of_sight_is_not_todays():
    draw(bridged(4, 0), -DAY, "opencode")
    draw(bridged(9, 8), 0, "opencode")
    assert usd_by("day") == {"2026-12-22": 4, "2026-12-23": 1}


def test_a_fork_of_pi_from_an_earlier_turn_and_a_second_process_on_one_session():
    for usd, inherited, session, tally in [
        *((4, 0, "a", "1"), (10, 0, "a", "1"), (4, 4, "fork", "2")),
        *((10.5, 10, "a", "3"), (11, 0, "a", "1"), (12, 10, "a", "3")),
    ]:
        draw(bridged(usd, inherited, session_id=session, tally=tally), 0, "pi")
    assert (report().usd, report().tokens) == (13, 1300)


def test_a_claude_session_that_was_resumed_before_it_was_ever_seen(monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", "7")
    draw(frame("a", 30, 60, prompt_cache=None))
    draw(frame("a", 31, 70), 10)
    assert report().by_day == [("2026-12-23", 1, 50_450)]


def test_an_archived_session_goes_on_from_its_total(monkeypatch):
    monkeypatch.setattr(archive, "_MOST_RECENT_BYTES", 1000)
    for number in range(30):
        draw(frame(f"session {number}", 1 + number, 60), number * 60)
    assert (record() / "sessions/recent.jsonl").stat().st_size < 1200
    shutil.rmtree(our_folder("cache"))
    draw(frame("session 0", 1.5, 70), 3600)
    assert report().usd == sum(range(31)) + 0.5


def test_many_renders_at_once_of_two_sessions():
    lend_compiled_code()
    for name in "ab":
        render(frame(name, 0, 1))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    renders = [subprocess.Popen([LAUNCHER, "render", "claude"], **pipes) for _ in range(8)]
    for name, one in zip("ab" * 4, renders, strict=True):
        one.stdin.write(json.dumps(frame(name, 2.5, 2)).encode())
        one.stdin.close()
    assert [one.wait() for one in renders] == [0] * 8
    assert report().usd == 5


def test_a_render_waits_for_the_lock_and_makes_up_for_one_that_did_not_get_it():
    lend_compiled_code()
    lock = take_lock()
    render(frame("a", 1, 0.001))
    assert report().usd == 0
    os.close(lock)
    render(frame("a", 1, 0.002))
    assert report().usd == 1


@pytest.mark.parametrize("table", [b'[["claude-', b'[["claude", '], ids=["sessions", "days"])
@pytest.mark.parametrize("is_kill", [False, True], ids=["a full disk", "a kill"])
@pytest.mark.parametrize("later", [60, DAY], ids=["in place", "in a new file"])
def test_a_failed_write_loses_at_most_its_own_share(table, is_kill, later, monkeypatch):
    real = os.write

    def failing(descriptor, data):
        if table in data and is_kill:
            raise KeyboardInterrupt
        return real(descriptor, data[:20] if table in data else data)

    draw(frame("a", 4, 60))
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", failing)
        for total in (5,) if is_kill else (5, 6):
            try:
                draw(frame("a", total, 60 + later), later)
            except KeyboardInterrupt:
                assert is_kill
    draw(frame("a", 7, 70 + later), later + 10)
    assert report().usd == (6 if is_kill and table.endswith(b" ") else 7)
    assert report().problems == []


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


@pytest.mark.parametrize(
    "junk", [b"\0" * 9, b"[[", b"1, 2", b'[["claude"], 1, 1]', b'[["a", "b", "c"], NaN, 1]']
)
def test_a_damaged_line_costs_only_itself_and_is_named(junk):
    draw(frame("a", 1, 60))
    file = record() / "days/2026-12-23.jsonl"
    write(file, file.read_bytes() + junk)
    draw(frame("a", 2, 70), 10)
    draw(frame("a", 4, 80, model={"id": "other"}), 20)
    assert report().usd == 4
    assert "2026-12-23.jsonl is damaged in 1 of its 3 entries" in report().problems[0]


def test_losing_the_sessions_totals_does_not_count_them_again():
    draw(frame("a", 5, 60))
    write(record() / "sessions/recent.jsonl", b"\0" * 200)
    draw(frame("a", 6, 70), 10)
    assert report().usd == 6
    assert "recent.jsonl is damaged" in report().problems[0]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
@pytest.mark.parametrize("colon", [b": ", b":"])
def test_a_file_that_an_editor_has_saved_goes_on(line_end, colon):
    draw(frame("a", 1, 60))
    for file in record().glob("*/*.jsonl"):
        lines = file.read_bytes().replace(b": ", colon).splitlines()
        write(file, b"\xef\xbb\xbf" + line_end.join(map(bytes.rstrip, lines)))
    for total in (1.125, 12.0625):
        draw(frame("a", total, 60 + total), total)
    assert (report().usd, report().problems) == (12.0625, [])


def test_two_entries_in_one_line_are_named_and_not_written_over():
    draw(frame("a", 1, 60))
    draw(frame("b", 2, 9, model={"id": "other"}))
    file = record() / "days/2026-12-23.jsonl"
    joined = write(file, file.read_text().replace(" \n[[", " [[")).read_text()
    draw(frame("a", 5, 70), 10)
    assert file.read_text().startswith(joined)
    assert "damaged in 1 of its 2 entries" in report().problems[0]


def test_a_copy_beside_a_days_file_is_not_counted():
    draw(frame("a", 1, 60))
    for name in ("2026-12-23 (conflicted copy).jsonl", "._2026-12-23.jsonl"):
        shutil.copy(record() / "days/2026-12-23.jsonl", record() / "days" / name)
    assert (report().usd, report().since) == (1, "2026-12-23")


def test_a_later_formats_file_is_left_alone():
    text = '{"version": 3}\n[["claude", null, null], 900, 1]\n'
    newer = write(record() / "days/2026-12-23.jsonl", text)
    draw(frame("a", 1, 60))
    assert (newer.read_text(), report().usd) == (text, 0)
    assert "from a newer slotline" in report().problems[0]


def test_a_samples_cost_is_never_added_to_real_spending():
    configure('stack = ["me:x"]\nlines."me:x" = ["session/cost-today"]')
    assert "today $1.84" in ok("preview", "pi")
    render(frame("a", 3, 0.001))
    assert "today $3.00" in ok("preview", "pi")


def test_a_preview_and_doctor_record_nothing():
    ok("on", "claude")
    ok("lines", "on", "usage")
    assert "today" in ok("preview", "claude", "--payload", write("one.json", payload()))
    slotline("doctor")
    assert not record().exists()


def test_format_2_is_written_in_place_as_the_docs_give_it(project):
    draw(frame("a", 1.23456789, 60))
    files = sorted(record().glob("*/*"))
    stamps = [(one.stat().st_ino, one.stat().st_size) for one in files]
    draw(frame("a", 2, 70), 10)
    assert [(one.stat().st_ino, one.stat().st_size) for one in files] == stamps
    assert [[*map(json.loads, one.read_bytes().splitlines())] for one in files] == [
        [{"version": 2}, [["claude", str(project), "claude-opus-5-6"], 2, 50_450]],
        [
            {"version": 2},
            [["claude-0000000000000061"], [[2, 70, NOON + 10]], [[50_450, 0, NOON + 10]]],
        ],
    ]
