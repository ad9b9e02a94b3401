"""Connectors that work: how they are found, what they are given, and how they are drawn."""

import json
import os
import subprocess
import sys

import pytest

from slotline.sdk import define_statusline, record_usage
from tests.sdk.support import assert_bar, connector, findings, plugin
from tests.support import (
    config_file,
    configure,
    eventually,
    give_line,
    ok,
    payload,
    render,
    settings_file,
    slot_value,
    slotline,
    write,
)
from tests.transcript.sessions import Session


def place(*names, harnesses=("claude",)):
    ok("lines", "set", *names)
    ok("on", *harnesses)


def listed():
    return {line["name"]: line for line in json.loads(ok("lines", "list", "--json"))}


def distribution(folder, target):
    write(folder / "dbx-1.dist-info/METADATA", "Name: dbx\nVersion: 1\n")
    points = f"[slotline.connectors]\ndbx = {target}\nsecond = {target}_2\n"
    write(folder / "dbx-1.dist-info/entry_points.txt", points)


def test_a_file_in_the_plugins_folder_is_a_line_like_any_other():
    connector("db", "return 'db row'", "description='About the db.'")
    line = listed()["connector:db"]
    assert (line["description"], line["placed"]) == ("About the db.", False)
    assert not config_file().exists()

    give_line("echo mine")
    place("connector:db")
    assert_bar(["db row", "mine"])
    ok("lines", "move", "connector:db", "down")
    assert_bar(["mine", "db row"])
    ok("lines", "toggle", "connector:db")
    assert_bar(["mine"])


def test_an_edit_to_a_plugin_shows_in_the_next_render():
    connector("db", "return 'a\\nb'")
    place("connector:db")
    assert_bar(["a", "b"])
    connector("db", "return 'c\\nd'", "options=Options(max_lines=1)")
    assert_bar(["c"])


def test_an_entry_point_is_found_and_a_mended_one_is_seen_at_once(home, monkeypatch):
    distribution(site := home / "site", "dbx:statusline")
    monkeypatch.syspath_prepend(site)
    os.environ["PYTHONPATH"] = str(site)
    write(site / "dbx.py", "import not_installed\n")
    assert "connector:dbx" not in listed()

    source = (
        "import slotline.sdk\nstatusline = slotline.sdk.define_statusline('dbx', lambda c: 'x')"
    )
    write(site / "dbx.py", source)
    place("connector:dbx")
    assert_bar(["x"])
    assert not any("plugin" in finding for finding in findings())


def test_nothing_is_ever_loaded_from_a_project(project):
    trap = f"open({str(project / 'loaded')!r}, 'w')\n"
    for name in ("plugins/p.py", ".slotline/plugins/p.py", "dbx.py", "shadow.py"):
        write(project / name, trap)
    distribution(project, "dbx:statusline")
    connector("db", "import shadow")
    place("connector:db")

    assert_bar(["! slotline doctor"])
    # Python itself puts the current folder on the path of `-m`.
    argv = [sys.executable, "-m", "slotline", "doctor"]
    said = subprocess.run(argv, capture_output=True, text=True).stdout
    assert "No module named 'shadow'" in said
    assert "dbx" not in said
    assert not (project / "loaded").exists()


@pytest.mark.parametrize(
    ("harness", "sample"), [("claude", "claude-captured-after-turn"), ("droid", "droid-built")]
)
def test_the_context_is_the_same_on_every_harness(harness, sample):
    connector("db", "return f'{ctx.host} {ctx.model.display_name} {ctx.agent}'")
    place("connector:db", harnesses=[harness])
    session = payload(sample)
    assert_bar([f"{harness} {session['model']['display_name']} None"], session, harness)


def test_the_context_offers_neither_prompts_nor_the_environment(home):
    body = """
        def reach(value, depth):
            inner = getattr(value, "__dict__", {}) if depth else {}
            return repr(value) + "".join(reach(one, depth - 1) for one in inner.values())
        found = "".join(reach(getattr(ctx, name), 3) for name in dir(ctx) if name[0] != "_")
        return f"{ctx.raw['extra']} {'hunter2' in found}"
    """
    connector("db", body)
    place("connector:db")
    private = {"prompt": "hunter2", "env": {"KEY": "hunter2"}, "account": {"email": "hunter2"}}
    assert_bar(["kept False"], payload(extra="kept", **private), SECRET="hunter2")


def test_each_connector_sees_its_own_usage():
    for name in ("a", "b"):
        connector(name, "return f'{ctx.usage.calls} calls, {ctx.usage.tokens} tokens'")
    record_usage("a", tokens=40)
    record_usage("a")
    place("connector:a", "connector:b")
    assert_bar(["2 calls, 40 tokens", "0 calls, 0 tokens"])


