"""The register of live sessions, and the state that is read from it."""

import json
import os
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from slotline.backends import sessions
from slotline.sdk import Host, StatusLineDecl
from slotline.session import live, register
from slotline.system import cache, lineage, liveness, macos
from tests.session.running import TMUX, Claude, end, listed, noted
from tests.support import (
    LAUNCHER,
    configure,
    eventually,
    git,
    give_line,
    ok,
    our_folder,
    payload,
    plain,
    render,
    script,
    slotline,
    write,
)
from tests.transcript.sessions import Session

linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


def entries():
    return sorted((our_folder("cache") / "live").glob("*.*"))


def states():
    return [(Path(project).name, state) for project, state in listed("project", "state")]


def from_plugin(pid, state="idle", **changes):
    activity = {"state": state, "since": 5000, "pid": pid}
    sent = payload("pi-captured-after-turn", pid=pid, heartbeat_s=30, activity=activity)
    return sent | changes


def test_a_render_registers_and_the_state_is_read_later_with_no_further_render(process, home):
    git("init", "-b", "topic")
    claude, sent = process(), payload()
    render(sent, CLAUDE_PID=claude.pid, TMUX=TMUX, TMUX_PANE="%5")
    said = {"sessionId": sent["session_id"], "status": "waiting", "statusUpdatedAt": 1.7e12}
    write(home / f".claude/sessions/{claude.pid}.json", said)
    assert listed() == [
        {
            "harness": "claude",
            "session_id": sent["session_id"],
            "state": "waiting",
            "since": 1_700_000_000,
            "folder": f"{home.as_posix()}/project",
            "project": str(home / "project"),
            "branch": "topic",
            "model": sent["model"]["display_name"],
            "context_percent": 13,
            "cost_usd": sent["cost"]["total_cost_usd"],
            "tool": None,
            "pane": "%5",
        }
    ]
    assert ok("sessions").splitlines()[1].split()[:5] == [
        "project",
        "topic",
        "Claude",
        "Code",
        "waiting",
    ]


def test_a_survey_takes_a_branch_from_an_earlier_one_for_some_seconds_only(process):
    git("init", "-b", "old")
    noted("claude", payload(), CLAUDE_PID=process().pid)
    earlier = sessions.survey(1000)
    git("switch", "-c", "new")
    assert [sessions.survey(now, earlier)[0].branch for now in (1002, 1010)] == ["old", "new"]


def test_those_that_have_waited_longest_come_first(process):
    now = time.time()
    for name, status, age in [
        ("a", "shell", 0),
        ("b", "waiting", 5),
        ("c", "something new", 0),
        ("d", "busy", 0),
        ("e", "waiting", 50),
    ]:
        Claude(process(), name, status, now - age)
    assert states() == [
        *zip("ebdac", ["waiting", "waiting", "working", "idle", "unknown"], strict=True)
    ]


def test_a_bar_names_the_others_that_wait_and_never_itself(process):
    configure('style = "plain"\nstack = ["others"]')
    own = Claude(process(), "own", "waiting")

    def rows(**environment):
        return plain(render(own.payload(), **own.environment | environment))

    assert rows() == []
    billing = Claude(process(), "billing", "waiting", time.time() - 125)
    Claude(process(), "docs", "busy")
    (row,) = rows()
    assert "billing waits 2m" in row and "1 working, 1 waiting" in row and "own" not in row
    billing.says("idle")
    own.id = "after /clear"
    assert [row.strip() for row in rows()] == ["1 working, 1 idle"]


def test_clear_and_resume_replace_the_session_of_a_process(process):
    claude = Claude(process(), "billing")
    for id in ("second", "id of billing"):
        claude.id = id
        claude.renders()
        assert listed("session_id") == [(id,)]


def test_the_same_session_in_two_processes_has_two_states(process):
    Claude(process(), "billing", "waiting")
    Claude(process(), "billing", "idle")
    assert states() == [("billing", "waiting"), ("billing", "idle")]


def test_the_status_of_another_session_of_its_process_is_not_taken(process):
    claude = Claude(process(), "billing")
    claude.id = "one that has not drawn yet"
    claude.says("waiting")
    assert states() == [("billing", "unknown")]


def test_a_session_goes_with_its_process_and_leaves_no_entry(process):
    claude = Claude(process(), "billing", "waiting")
    end(claude.process)
    assert "No session is live" in ok("sessions") and entries() == []


