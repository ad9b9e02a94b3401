"""A live line gives the slot a refresh interval, unless the person has one."""

import json

import pytest

from tests.support import configure, give_line, ok, settings_file, slot_value, slotline, write

SAID = "Claude Code now has a refresh interval of 2 s"


def interval(harness="claude"):
    return slot_value(harness).get("refreshInterval")


def test_it_comes_and_goes_with_the_line_and_is_said_once():
    before = give_line("echo mine").read_bytes()
    assert SAID not in ok("on", "claude") and interval() is None
    assert SAID in ok("lines", "on", "activity") and interval() == 2
    assert SAID not in ok("lines", "on", "todos")
    assert slotline("status").status == 0
    ok("lines", "set", "session")
    assert interval() is None
    ok("lines", "on", "subagents")
    ok("off", "claude")
    assert settings_file().read_bytes() == before
    assert SAID in ok("on", "claude") and interval() == 2


@pytest.mark.parametrize("where", ["old line", "config", "slot"])
def test_the_persons_own_interval_stays(where):
    give_line("echo mine", **({"refreshInterval": 9} if where == "old line" else {}))
    configure("options.refresh_interval = 9" if where == "config" else "")
    ok("on", "claude")
    if where == "slot":
        settings = json.loads(settings_file().read_text())
        settings["statusLine"]["refreshInterval"] = 9
        write(settings_file(), settings)
    assert SAID not in ok("lines", "on", "activity")
    assert interval() == 9


def test_a_component_of_ones_own_in_one_projects_bar_counts():
    configure(
        'components."me:tool".use = "activity/tool"\nlines."me:x" = ["me:tool"]\n'
        'project."~/elsewhere".stack = ["me:x"]'
    )
    ok("on", "claude")
    assert interval() == 2


def test_a_line_that_is_placed_by_hand_is_told_what_it_lacks():
    ok("on", "claude")
    configure('stack = ["activity"]')
    said = " ".join(slotline("status").out.split())
    assert "no refresh interval" in said and "`slotline heal` adds one" in said
    assert SAID in ok("heal") and interval() == 2


def test_only_the_harness_that_shows_the_line_gets_one():
    ok("on", "claude", "qwen-code")
    ok("lines", "on", "activity", "--harness", "qwen-code")
    assert (interval(), interval("qwen-code")) == (None, 2)


@pytest.mark.parametrize(
    ("every", "expected"), [("", 2), (", every = 60", 2), (", every = 0", None)]
)
def test_a_command_that_is_not_run_at_every_render_gets_one(every, expected):
    configure(f'stack = ["me:x"]\nlines."me:x" = [{{ command = "date"{every} }}]')
    ok("on", "claude")
    assert interval() == expected
