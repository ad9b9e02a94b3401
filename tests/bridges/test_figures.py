"""What the bridges' payloads come to. Each captured turn was 50,000 tokens in and 450 out."""

import pytest

from slotline import harnesses
from slotline.session.memory import measure
from tests.support import configure, ok, payload, render


def facts_of(harness, change=lambda session: None):
    change(session := payload(f"{harness}-captured-after-turn"))
    return harnesses.get(harness).read_facts(session)


@pytest.mark.parametrize(
    ("harness", "percent", "size", "replies"),
    # opencode 2 also counts the request for the session's title.
    [("pi", 5.045, 1_000_000, 1), ("opencode", 25.225, 200_000, 2), ("codex", 16, 258_400, 1)],
)
def test_the_figures_are_the_harnesss_own(harness, percent, size, replies):
    facts = facts_of(harness)
    assert measure(harnesses.get(harness), facts)[:3] == (pytest.approx(percent), 50_450, size)
    totals = facts["tokens_in"], facts["tokens_out"], facts["tokens_cached"]
    assert totals == (50_000 * replies, 450 * replies, 30_000 * replies)


def test_codexs_quotas_are_told_apart_by_their_windows():
    def swap(session):
        (limit,) = session["account"]["rate_limits"]
        limit["primary_limit"], limit["secondary_limit"] = limit["secondary_limit"], None

    assert (facts_of("codex")["five_hour_used"], facts_of("codex")["weekly_used"]) == (23, 41)
    swapped = facts_of("codex", swap)
    assert (swapped.get("five_hour_used"), swapped["weekly_used"]) == (None, 41)


def test_codex_has_no_cost_in_a_sample_but_shows_one_that_it_sends():
    configure('stack = ["me:x"]\n[lines."me:x"]\nleft = [["model", "session/cost"]]')
    assert "$" in ok("preview", "pi")
    assert "$" not in ok("preview", "codex")
    session = payload("codex-captured-after-turn")
    session["thread"]["usage"]["cost"] = {"total_cost_usd": 2.5}
    assert "$2.50" in render(session, "codex")


@pytest.mark.parametrize(
    ("rule", "point"),
    [({}, 968_000), ({"threshold_percent": 50}, 500_000), ({"threshold_percent": 99}, 968_000)],
)
def test_kilo_compacts_at_its_threshold_if_that_comes_first(rule, point):
    assert facts_of("kilo", lambda session: session.update(compaction=rule))["compacts_at"] == point