def test_the_dead_are_removed_even_if_nothing_ever_shows_the_sessions(process):
    end(Claude(process(), "billing").process)
    Claude(process(), "docs")
    assert len(entries()) == 1


@linux
def test_a_zombie_is_not_live(process):
    claude = Claude(process(), "billing", "waiting")
    claude.process.kill()
    os.waitid(os.P_PID, claude.process.pid, os.WEXITED | os.WNOWAIT)
    assert Path(f"/proc/{claude.process.pid}").exists() and listed() == []


def suspend(process):
    process.send_signal(signal.SIGSTOP)
    os.waitpid(process.pid, os.WUNTRACED)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("said", "state"), [("working", "unknown"), ("waiting", "waiting"), ("idle", "idle")]
)
def test_a_suspended_session_stays_listed_with_no_heartbeat_and_does_no_work(process, said, state):
    noted("pi", from_plugin((pi := process()).pid, said))
    suspend(pi)
    os.utime(entries()[0], (0, time.time() - 3600))
    assert listed("state") == [(state,)]


@pytest.mark.parametrize("age", [60, cache.MOST_AGE_S + 60])
def test_the_caches_limits_spare_a_live_session(process, monkeypatch, age):
    monkeypatch.setattr(cache, "MOST_FILES", 5)
    Claude(process(), "billing", "waiting")
    before = listed()
    for file in our_folder("cache").glob("*/*"):
        os.utime(file, (0, time.time() - age))
    for number in range(7):
        cache.store(f"live/of-a-container.claude.{number}", {})
        cache.store(f"sessions/claude-{number}", {})
    cache.remove(cache.path("pruned"))
    noted("claude", payload(), CLAUDE_PID=0)
    assert listed() == before and len(cache.names_in("live")) == 5


@pytest.mark.parametrize("resumed", [False, pytest.param(True, marks=linux)])
def test_a_reused_process_id_is_not_the_old_session(process, resumed):
    claude = Claude(process(), "billing", "waiting")
    name = f"live/{entries()[0].name}"
    cache.store(name, cache.load(name) | {"born": 1})
    if resumed:
        claude.renders()
    assert len(listed()) == len(entries()) == resumed


def test_a_container_that_shares_the_home_neither_lists_nor_removes_ours(process, monkeypatch):
    Claude(process(), "billing")
    with monkeypatch.context() as inside:
        inside.setattr(liveness, "id_space", lambda: "another")
        inside.setattr(liveness, "describe", lambda pid: None)
        assert listed() == []
    assert len(listed()) == 1


def test_nothing_is_written_while_nothing_changes(process):
    claude = Claude(process(), "billing")
    os.utime(entries()[0], (1e9, time.time() - 50))
    before = entries()[0].stat().st_mtime_ns
    claude.renders()
    assert entries()[0].stat().st_mtime_ns == before


@pytest.mark.parametrize("damage", [b"", b"\0" * 300, "cut short"])
def test_damage_costs_nothing_but_that_entry_until_its_next_render(process, damage):
    claude = Claude(process(), "billing")
    (entry,) = entries()
    Claude(process(), "docs")
    entry.write_bytes(entry.read_bytes()[:-9] if damage == "cut short" else damage)
    for stray in ("x", "²", "9" * 30, "0"):
        write(entry.with_suffix(f".{stray}"), "stray")
    entry.with_suffix(".77777777").mkdir()
    assert states() == [("docs", "idle")]
    claude.renders()
    assert len(states()) == 2


def test_a_session_whose_memory_is_lost_is_still_listed(process):
    Claude(process(), "billing", "waiting")
    git("init", "-b", "of-our-own-folder")
    for file in (our_folder("cache") / "sessions").iterdir():
        file.unlink()
    assert listed("state", "folder", "branch", "cost_usd") == [("waiting", None, None, None)]


@pytest.mark.posix
def test_an_entry_is_its_owners_alone_and_has_no_prompt(process):
    noted("claude", payload(session_name="my secret plan"), CLAUDE_PID=process().pid)
    (entry,) = entries()
    assert [path.stat().st_mode & 0o077 for path in (entry, entry.parent)] == [0, 0]
    assert b"secret" not in entry.read_bytes() and "secret" not in ok("sessions", "--json")


