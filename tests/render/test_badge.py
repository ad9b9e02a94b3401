"""A mode in which the agent need not ask stays visible where the bar replaces the harness's badge."""

import pytest

from tests.drawing import preview
from tests.support import payload, plain


def kimi(config='stack = ["session"]', columns=120, original=b"", **state):
    session = payload("kimi-code-captured-after-turn", **{"permissionMode": "auto"} | state)
    (row,) = plain(preview(config, session, columns, "kimi-code").draw(original).text)
    return row


@pytest.mark.parametrize(
    "case",
    [
        {},
        {"planMode": True},
        {"columns": 16},
        {"columns": 40, "original": b"x" * 80},
        {"config": "stack = []"},
        {"config": 'top = "machine"\nstack = ["session", "agent"]'},
    ],
    ids=str,
)
def test_kimis_badge_stays(case):
    assert "Never Ask" in kimi(**case)


def test_there_is_none_while_it_asks_or_where_the_row_shows_the_mode():
    assert "Ask" not in kimi(permissionMode="manual")
    row = kimi('stack = ["agent"]')
    assert "mode auto" in row and "Ask" not in row


@pytest.mark.parametrize(
    ("harness", "session", "expected"),
    [
        ("cursor", {"autorun": True}, ["auto-run"]),
        ("antigravity-cli", {"cycle_mode": "auto"}, ["auto"]),
        ("copilot-cli", {"allow_all_enabled": True}, []),  # Its own footer stays.
    ],
)
def test_on_other_harnesses(harness, session, expected):
    assert plain(preview("stack = []", session, harness=harness).draw().text) == expected
