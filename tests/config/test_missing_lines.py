"""A line that is placed, and that nothing defines any longer, as after its package is uninstalled."""

import json

import pytest

from tests.support import config_file, configure, ok, slotline

CONFIG = 'stack = ["session", "connector:gone"]\n[harness.droid]\ntop = "connector:gone"\n'


@pytest.mark.parametrize("action", ["off", "toggle", "delete"])
@pytest.mark.parametrize("name", ["connector:gone", "gone"])
def test_a_missing_line_is_taken_out_of_every_stack(action, name):
    configure(CONFIG)
    ok("lines", action, name)
    assert "gone" not in config_file().read_text()
    assert slotline("lines", "list").status == 0


def test_a_missing_line_is_listed_in_its_place():
    configure(CONFIG)
    second = json.loads(slotline("lines", "list", "--json").out)[1]
    assert (second["name"], second["source"]) == ("connector:gone", "missing")


def test_a_name_that_is_nowhere_is_still_refused():
    configure(CONFIG)
    assert slotline("lines", "off", "other").status == 1