def test_a_folder_that_cannot_exist_costs_neither_the_bar_nor_the_entry(process):
    noted("claude", payload(workspace={"project_dir": "/\ud800"}), CLAUDE_PID=process().pid)
    assert len(ok("sessions").splitlines()) == 2


def test_previews_and_doctor_register_nothing(process):
    os.environ["CLAUDE_PID"] = str(process().pid)
    ok("on", "claude")
    ok("preview", "claude", "--payload", write("sent.json", payload()))
    slotline("doctor")
    assert entries() == []


def test_a_hosts_render_registers_its_session_and_records_no_spending(process):
    os.environ["CLAUDE_PID"], sent = str(process().pid), payload()
    Host("tool", StatusLineDecl("tool")).compose("claude", sent, "row")
    assert listed("session_id", "model") == [(sent["session_id"], sent["model"]["display_name"])]
    assert json.loads(ok("usage", "--json"))["rows"] == []


@pytest.mark.posix
def test_a_host_that_a_preview_runs_registers_nothing(process, home):
    os.environ["CLAUDE_PID"] = str(process().pid)
    compose = "Host('tool', StatusLineDecl('tool')).compose('claude', open(0).read(), 'its row')"
    host = write(home / "host.py", f"from slotline.sdk import *\nprint({compose})")
    give_line(f"{sys.executable} {host}")
    ok("on", "claude")
    assert eventually(lambda: "its row" in ok("preview", "claude")) and entries() == []


@pytest.mark.parametrize("pid", ["0", "-1", "x", "9" * 12, "4294967295", "٣" * 5000])
def test_a_process_id_that_is_none_registers_nothing(pid, monkeypatch):
    monkeypatch.setattr(lineage, "program_above", lambda: None)
    noted("claude", payload(), CLAUDE_PID=pid)
    assert entries() == []


@pytest.mark.parametrize(
    ("variables", "pane"),
    [
        ({"TERM_PROGRAM": "tmux"}, "%5"),
        ({"TERM_PROGRAM": "iTerm.app", "TERM": "screen-256color"}, "%5"),  # Before tmux 3.2.
        ({"TERM_PROGRAM": "vscode"}, None),
    ],
)
def test_a_pane_that_an_editor_has_inherited_is_not_the_sessions(process, variables, pane):
    Claude(process(), "billing", TMUX=TMUX, TMUX_PANE="%5", **variables)
    assert listed("pane") == [(pane,)]


# Bridges


def test_a_plugins_session_is_in_the_state_that_it_last_reported(process):
    pid = process().pid
    noted("pi", from_plugin(pid, "waiting"))
    assert listed("harness", "state", "since") == [("pi", "waiting", 5)]
    noted("pi", from_plugin(pid, session_id=None))  # As on opencode's home screen.
    assert listed() == []


def test_a_session_is_not_listed_while_its_heartbeat_has_stopped(process):
    noted("pi", sent := from_plugin(pid := process().pid))
    for revive in (lambda: noted("pi", sent), lambda: register.beat("pi", pid)):
        os.utime(entries()[0], (0, time.time() - 31))
        assert listed() == []
        revive()
        assert len(listed()) == 1


@pytest.mark.parametrize("harness", ["claude", "pi", "opencode", "codex"])
def test_the_line_asks_for_a_refresh_interval(harness):
    from tests.bridges.support import value_of

    def interval():
        value = value_of(harness)
        return value.get("refreshInterval") or value.get("refresh_interval")

    ok("on", harness)
    assert interval() is None
    ok("lines", "on", "others")
    assert interval() == 2


# Transcripts


def at_a_call(name, rows, **thread):
    """A captured session whose last row, of a moment ago, starts a call."""
    session = Session(name, 0)
    for line in session.lines[:rows]:
        session.append(json.loads(line) | {"timestamp": time.time()})
    if thread:
        session.payload["thread"] |= thread
    return session


@pytest.mark.parametrize(("policy", "state"), [("never", "working"), ("on-request", "unknown")])
def test_a_call_that_may_be_waiting_for_leave_is_not_called_working(process, home, policy, state):
    thread = {"agent": {"state": "working"}, "approval": {"policy": policy}}
    session = at_a_call("codex-tools", 91, **thread)
    (home / ".codex").rename(home / "work")  # Another profile than the reader's.
    noted("codex", session.payload | {"server": {"pid": process().pid}}, CODEX_HOME=home / "work")
    assert listed("state", "tool") == [(state, "exec_command")]


