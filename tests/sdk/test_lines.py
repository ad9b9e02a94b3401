"""Components and lines from plugins, and the lines API from scripts."""

import pytest

from slotline.sdk import SlotlineError, component, lines
from tests.sdk.support import assert_bar, assert_doctor_says, plugin
from tests.support import config_file, configure, ok, slot_value

SHARED = '''
    @component("acme:queue", label="queue")
    def queue(ctx, *, depth=3):
        """Jobs that are waiting."""
        return str(depth)

    @component("acme:broken")
    def broken(ctx):
        raise RuntimeError("no queue")

    lines.create("acme:ops", {"left": [["harness"], ["acme:queue"]], "style": "plain"})
    lines.create("acme:withdrawn", ["model"])()
'''


def placed(api=lines):
    return [state.name for state in api.list() if state.placed]


def test_a_plugins_line_is_registered_unplaced_and_is_restyled_by_whoever_places_it():
    plugin("acme", SHARED)
    own = [(state.name, state.placed) for state in lines.list() if state.source == "plugin"]
    assert own == [("acme:ops", False)]
    assert "Jobs that are waiting." in ok("components")
    assert not config_file().exists()

    ok("on", "claude")
    lines.set(["acme:ops"])
    assert_bar(["Claude Code | queue 3"], {})
    lines.set([{"line": "acme:ops", "style": "minimal"}])
    assert_bar(["Claude Code    queue 3"], {})


def test_a_plugins_component_takes_options_and_fails_alone():
    plugin("acme", SHARED)
    configure(
        'style = "minimal"\nstack = ["me:x"]\n[lines]\n"me:x" = ["acme:broken", "acme:queue"]\n'
        '[components."acme:queue"]\ndepth = 9\nlabel = "q"\n'
    )
    ok("on", "claude")
    assert_bar(["q 9  ! slotline doctor"])
    assert_doctor_says("acme:broken failed: RuntimeError: no queue")


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("lines.set(['git'])", "only the person places them"),
        ("lines.show('git')", "only the person places them"),
        ("lines.create('bare', ['model'])", "must have the form owner:name"),
    ],
)
def test_a_plugin_can_neither_place_a_line_nor_take_a_bare_name(call, why):
    plugin("acme", call)
    assert_doctor_says("plugins/acme.py failed", why)
    assert not config_file().exists()


def test_a_wrong_component_is_refused_at_once():
    with pytest.raises(ValueError, match="owner:name"):
        component("bare")
    with pytest.raises(ValueError, match="option host needs"):
        component("acme:x")(lambda ctx, *, host=None: host)


def test_a_script_edits_the_config():
    configure("# mine\nstack = []\n")
    dispose = lines.create("me:nav", ["dir"])
    assert placed() == ["original"]
    with pytest.raises(SlotlineError, match="exists already"):
        lines.create("me:nav", ["model"])

    lines.set(["session", "git"])
    lines.show("me:nav")
    lines.move("me:nav", 0)
    lines.hide("git")
    assert lines.toggle("session") is False
    assert lines.top("usage", style="block").style == "block"
    assert lines.style("plain") == lines.style() == "plain"
    assert placed() == ["usage", "me:nav", "session", "git", "original"]
    assert [state.name for state in lines.list() if state.showing] == [
        "usage",
        "me:nav",
        "original",
    ]

    dispose()
    assert lines.top(None) is None
    assert placed() == ["session", "git", "original"]
    assert config_file().read_text().startswith("# mine\n")


def test_a_script_can_address_one_harness_and_its_changes_reach_the_slot():
    ok("on", "claude")
    own = lines.for_harness("claude")
    own.set(["git"])
    own.set_option("padding", 2)
    assert (placed(own), placed()) == (["git", "original"], ["session", "original"])
    assert slot_value()["padding"] == 2