def test_a_harness_own_render_and_options_win_there_and_the_rest_falls_back():
    hosts = """{
        "claude": {"render": lambda ctx: "own\\n2\\n3"},
        "qwen-code": {"options": Options(refresh_interval=9, max_lines=1)},
        "a-later-harness": {"options": Options(padding=1)},
    }"""
    options = "Options(refresh_interval=5, max_lines=2, hide_context_indicator=True)"
    connector("db", "return 'shared\\n2\\n3'", f"options={options}, hosts={hosts}")
    ok("on", "claude", "qwen-code", "droid", "--connector", "db")

    assert_bar(["own", "2"])
    assert_bar(["shared"], {}, "qwen-code")
    assert_bar(["shared", "2"], {}, "droid")
    written = {
        harness: {k: v for k, v in slot_value(harness).items() if k not in ("type", "command")}
        for harness in ("claude", "qwen-code", "droid")
    }
    assert written == {
        "claude": {"refreshInterval": 5},
        "qwen-code": {
            "refreshInterval": 9,
            "respectUserColors": True,
            "hideContextIndicator": True,
        },
        "droid": {"maxRows": 2},
    }


def test_a_connector_can_have_the_slot_alone_and_the_stash_is_safe():
    before = give_line("echo mine").read_bytes()
    configure("stack = []\n")
    connector("db", "return 'db row'", "options=Options(refresh_interval=5)")
    ok("on", "claude")
    ok("on", "claude", "--connector", "db")
    assert_bar(["db row"])
    ok("heal")
    assert_bar(["db row"])

    ok("on", "claude")
    assert_bar(["mine"])
    assert "refreshInterval" not in slot_value()
    ok("on", "claude", "--connector", "db")
    (config_file().parent / "plugins/db.py").unlink()
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_an_unknown_connector_is_refused():
    connector("acme-db", "return 'x'")
    run = slotline("on", "claude", "--connector", "acme")
    assert run.status == 1
    assert 'did you mean "acme-db"' in run.err
    assert not settings_file().exists()


def test_text_is_plain_and_only_segments_are_styled():
    configure('stack = ["connector:a", "connector:b", "connector:c"]\n')
    connector("a", "return '\\x1b[41m\\x1b]0;title\\x07[b]same[/b]\\x1b[2J'")
    connector("b", "return '[b]same[/b]'")
    connector("c", "return Segment('[b]same[/b]', 'critical')")
    escaped, text, styled = eventually(lambda: len(rows := render().splitlines()) == 3 and rows)
    assert escaped == text != styled
    assert "[b]same[/b]" in styled


@pytest.mark.parametrize(
    ("answer", "rows"),
    [
        ("['a', 'b']", ["a", "b"]),
        ("[Segment('a'), 'b']", ["a  b"]),
        ("[[Segment('a'), Segment('b')], 'c']", ["a  b", "c"]),
        ("'é\\ud83d'", ["é?"]),
        ("iter(lambda: 'a', None)", ["a"] * 20),
    ],
)
def test_the_shapes_of_an_answer(answer, rows):
    connector("db", f"return {answer}")
    place("connector:db")
    assert_bar(rows)


@pytest.mark.parametrize("stack", ['["session"]', '["connector:other"]'])
def test_one_that_is_not_placed_costs_a_render_no_process(home, stack):
    count = "open(pathlib.Path.home() / 'loads', 'a').write('x')\n"
    plugin("idle", count + "define_statusline('idle', lambda ctx: 'idle')")
    connector("other", "return 'other'")
    configure(f"stack = {stack}\n")
    render()
    # To learn which plugin has a placed line, each is asked once.
    asked = "x" if "other" in stack else ""
    eventually(lambda: not asked or "connector:idle" in listed())
    configure(f"stack = {stack}\nstyle = 'plain'\n")
    assert "idle" not in render() + render()
    assert ((home / "loads").read_text() if (home / "loads").exists() else "") == asked


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "a b", "render": str}, "letters, digits"),
        ({"name": "db"}, "needs a function"),
        ({"name": "db", "render": "text"}, "needs a function"),
        ({"name": "db", "render": str, "options": {"max_lines": 1}}, "must be an Options"),
        ({"name": "db", "render": str, "hosts": {"claude": {"rendr": str}}}, "takes only"),
    ],
)
def test_a_wrong_definition_is_refused_at_once(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        define_statusline(**arguments)


def test_a_connector_is_told_the_sessions_activity():
    connector("todos", "return ', '.join(one.status for one in ctx.activity.todos)")
    place("connector:todos")
    assert_bar(["done, doing, pending"], Session("claude-tools", 86).payload)
