"""A command's output is current, or is marked."""

import pytest

from slotline.session import sources
from tests.drawing import preview, remembered, value
from tests.support import eventually, payload, plain, write

pytestmark = pytest.mark.posix

HOLDS = "while [ -e hold ]; do sleep 0.05; done"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(sources, "WAIT_S", 20)


def test_a_command_that_is_due_is_waited_for():
    for stage in ("dev", "prod"):
        write("stage", stage)
        assert value("me:x", options='command = "sleep 0.15; cat stage"\nevery = 0') == stage


@pytest.mark.parametrize(("every", "expected"), [("", "prod"), ("every = 600", "dev")])
def test_with_no_timer_a_command_runs_at_each_reply_unless_it_is_told_how_often(every, expected):
    options = f'command = "cat stage"\n{every}'
    write("stage", "dev")
    remembered(payload())
    assert value("me:x", options=options) == "dev"
    write("stage", "prod")
    assert value("me:x", payload(cost={"total_cost_usd": 9}), options) == expected


def test_while_a_command_hangs_its_old_output_is_marked(monkeypatch):
    options = f'command = "{HOLDS}; cat stage"\nevery = 0'
    write("stage", "dev")
    assert value("me:x", options=options) == "dev"
    hold = write("hold", "")
    write("stage", "prod")
    with monkeypatch.context() as patch:
        patch.setattr(sources, "WAIT_S", 0.1)
        found = value("me:x", options=options)
    hold.unlink()
    assert found == "dev(?)"
    eventually(lambda: value("me:x", options=options) == "prod")


def test_commands_run_side_by_side():
    waits = "until [ -e go ]; do sleep 0.05; done"
    items = f'{{ command = "{waits}; echo one" }}, {{ command = "touch go; echo two" }}'
    shown = preview(f'style = "plain"\nstack = ["me:x"]\nlines."me:x" = [{items}]')
    assert plain(shown.draw().text) == ["one · two"]
