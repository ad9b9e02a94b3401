"""Git is asked less often only while the agent is idle, and a change still shows in time."""

import time
from pathlib import Path

import pytest

from slotline.jobs.query_run import QueryRun
from slotline.session.context import Context
from slotline.session.sources import Sources
from slotline.vcs.git.commands import Commands
from tests.support import git, write
from tests.transcript.sessions import Session

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient", "repo")]


class Pane:
    """A session that has been idle for an hour, on a clock that only its renders move."""

    def __init__(self, monkeypatch):
        self.session = Session("claude-tools")
        self.now = self.session.now + 3600
        self.slot = {"refreshInterval": 2}
        self.runs = []
        self.says("idle", self.session.now)
        start = QueryRun.start

        def start_in_place(run):  # A supervisor would go by the real clock.
            self.runs.append(self.now)
            run._last = {"took": 0}
            start(run)

        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(QueryRun, "start", start_in_place)
        monkeypatch.setattr("slotline.jobs.query_run._IN_PLACE_S", 20)

    def says(self, status, since):
        self.session.process_says(status=status, statusUpdatedAt=since * 1000)

    def tick(self, ask=lambda git: git.status_of("dirty")):
        self.now += self.slot.get("refreshInterval", 2)
        harness = self.session.harness
        sources = Sources(harness, harness.read_facts(self.session.payload), b"", self.now)
        sources.slot_value = self.slot
        shown = ask(Context(sources).git)
        sources.memory.save(self.now)
        return shown

    def seconds_until_an_edit_shows(self):
        """The edit comes at the worst moment, just after git has looked."""
        self.runs.clear()
        while not self.runs:
            assert self.tick() is False
        write("a", "edited\n")
        edited_at = self.now
        assert any(self.tick() for _ in range(100))
        return self.now - edited_at


@pytest.fixture
def pane(monkeypatch):
    return Pane(monkeypatch)


def pretend_files(number, monkeypatch):
    """The count in the index's header is all that is read of a tree's size."""
    index = Path(".git/index").read_bytes()
    assert int.from_bytes(index[8:12]) == 1
    large = write(".git/large", index[:8] + number.to_bytes(4))
    idle_delay = Commands.idle_delay

    def with_large_index(commands):
        with monkeypatch.context() as patch:
            patch.setattr(commands, "_index", str(large))
            return idle_delay(commands)

    monkeypatch.setattr(Commands, "idle_delay", with_large_index)


@pytest.mark.parametrize(
    ("files", "tick", "least", "most"),
    [
        (2_000, 2, 8, 10),
        (2_000, 3, 6, 10),
        (2_000, 6, 6, 10),
        (20_000, 2, 28, 30),
        (20_000, 7, 21, 30),
        (100_000, 2, 58, 60),
        (5_000_000, 2, 58, 60),
    ],
)
def test_an_edit_by_hand_shows_within_a_time_that_grows_with_the_tree(
    files, tick, least, most, pane, monkeypatch
):
    pretend_files(files, monkeypatch)
    pane.slot = {"refreshInterval": tick}
    assert least <= pane.seconds_until_an_edit_shows() < most


@pytest.mark.parametrize("status", ["busy", "waiting", "shell"])
def test_git_is_asked_at_every_render_while_the_agent_may_be_at_work(status, pane):
    pane.says(status, pane.session.now)
    assert pane.seconds_until_an_edit_shows() == 2


def test_a_turn_that_is_only_presumed_over_is_not_idleness(pane, monkeypatch):
    monkeypatch.delenv("CLAUDE_PID")
    pane.now = pane.session.play(60).now + 7200
    assert pane.seconds_until_an_edit_shows() == 2


def test_the_transcript_alone_can_tell_of_idleness(pane, monkeypatch):
    monkeypatch.delenv("CLAUDE_PID")
    assert pane.seconds_until_an_edit_shows() > 2


def test_without_a_timer_every_render_asks_since_it_may_be_the_last(pane):
    pane.slot = {}
    assert pane.seconds_until_an_edit_shows() == 2


@pytest.mark.parametrize("sign", ["a turn", "a payload", "git add", "git commit"])
def test_whatever_happens_between_two_renders_shows_at_the_second(sign, pane):
    def ask(git):
        return git.status_of("dirty"), git.status_of("commit")

    before = pane.tick(ask)
    write("a", "edited\n")
    assert pane.tick(ask) == before
    if sign == "a turn":
        pane.says("idle", pane.now + 1)
    elif sign == "a payload":
        pane.session.payload["cost"]["total_cost_usd"] += 1
    else:
        git(*(("add", "a") if sign == "git add" else ("commit", "-am", "two")))
    assert pane.tick(ask) == (sign != "git commit", git("rev-parse", "HEAD"))


def test_an_answer_that_the_app_has_held_on_to_does_not_come_back(pane, monkeypatch):
    pretend_files(100_000, monkeypatch)
    pane.tick()
    held = pane.session.context(preview=True).git
    assert held.status_of("staged") == held.status_of("dirty") == 0
    write("a", "edited\n")
    pane.session.payload["cost"]["total_cost_usd"] += 1
    assert pane.tick()
    assert not held.status_of("dirty")
    assert pane.tick()


def test_git_is_asked_ever_more_seldom_after_a_turn(pane, monkeypatch):
    pretend_files(100_000, monkeypatch)
    pane.says("idle", ended := pane.now + 1)
    for _ in range(60):
        pane.tick()
    assert [round(at - ended) for at in pane.runs] == [1, 3, 7, 15, 31, 63]


def test_no_kind_of_git_command_runs_between_two_askings(pane):
    def ask(git):
        git.prepare(["commit", "status"])
        return git.status["untracked"], git.lines_changed, git.remote("origin")

    git("remote", "add", "origin", "https://example.com/you/shop")
    git("config", "filter.odd.clean", "cat")  # Its settings must then be asked for too.
    shown = pane.tick(ask)
    pane.runs.clear()
    assert shown == pane.tick(ask) == pane.tick(ask) == (0, (0, 0), ("example.com", "you/shop"))
    assert pane.runs == []
