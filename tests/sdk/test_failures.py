"""A connector that goes wrong costs only its own row, and doctor says why."""

import pytest

from tests.sdk.support import assert_bar, assert_doctor_says, connector, findings, plugin
from tests.support import configure, give_line, ok

MARKED = ["good  ! slotline doctor", "mine"]


@pytest.fixture(autouse=True)
def beside_a_good_one(home):
    give_line("echo mine")
    connector("good", "return 'good'")
    ok("on", "claude")
    configure('stack = ["connector:bad", "connector:good"]\n')


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (plugins/bad, line 4)"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("os._exit(7)", "it ended with status 7"),
        ("return 42", "it must return text, Segments or None, not int"),
        ("return Segment('x', 'pink')", "a tone is one of"),
        ("print('row')", "it printed its text"),
    ],
)
def test_one_that_fails(body, why):
    connector("bad", body)
    assert_bar(MARKED)
    assert_doctor_says("warning: connector:bad failed", why)


def test_one_that_hangs(hang):
    connector("bad", hang)
    assert_bar(MARKED)
    assert_doctor_says("warning: connector:bad failed: it did not answer in time")


@pytest.mark.parametrize("answer", ["None", "' '", "[]"])
def test_one_that_returns_nothing(answer):
    connector("bad", f"return {answer}")
    assert_bar(["good", "mine"])
    assert_doctor_says("note: connector:bad returned nothing")


def test_what_one_prints_beside_its_answer_reaches_nobody():
    source = """
        print("loading")
        def render(ctx):
            print("noise"); print("noise", file=sys.stderr); os.write(1, b"noise")
            return "row"
        define_statusline("bad", render)
    """
    plugin("bad", source)
    assert_bar(["row", "good", "mine"])


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("def (", "SyntaxError"),
        ("import not_installed", "No module named 'not_installed'"),
        ("os._exit(0)", "it ended while loading"),
        ("def render(ctx): return 'row'", "registers no connector"),
    ],
)
def test_one_that_cannot_be_loaded_until_it_is_mended(source, why):
    plugin("bad", source)
    assert_bar(MARKED)
    assert_doctor_says("plugins/bad.py failed", why)
    connector("bad", "return 'mended'")
    assert_bar(["mended", "good", "mine"])


def test_one_that_hangs_while_loading_is_started_once(home, hang):
    plugin("bad", f"open(pathlib.Path.home() / 'loads', 'a').write('x')\n{hang}")
    assert_bar(MARKED)
    assert_doctor_says("plugins/bad.py failed: it was still loading")
    configure('stack = ["connector:good"]\n')
    assert_bar(["good", "mine"])
    assert (home / "loads").read_text() == "x"


def test_of_two_plugins_with_one_name_the_second_is_named():
    connector("bad", "return 'first'")
    plugin("copy", "define_statusline('bad', lambda ctx: 'second')")
    assert_bar(["first", "good", "mine"])
    assert any('copy.py failed: another plugin has registered "conn' in one for one in findings())


def test_one_that_has_the_slot_alone_and_is_then_removed():
    file = connector("bad", "return 'row'")
    configure("")
    ok("on", "claude", "--connector", "bad")
    file.unlink()
    assert_bar(["! slotline doctor"])
    assert any('warning: The slot is given to the connector "bad"' in one for one in findings())
