"""Which tmux pane is a Codex CLI's. The titles are as version 0.177.3 set them."""

import json
import subprocess

import pytest

from slotline import harnesses
from slotline.bridges import codex_server
from slotline.bridges.codex_pane import PaneFinder
from tests.session.running import listed
from tests.support import LAUNCHER, eventually, lend_compiled_code, payload, script, write

CODEX = harnesses.get("codex")
LONG = "Do job-escalate and a very long tail of words | that goes o…"
ASKS = "[ ! ] Action Required | "


@pytest.fixture
def machine(home):
    def machine(terminal, *panes, parent="codex"):
        """The server's parent is on `terminal`. A pane is its program and its title."""
        write(home / "ps", f"{terminal}  {parent}  /bin/x A=b TMUX=/my dir/s,7,0 TMUX_PANE=%0\n")
        rows = [f"8\t%{n}\t/dev/pts/{n}\t{pane[0]}\t{pane[1]}\n" for n, pane in enumerate(panes)]
        write(home / "tmux", "".join(rows))

    for program in ("ps", "tmux"):
        script(home / "bin" / program, f"cat {home}/{program}")
    return machine


def found(name="Say hello"):
    facts = {"session_id": "1", "session_name": name, "cwd": "/home/me/shop/src"}
    said = PaneFinder(CODEX).find(facts, is_busy=True)
    assert said.get("tmux") in (None, "/my dir/s,8")  # A daemon outlives the tmux that it began in.
    return said.get("pane"), said.get("state")


def test_without_the_daemon_it_is_the_pane_on_the_parents_terminal(machine):
    machine("pts/1", ("codex", f"{ASKS}Say hello | shop"), ("codex", "⠸ shop"))
    assert found() == ("%1", "working")


def test_a_parent_that_is_not_codex_tells_nothing(machine):
    machine("pts/0", ("codex", "shop"), parent="bash")
    assert found() == (None, None)


@pytest.mark.parametrize(
    ("other", "wanted"),
    [
        (("codex", "Say hello again | shop"), ("%1", "waiting")),
        (("codex", "Say hello | blog"), ("%1", "waiting")),
        (("bash", "Say hello | shop"), ("%1", "waiting")),  # Left by one that was killed.
        (("node", "⠸ Say hello | shop"), (None, None)),
    ],
)
def test_under_the_daemon_it_is_the_only_pane_with_the_threads_title(machine, other, wanted):
    machine("?", other, ("codex", f"{ASKS}Say hello | shop"))
    assert found() == wanted


def test_a_long_name_is_cut_in_the_title_and_a_thread_with_none_has_no_pane(machine):
    machine("??", ("codex", "shop"), ("codex", f"{LONG[:45]}... | shop"))
    assert (found(LONG), found("")) == (("%1", None), (None, None))


def test_a_dialog_shows_in_the_register_at_the_next_poll_though_the_state_is_the_same(machine):
    lend_compiled_code()
    state, bar = payload("codex-captured-after-turn"), codex_server.Bar(CODEX, ["codex"])
    state["thread"]["agent"]["state"] = "working"
    for title, wanted in (("⠸ ", "working"), (ASKS, "waiting"), ("⠼ ", "working")):
        machine("?", ("codex", f"{title}Say hello | project"))
        bar.tree(state)
        assert listed("state", "pane") == [(wanted, "%0")]


@pytest.mark.posix
def test_a_dialog_in_a_turn_shows_without_another_poll(machine, home):
    lend_compiled_code()
    machine("?", ("codex", f"{ASKS}Say hello | project"))
    write(home / "first", "8\t%0\t/dev/pts/0\tcodex\t⠸ Say hello | project\n")
    script(home / "bin/tmux", f"cat {home}/first && rm {home}/first || cat {home}/tmux")
    params = {"_meta": {codex_server.STATE: payload("codex-captured-after-turn")}}
    poll = json.dumps({"id": 1, "method": "resources/read", "params": params})
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([LAUNCHER, "serve", "codex"], text=True, **pipes) as server:
        print(poll, file=server.stdin, flush=True)
        assert eventually(lambda: listed("state") == [("waiting",)])
