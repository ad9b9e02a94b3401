"""`slotline serve`, spoken to as Codex CLI does."""

import json
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest

from slotline import harnesses
from slotline.bridges import codex_server, renderer
from slotline.formats.settings import read_settings
from tests.render.test_codex_tree import text_of
from tests.support import configure, ok, payload, settings_file
from tests.transcript.sessions import Session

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
    *refused, drawn = exchange(
        *(b"{bad", b"\xff{", b"", b"[]", {"id": 1}, {"id": 2, "method": []}),
        {"id": None, "method": "ping"},
        {"method": "notifications/unknown"},
        {"id": 4, "method": "prompts/list"},
        {"id": 5, "method": "resources/read", "params": {"uri": "ui://other"}},
        {"id": 6, "method": "tools/call", "params": {"name": "other"}},
        poll(7),
    )
    assert [(one["id"], one["error"]["code"]) for one in refused] == [
        *[(None, -32700), (None, -32700), (None, -32600), (1, -32600), (2, -32600)],
        *[(None, -32600), (4, -32601), (5, -32002), (6, -32602)],
    ]
    assert "project" in shown(drawn)


def test_it_answers_an_unknown_version_with_its_own_and_its_tool_can_be_called():
    ok("on", "codex")
    hello, called = exchange(
        {"id": 0, "method": "initialize", "params": {"protocolVersion": "1999-01-01"}},
        {"id": 1, "method": "tools/call", "params": {"name": "bar"}},
    )
    assert hello["result"]["protocolVersion"] == "2025-11-25"
    assert "ui://slotline/bar" in called["result"]["content"][0]["text"]


@pytest.mark.parametrize(("preset", "follows"), [("hud", True), ("lean", False)])
def test_it_renders_at_every_poll_only_while_the_bar_shows_work(preset, follows, monkeypatch):
    ok("on", "codex")
    ok("preset", preset)
    ok("lines", "off", "others")
    assert "--refresh-interval" not in settings_file("codex").read_text()
    session, bar = Session("codex-tools", 0), codex_server.Bar(CODEX, ["codex"])
    render = Mock(wraps=renderer.render_spans)
    monkeypatch.setattr(codex_server, "render_spans", render)
    monkeypatch.setattr(codex_server, "_REFRESH_S", 3600)

    def drawn(state, *rows):
        for row in rows:
            session.append(json.loads(session.lines[row - 1]) | {"timestamp": time.time()})
        thread = session.payload["thread"] | {"agent": {"state": state}}
        return text_of(json.loads(bar.tree(session.payload | {"thread": thread})))

    assert "tail" not in drawn("working")
    assert ("exec_command tail" in drawn("working", 86, 90)) == follows
    assert "tail" not in drawn("working", 92)
    assert ("idle" in drawn("ready", 94)) == follows
    drawn("ready")
    assert render.call_count == (4 if follows else 2)


def test_the_sessions_duration_is_the_age_of_its_thread():
    configure('stack = ["me:x"]\nlines."me:x" = ["session/duration"]')
    ok("on", "codex")
    start = f"{int((time.time() - 3 * 86400 - 60) * 1000):012x}"
    thread = {"id": f"{start[:8]}-{start[8:]}-7000-8000-000000000000"}
    assert "3d" in shown(*exchange(poll({"thread": thread})))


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
        codex_server, "render_spans", lambda *_: renders.append(clock[0]) or ([], False)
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
    monkeypatch.setattr(renderer, "_SLOTLINE", argv)
    assert (
        text_of(json.loads(codex_server.Bar(CODEX, ["codex"]).tree(state()))) == "! slotline doctor"
    )
