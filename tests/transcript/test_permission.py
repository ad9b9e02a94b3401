"""The permission mode is the one that holds, or is left out."""

import pytest

from tests.drawing import item
from tests.support import payload
from tests.transcript.sessions import Session


def in_mode(mode):
    return Session("claude-stops", 19).append({"type": "permission-mode", "permissionMode": mode})


def call(tool, **result):
    asked = {"type": "tool_use", "id": tool, "name": tool, "input": {}}
    answered = {"type": "tool_result", "tool_use_id": tool, **result}
    return (
        {"type": "assistant", "message": {"content": [asked]}},
        {"type": "user", "message": {"content": [answered]}},
    )


def reminder(kind):
    return [{"type": "attachment", "attachment": {"type": kind}}]


@pytest.mark.parametrize(
    ("before", "rows", "expected"),
    [
        ("acceptEdits", call("EnterPlanMode"), "plan"),
        ("acceptEdits", call("EnterPlanMode", is_error=True), "acceptEdits"),
        ("acceptEdits", reminder("plan_mode"), "plan"),
        ("plan", call("ExitPlanMode"), None),
        ("plan", call("ExitPlanMode", is_error=True), "plan"),
        ("plan", reminder("plan_mode_exit"), None),
        ("acceptEdits", reminder("plan_mode_exit"), "acceptEdits"),
    ],
)
def test_plan_mode_begins_and_ends_in_mid_turn(before, rows, expected):
    assert in_mode(before).append(*rows).context().permission_mode == expected


@pytest.mark.parametrize(("policy", "tone"), [("never", "warning"), ("on-request", "normal")])
def test_a_codex_that_never_asks_is_coloured(policy, tone):
    session = payload("codex-captured-after-turn")
    session["thread"]["approval"]["policy"] = policy
    assert item("permission", session, harness="codex").tone == tone
