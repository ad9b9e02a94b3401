"""Format 1 moves whole. `format-1/` was written by renders of commit fdb66eb, and must not change."""

import os
import shutil
from pathlib import Path

import pytest

from slotline.usage import migration
from slotline.usage.record import Entry
from tests.drawing import value
from tests.support import our_folder, write
from tests.usage.support import DAY, NOON, draw, frame, report, usd_by

BY_DAY = {"2026-10-04": 40, "2026-12-21": 5, "2026-12-22": 8, "2026-12-23": 1.625}
TOTAL = sum(BY_DAY.values())
LONG = "2026-12-23/claude-000000006c6f6e67.json"  # The session "long", whose total is $8.75.


@pytest.fixture(autouse=True)
def old():
    return shutil.copytree(Path(__file__).parent / "format-1", our_folder("state") / "spending")


def test_all_of_it_is_kept_under_an_unknown_project_and_model(old):
    assert usd_by("day") == BY_DAY
    assert usd_by("harness") == {"claude": 51.5, "opencode": 3, "pi": 0.125}
    assert usd_by("project") == usd_by("model") == {None: TOTAL}
    assert (report().since, report().problems, old.exists()) == ("2026-10-04", [], False)


def test_the_first_bar_has_the_figures_of_the_last_one_before_the_upgrade():
    assert value("session/cost-week", {}, now=NOON) == "7 days $14.62"
    assert value("session/cost-today", {}, now=NOON) == "today $1.62"


def test_sessions_go_on_from_their_totals_however_little_a_render_moves(old, monkeypatch):
    monkeypatch.setattr(migration, "_RENDER_S", -1)
    draw(frame("old", 41, 660), 200)
    assert old.exists()
    draw(frame("restarted", 0.75, 50), 200)
    assert report().usd == TOTAL + 1.25


@pytest.mark.parametrize("writes", range(14))
def test_it_can_be_killed_at_any_write(writes, monkeypatch):
    done, real = [], Entry.write

    def write_or_die(*arguments):
        if len(done) == writes:
            raise KeyboardInterrupt
        done.append(real(*arguments))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Entry, "write", write_or_die)
        report()
    draw(frame("long", 9.75, 2 * DAY + 360), 300)
    assert report().usd == TOTAL + 1


def test_files_that_were_moved_but_not_removed_are_not_counted_again(old):
    draw(frame("long", 9.75, 2 * DAY + 360), 300)
    report()
    shutil.copytree(Path(__file__).parent / "format-1", old)
    assert report().usd == TOTAL + 1


def test_an_older_slotline_that_counts_a_session_anew_adds_only_its_rise(old):
    draw(frame("long", 9.75, 2 * DAY + 360), 300)
    for total, later in ((10, 10 * DAY), (12, 11 * DAY)):
        write(
            old / LONG,
            {"version": 1, "spent": total, "runs": [[total, 20 * DAY + later, NOON + later]]},
        )
        assert report().usd == TOTAL + total - 8.75


def test_a_damaged_or_newer_file_is_left_alone_and_named(old):
    junk = ["", "[]", "{", '{"version": 1, "spent": NaN, "runs": [[1, 1, 1]]}']
    junk += ['{"version": 1, "spent": 1, "runs": [[1]]}', '{"version": 3, "cents": 900}']
    files = {write(old / f"2026-12-23/claude-{n}.json", text): text for n, text in enumerate(junk)}
    assert report().usd == TOTAL
    assert {file: file.read_text() for file in old.glob("*/*")} == files
    problems = report().problems
    assert "claude-5.json is from a newer slotline" in problems[0]
    assert [".json is damaged" in one for one in problems[1:]] == [True] * 5


def test_nothing_is_removed_while_the_disk_is_full(old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda *_: 0)
        assert "No space left" in report().problems[0]
    assert usd_by("day") == BY_DAY