@pytest.mark.parametrize(
    ("pane", "state"),
    [
        (r"4242\t%%5\t✳︎ Qwen - project", "waiting"),
        (r"4242\t%%5\t◐︎ Qwen - project", "working"),
        (r"4242\t%%5\tthe name of the machine", "unknown"),
        (r"4243\t%%5\t✳︎ Qwen - project", "unknown"),  # A later server's.
    ],
)
def test_qwen_codes_call_waits_if_its_own_panes_title_says_so(process, home, pane, state):
    session = Session("qwen-code", 0)
    call = {"functionCall": {"id": "1", "name": "run_shell_command"}}
    session.append({"type": "assistant", "timestamp": time.time(), "message": {"parts": [call]}})
    script(home / "bin/tmux", f"printf '{pane}\\n'")
    pid = process().pid
    noted("qwen-code", session.payload, QWEN_CODE_LAUNCHER_PID=pid, TMUX=TMUX, TMUX_PANE="%5")
    assert listed("state") == [(state,)]


@pytest.mark.parametrize(
    ("tool", "state"), [("ask_user_question", "waiting"), ("run_shell_command", "unknown")]
)
def test_a_turn_that_has_been_silent_all_night_is_not_called_idle(process, tool, state):
    session, evening = Session("qwen-code", 0), time.time() - 30_000
    noted("qwen-code", session.payload, evening, QWEN_CODE_LAUNCHER_PID=process().pid)
    call = {"functionCall": {"id": "1", "name": tool}}
    session.append({"type": "assistant", "timestamp": evening + 9, "message": {"parts": [call]}})
    assert listed("state") == [(state,)]


def test_an_idle_sessions_transcript_is_read_again_only_once_it_has_changed(process, monkeypatch):
    session, now = Session("qwen-code", 0), time.time()
    noted("qwen-code", session.payload, QWEN_CODE_LAUNCHER_PID=process().pid)
    session.append({"type": "assistant", "timestamp": now - 1, "message": {"parts": []}})
    assert states() == [("project", "idle")]
    with monkeypatch.context() as unread:
        unread.delattr(live, "_read_state")
        assert states() == [("project", "idle")]
    session.append({"type": "user", "timestamp": now})
    assert states() == [("project", "working")]


# Finding the process

HARNESS = """
import fcntl, os, subprocess, sys, termios
os.setsid()
fcntl.ioctl(os.openpty()[1], termios.TIOCSCTTY)
done = subprocess.run(sys.argv[2:], input=sys.argv[1].encode(), stdout=subprocess.DEVNULL)
print(done.returncode, flush=True)
sys.stdin.read()
"""


@linux
@pytest.mark.parametrize(("flags", "is_found"), [("-c", True), ("-mc", False)])
def test_a_harness_that_names_no_process_is_the_program_above_the_shell(flags, is_found):
    render()  # For the compiled code.
    for entry in entries():  # Under a terminal, that was pytest's.
        entry.unlink()
    sent = json.dumps(payload("cursor-built"))
    # With job control, a shell is the person's own.
    argv = [sys.executable, "-c", HARNESS, sent, "sh", flags, f"{LAUNCHER} render cursor; true"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as harness:
        assert harness.stdout.readline() == b"0\n"
        assert [entry.suffix for entry in entries()] == [f".{harness.pid}"] * is_found
        assert listed("harness", "state") == [("cursor", "unknown")] * is_found
    assert eventually(lambda: listed() == [])


@pytest.mark.posix
@pytest.mark.parametrize(("status", "found"), [(2, True), (5, False)])
def test_macos_is_asked_for_a_processs_start(monkeypatch, status, found):
    def proc_pidinfo(pid, flavour, argument, info, size):
        """`struct proc_bsdinfo`, as sys/proc_info.h has it."""
        ids = (0, status, 0, pid, 70, *[501] * 6, 0)
        info.raw = struct.pack("12I16s32s5IiQQ", *ids, b"zsh", b"", 9, 71, 0, 5, 71, 0, 100, 7)
        return size

    monkeypatch.setattr(macos.ctypes, "CDLL", lambda _: SimpleNamespace(proc_pidinfo=proc_pidinfo))
    process = liveness.describe(72, "darwin")
    wanted = vars(liveness.Process(72, 100_000_007, "zsh", parent=70, group=71, has_terminal=True))
    assert (process and vars(process)) == (wanted if found else None)
