"""Several hosts in one slot."""

import itertools
from pathlib import Path

import pytest

from slotline.sdk import StatusLineDecl
from slotline.system import paths
from tests.sdk.support import changed, host
from tests.support import bar, configure, give_line, ok, settings_file, slot_value, status_of, write

pytestmark = pytest.mark.posix

FILES = {
    "json": (
        "claude",
        '\ufeff{\r\n\t"statusLine": {"command":"echo m\\u0069ne" , "padding": 3,\r\n'
        '\t\t"type":"command"},\r\n\t"model": "opus"\r\n}',
    ),
    "json with no line": ("qwen-code", '{\n  // mine\n  "theme": "dark"\n}\n'),
    "toml": (
        "grok",
        "# mine\n[ui.status_line]  # the bar\ncommand = 'echo mine'\n"
        'type="command"\nrefresh_interval = 0x10\n\n[other]\nkey = 1\n',
    ),
    "toml with no line": ("grok", "[ui]\ntheme = 'dark'"),
    "no file": ("droid", None),
}


def on_disk(path):
    records = Path(paths.folder("state")).rglob("*.json")
    return {file: file.read_bytes() for file in (path, *records) if file.exists()}


@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize("kind", FILES)
def test_uninstalling_in_any_order_ends_with_the_persons_bytes(kind, count):
    harness, text = FILES[kind]
    path = settings_file(harness) if text is None else write(settings_file(harness), text)
    before = on_disk(path)
    hosts = [host(f"h{n}", harness, padding=(None, 0, 2)[n % 3]) for n in range(count)]
    for one in hosts:
        assert changed(one.install()) == [harness]
    seen = set()

    def remove_each(left):
        """Every order of `left`. Orders that have led to the same files go on alike from there."""
        state = on_disk(path)
        if not left:
            assert state == before
        elif (key := (len(left), *state.values())) not in seen:
            seen.add(key)
            assert slot_value(harness)["command"] == left[-1].command_for(harness)
            for one in left:
                for file, data in state.items():
                    write(file, data)
                assert changed(one.uninstall()) == [harness]
                remove_each([other for other in left if other is not one])

    remove_each(hosts)
    assert len(seen) >= 2**count - 1


@pytest.mark.parametrize("harness", ["claude", "grok"])
def test_the_bar_is_the_second_host_then_the_first_then_the_person(harness):
    give_line("echo mine", harness)
    first, second = host("first", harness), host("second", harness)
    first.install()
    second.install()
    assert bar(harness=harness) == [f"second on {harness}", f"first on {harness}", "mine"]
    assert first.user_original(harness) == second.user_original(harness)
    assert second.user_original(harness) == StatusLineDecl("echo mine")

    first.uninstall()
    assert bar(harness=harness) == [f"second on {harness}", "mine"]


def test_status_shows_the_chain():
    give_line("echo mine")
    host("first").install()
    host("second").install()
    status = status_of()
    assert (status["owner"], status["chain"]) == ("second", ["second", "first"])
    assert status["stashed"]["command"] == "echo mine"
    assert "second over first" in ok("status")


def test_a_host_below_keeps_its_place_when_it_installs_or_heals_again():
    first, second = host("first", padding=1), host("second", padding=2)
    first.install()
    second.install()
    assert changed(first.install()) == changed(first.self_heal()) == []
    assert first.doctor() == []
    assert (status_of()["chain"], slot_value()["padding"]) == (["second", "first"], 2)


@pytest.mark.parametrize("harness", ["claude", "grok"])
def test_a_host_below_can_change_its_command(harness):
    before = give_line("echo mine", harness).read_bytes()
    host("first", harness).install()
    (second := host("second", harness)).install()
    newer = host("first", harness, extra=' "a \\"b\\""')
    assert changed(newer.self_heal()) == [harness]

    second.uninstall()
    assert slot_value(harness)["command"] == newer.command_for(harness)
    assert bar(harness=harness) == [f"first on {harness}", "mine"]
    newer.uninstall()
    assert settings_file(harness).read_bytes() == before


@pytest.mark.parametrize(
    "order", [*itertools.permutations(["under", "slotline", "over"])], ids=" ".join
)
def test_slotline_is_a_host_like_any_other(order):
    configure('stack = ["me:x"]\nstyle = "plain"\n[lines]\n"me:x" = ["harness"]\n')
    before = give_line("echo mine", refreshInterval=7).read_bytes()
    host("under").install()
    ok("on", "claude")
    host("over").install()
    rows = {"over": "over on claude", "slotline": "Claude Code", "under": "under on claude"}

    for name in order:
        assert status_of()["chain"] == list(rows)
        assert bar({}) == [*rows.values(), "mine"]
        if name == "slotline":
            ok("off", "claude")
        else:
            host(name).uninstall()
        del rows[name]
    assert settings_file().read_bytes() == before
