"""Tokens: from a payload's totals, or from the replies and the transcript of one that has none."""

import json
import shutil

import pytest

from slotline.usage import transcript_tokens
from tests.support import our_folder, payload, write
from tests.transcript.sessions import Session
from tests.usage.support import DAY, NOON, draw, frame, report


class Claude:
    def __init__(self, home, name="a", usd=0, copied=()):
        self.name, self.usd, self.requests, self.last = name, usd, 0, None
        self.file, self.rows = home / f"{name}.jsonl", [*copied]

    def reply(self, tokens):
        self.usd, self.requests = self.usd + 1, self.requests + 1
        self.last = {"input_tokens": tokens - 1, "output_tokens": 1}
        self.rows.append(row_of(f"{self.name}{len(self.rows)}", tokens))
        write(self.file, "".join(self.rows))
        return self

    def draw(self):
        parts = {"context_window": {"current_usage": self.last}, "transcript_path": str(self.file)}
        draw(
            frame(
                self.name, self.usd, 60, prompt_cache={"requests": self.requests or None}, **parts
            )
        )
        return report().tokens


def row_of(name, tokens):
    usage = {"input_tokens": tokens - 1, "output_tokens": 1}
    return json.dumps({"type": "assistant", "message": {"id": name, "usage": usage}}) + "\n"


def test_replies_that_frames_show_are_added_without_the_transcript(home, monkeypatch):
    session = Claude(home)
    session.draw()
    monkeypatch.delattr(transcript_tokens, "tokens_in_transcript")
    assert [session.reply(tokens).draw() for tokens in (100, 100, 50)] == [100, 200, 250]
    session.usd += 0.01  # It has bought a title.
    assert session.draw() == 250


def test_replies_between_frames_and_those_of_subagents_come_from_the_transcript(home):
    session = Claude(home)
    session.draw()
    assert session.reply(100).reply(20).draw() == 120
    write(home / "a/subagents/agent-1.jsonl", row_of("agent", 5000))
    assert session.reply(3).draw() == 5123


@pytest.mark.parametrize("is_idle", [True, False])
def test_a_lost_cache_counts_each_reply_once_while_the_transcript_cannot_be_read(home, is_idle):
    session = Claude(home)
    session.draw()
    assert [session.reply(100).draw() for _ in range(3)] == [100, 200, 300]
    shutil.rmtree(our_folder("cache"))
    if is_idle:
        session.file.unlink()
        assert session.draw() == 300
    session.reply(200).file.unlink()
    assert session.draw() == 500
    assert session.reply(7).draw() == 507


@pytest.mark.parametrize("usd", [1, 0], ids=["--fork-session", "/branch"])
def test_the_replies_that_a_fork_copies_are_not_counted_again(home, usd):
    parent = Claude(home)
    parent.draw()
    parent.reply(100).draw()
    fork = Claude(home, "b", usd, parent.rows)
    fork.last = parent.last
    if not usd:  # The other writes its transcript only at the first prompt.
        write(fork.file, "".join(fork.rows))
    assert fork.draw() == 100
    assert fork.reply(20).draw() == 120
    assert fork.reply(2).reply(1).draw() == 123


@pytest.mark.parametrize(
    ("harness", "tokens"),
    {"codex": 50_450, "qwen-code": 50_450, "copilot-cli": 24_350, "grok": 24_350}.items(),
)
def test_a_harness_with_no_cost_counts_in_tokens_and_is_named(harness, tokens):
    start, later = (payload(f"{harness}-captured-{when}") for when in ("start", "after-turn"))
    if harness == "codex":  # The two were captured in different threads.
        start["thread"]["id"] = later["thread"]["id"]
    for at, session in enumerate((start, later, later)):
        draw(session, at, harness)
    assert report().by("harness") == [(harness, None, tokens)]
    assert report().without_cost == [harness]


def test_a_session_of_unknown_age_counts_from_when_it_is_first_seen():
    for total in (9000, 9500):
        draw({"session_id": "a", "context_window": {"total_input_tokens": total}}, 0, "qwen-code")
    assert report().tokens == 500


def test_a_harness_with_no_totals_at_all_is_named_on_the_days_that_it_was_used():
    for at, used in ((-9 * DAY, 10), (0, 20)):
        draw(payload("cursor-built", context_window={"used_percentage": used}), at, "cursor")
    assert report(7).by("harness") == [("cursor", None, None)]
    assert report(7).without_cost == ["cursor"] and not report(7, at=8 * DAY).without_cost


def test_a_fork_of_codex_counts_only_the_replies_in_its_own_rollout():
    later = Session("codex-fork").payload
    start = later | {"thread": later["thread"] | {"usage": {}}}
    for session in (start, later):
        draw(session, 0, "codex")
    assert report().tokens == 2 * 50_450  # Of the 353,150 that it states.


def test_a_transcript_tells_an_old_session_whose_clock_is_young(home):
    row = {"type": "assistant", "timestamp": "2026-11-20T10:00:00Z", "message": {}}
    file = write(home / "a.jsonl", json.dumps(row) + "\n")
    draw(frame("a", 30, 60, transcript_path=str(file)))
    assert report().usd == 0


@pytest.mark.parametrize(("days_later", "is_counted"), [(0, True), (30, False)])
def test_qwens_zeros_before_it_has_loaded_an_old_session(days_later, is_counted):
    session = Session("qwen-code")
    at = session.now - NOON + days_later * DAY
    draw(session.payload | {"context_window": {"total_input_tokens": 0}}, at, "qwen-code")
    draw(session.payload, at, "qwen-code")
    assert bool(report().tokens) is is_counted
