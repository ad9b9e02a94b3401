"""No line is forgotten: `stash list`, and restoring any line of it."""

import json
from pathlib import Path

import pytest

from slotline.stash import history
from tests.support import bar, give_line, ok, our_folder, settings_file, slot_value, slotline, write


def listed():
    lines = json.loads(ok("stash", "list", "--json"))
    return [(line["state"], line["value"]["command"]) for line in lines]


def id_of(command):
    lines = json.loads(ok("stash", "list", "--json"))
    return next(line["id"] for line in lines if line["value"]["command"] == command)


def had(command):
    text = give_line(command).read_bytes()
    ok("on", "claude")
    ok("off", "claude")
    return text


@pytest.mark.posix
def test_lines_are_listed_while_held_waiting_and_past_and_each_once():
    assert "no line" in ok("stash", "list")
    had("echo first")
    had("echo first")
    give_line("echo second")
    ok("on", "claude")
    give_line("echo third")
    ok("on", "claude")
    assert listed() == [("held", "echo third"), ("waiting", "echo second"), ("past", "echo first")]
    assert id_of("echo first") in ok("stash", "list")
    assert Path(history.file()).stat().st_mode & 0o777 == 0o600


def test_a_past_line_is_restored_and_the_one_in_its_place_is_kept():
    first = had("echo first")
    give_line("echo second")
    ok("stash", "restore", "--id", id_of("echo first"))
    assert settings_file().read_bytes() == first
    assert listed() == [("waiting", "echo second"), ("past", "echo first")]


def test_a_line_that_is_restored_while_on_becomes_the_original():
    first = had("echo first")
    give_line("echo second")
    ok("on", "claude")
    assert slotline("stash", "restore", "--id", id_of("echo second")).status == 1
    ok("stash", "restore", "--id", id_of("echo first"))
    assert bar()[1:] == ["first"] and slot_value()["command"].endswith("eval 'echo first'")
    assert listed() == [("held", "echo first"), ("past", "echo second")]
    ok("off", "claude")
    assert settings_file().read_bytes() == first


def test_a_discarded_line_is_kept_until_it_is_discarded_by_its_id():
    give_line("echo secret")
    ok("on", "claude")
    give_line("echo other")
    ok("stash", "discard", "claude")
    assert listed() == [("past", "echo secret")]
    ok("stash", "discard", "--id", id_of("echo secret"))
    files = (path for path in our_folder("state").rglob("*") if path.is_file())
    assert not any("secret" in path.read_text() for path in files)


def test_an_unknown_id_is_refused():
    run = slotline("stash", "restore", "--id", "nothing")
    assert run.status == 1 and "stash list" in run.err


def test_it_is_bounded_and_the_oldest_go_first(monkeypatch):
    monkeypatch.setattr(history, "MOST_ENTRIES", 2)
    for number in range(3):
        had(f"echo {number}")
    assert listed() == [("past", "echo 2"), ("past", "echo 1")]
    monkeypatch.setattr(history, "MOST_BYTES", 10)
    had("echo 3")
    assert listed() == [("past", "echo 3")]


def test_damage_and_newer_entries_cost_nothing_and_are_kept():
    strange = b'{"version": 2, "later": true}\nnot JSON\n[]\n{"displaced": 7}\n'
    write(history.file(), strange)
    had("echo first")
    assert listed() == [("past", "echo first")]
    assert Path(history.file()).read_bytes().startswith(strange)


def test_a_history_that_cannot_be_written_stops_a_discard_but_not_off():
    Path(history.file()).mkdir(parents=True)
    before = had("echo first")
    assert settings_file().read_bytes() == before
    ok("on", "claude")
    give_line("echo other")
    assert slotline("stash", "discard", "claude").status == 1
    Path(history.file()).rmdir()
    assert listed() == [("waiting", "echo first")]


def test_format_1_opens(home):
    """This line is what a release has stored. It must never be changed to suit the code."""
    write(
        history.file(),
        '{"version": 1, "harness": "claude", "scope": "user", "path": "~/.claude/settings.json", "project": null, "command": "slotline render claude", "time": 1798185600, '
        '"displaced": {"text": "{\\"type\\": \\"command\\", \\"command\\": \\"echo old\\"}", "value": {"type": "command", "command": "echo old"}, "keys": {}}}\n',
    )
    ok("stash", "restore", "--id", id_of("echo old"))
    assert slot_value() == {"type": "command", "command": "echo old"}
