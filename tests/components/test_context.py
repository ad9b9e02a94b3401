"""The context figure is the harness's own, and its tokens and size agree with it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline import harnesses
from slotline.session.memory import measure
from slotline.text import figures
from tests.drawing import value
from tests.support import payload


def shown(session, harness="claude", names=("tokens", "size", "percent", "usable")):
    found = [value(f"context/{name}", session, harness=harness) for name in names]
    return [text and text.split()[1] for text in found]


def test_copilot_shows_its_own_count_of_the_live_context():
    reported = {"used_percentage": 28, "context_window_size": 400_000}
    reported["last_call_input_tokens"] = 112_000
    live = {"current_context_used_percentage": 90, "displayed_context_limit": 160_000}
    live["current_context_tokens"] = 144_000
    assert shown({"context_window": reported | live}, "copilot-cli")[:3] == ["144k", "160k", "90%"]
    assert shown({"context_window": reported}, "copilot-cli")[:3] == ["112k", "400k", "28%"]


def test_claudes_size_is_the_window_that_its_percentage_is_of():
    assert shown(payload()) == ["50k", "400k", "13%", "14%"]
    assert shown(payload("claude-built-full")) == ["248k", "400k", "62%", "68%"]


@pytest.mark.parametrize(
    ("size", "percent", "tokens", "expected"),
    [
        (200_000, 50, 100_000, ["100k", "200k", "50%", None]),
        (1_000_000, 41, 123_000, ["123k", "300k", "41%", None]),
        (1_000_000, 100, 420_000, ["420k", "400k", "100%", "100%"]),
    ],
    ids=["the whole window", "a window that is in no file", "past it"],
)
def test_claude_with_other_windows(size, percent, tokens, expected):
    window = {"context_window_size": size, "used_percentage": percent}
    assert (
        shown({"context_window": window | {"current_usage": {"input_tokens": tokens}}}) == expected
    )


def test_droids_limit_is_not_discounted_again():
    assert shown(payload("droid-captured-probe"), "droid") == ["39k", "239k", "16%", "16%"]


def test_kimi_rounds_up_as_its_own_row_does():
    assert shown(payload("kimi-code-captured-after-turn"), "kimi-code")[2] == "13%"


def test_codebuddy_has_its_context_and_totals_and_no_cost():
    usage = {"input_tokens": 10_000, "cache_read_input_tokens": 40_000}
    window = {"context_window_size": 200_000, "current_usage": usage, "total_input_tokens": 90_000}
    session = payload("codebuddy-built", context_window=window)
    names = ("context/percent", "context/tokens", "tokens/in", "session/cost")
    found = [value(name, session, harness="codebuddy") for name in names]
    assert found == ["ctx 25%", "ctx 50k", "in 90k", None]
    assert harnesses.get("codebuddy").row_cap(None, {}) == 3


@given(
    st.sampled_from([one for one in harnesses.every() if not one.percent_is_net]),
    st.integers(0, 100),
    st.integers(1000, 200_000),
    st.sampled_from([200_000, 1_000_000]),
)
def test_the_three_figures_agree_whatever_is_sent(harness, percent, tokens, size):
    facts = {"context_percent": percent, "context_tokens": tokens, "context_size": size}
    percent, tokens, size, _ = measure(harness, facts)
    assert abs(figures.whole(percent) - 100 * tokens / size) <= 1
