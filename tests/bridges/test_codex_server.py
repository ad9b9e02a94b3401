"""`slotline serve`, spoken to as Codex CLI does."""

import json
import subprocess
import sys

import pytest

from slotline import harnesses
from slotline.bridges import codex_server
from slotline.formats.settings import read_settings
from tests.render.test_codex_tree import text_of
from tests.support import configure, ok, payload, settings_file

CODEX = harnesses.get("codex")


def state(name="codex-captured-after-turn"):
    return payload(name)


def poll(session):
    return {"id": 9, "method": "resources/read", "params": {"_meta": {codex_server.STATE: session}}}


def exchange(*requests, config=None, prefix=()):
    """Start the server that `on` has named. It must end by itself, once its stdin is closed."""
    entry = read_settings(str(config or settings_file("codex"))).value["mcp_servers"]["slotline"]
    lines = (one if isinstance(one, bytes) else json.dumps(one).encode() for one in requests)
    argv = [*prefix, entry["command"], *entry["args"]]
    done = subprocess.run(argv, input=b"\n".join(lines), capture_output=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")
    return [*map(json.loads, done.stdout.splitlines())]


def shown(answer):
    return text_of(json.loads(answer["result"]["contents"][0]["text"]))


def test_it_offers_one_hidden_tool_and_draws_the_session():
    ok("on", "codex")
    hello, tools, resources, before, after = exchange(
        {"id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}},
        {"method": "notifications/initialized"},
        {"id": 1, "method": "tools/list"},
        {"id": 2, "method": "resources/list"},
        poll(state("codex-captured-start")),
        poll(state()),
    )
    assert (hello["id"], hello["result"]["protocolVersion"]) == (0, "2025-06-18")
    (tool,) = tools["result"]["tools"]
    assert (tool["name"], tool["_meta"]["ui"]) == ("bar", {"visibility": ["app"]})
    assert resources["result"] == {"resources": []}
    assert "GPT-6-Sol" in shown(before) and "ctx" not in shown(before)
    assert "ctx 16%" in shown(after)


def test_nonsense_does_not_end_it():
    ok("on", "codex")
    unknown, drawn = exchange(b"\xff{", b"[]", b'{"id": 1}', {"id": 2, "method": []}, poll(7))
    assert unknown["error"]["code"] == -32601
    assert "project" in shown(drawn)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_a_request_over_the_limit_is_refused_in_little_memory_and_the_next_is_served():
    ok("on", "codex")
    longest = (b'{"id": 1, "method": "ping", "params": [' + b"{}," * 699_000 + b"{}]}").ljust(
        2 << 20
    )
    capped = ("sh", "-c", 'ulimit -v 300000 && exec "$@"', "sh")
    huge = b'{"id": 1, "method": "ping", "params": "' + b"x" * 120_000_000 + b'"}'
    served, *refused, drawn = exchange(longest, longest + b" ", huge, poll(state()), prefix=capped)
    assert served["result"] == {} and "ctx 16%" in shown(drawn)
    assert [one["error"]["message"] for one in refused] == ["A request may have 2 MiB at most"] * 2


def test_it_finds_the_config_and_the_profile_without_the_variables_that_codex_withholds(
    home, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("CODEX_HOME", str(home / "work"))
        patch.setenv("XDG_CONFIG_HOME", str(home / "dotfiles"))
        configure('[profile."~/work"]\nstack = ["me:x"]\n[lines."me:x"]\nleft = [["version"]]')
        ok("on", "codex")
    (drawn,) = exchange(poll(state()), config=home / "work/config.toml")
    assert shown(drawn).strip().startswith("v0.177.3")


@pytest.mark.parametrize(
    ("arguments", "seconds"),
    [([], [0, 10, 20, 30, 40, 50, 110, 170]), (["--refresh-interval=45"], [0, 45, 90, 135])],
)
def test_it_renders_only_for_a_change_or_when_the_bar_is_old(arguments, seconds, monkeypatch):
    renders, clock = [], [0]
    monkeypatch.setattr(codex_server.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(
        codex_server.Bar, "_render", lambda _, state: renders.append(clock[0]) or []
    )
    bar = codex_server.Bar(CODEX, ["codex", *arguments])
    for second in range(175):
        clock[0] = second
        bar.tree(state())
    assert renders == seconds
    configure('theme = "nord"')
    bar.tree(state())
    bar.tree(state("codex-captured-start"))
    assert renders == [*seconds, 174, 174]


@pytest.mark.parametrize("argv", [("/nowhere/python",), (sys.executable, "-c", "print('! no')")])
def test_a_render_that_cannot_start_or_gives_no_spans_points_to_doctor(argv, monkeypatch):
    monkeypatch.setattr(codex_server, "_SLOTLINE", argv)
    assert (
        text_of(json.loads(codex_server.Bar(CODEX, ["codex"]).tree(state()))) == "! slotline doctor"
    )
