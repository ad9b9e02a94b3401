"""The original is run as its harness would, and can never blank, hold up or outlive the bar."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from slotline import harnesses
from slotline.render.viewport import patience
from tests.support import (
    LAUNCHER,
    bar,
    eventually,
    give_line,
    ok,
    payload,
    run_line,
    script,
    slot_value,
    write,
)

pytestmark = pytest.mark.posix

# An original that notes each start, and runs until the test lets it go.
GATED = "echo $$ >> starts; while [ -e hold ]; do sleep 0.05; done; echo hi"


def take(command, harness="claude", **keys):
    give_line(command, harness, **keys)
    ok("on", harness)


def starts():
    return Path("starts").read_text().split() if Path("starts").exists() else []


def is_running(pid):
    try:
        os.kill(int(pid), 0)
        return (
            not Path(f"/proc/{pid}").exists() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        )
    except (ProcessLookupError, FileNotFoundError):
        return False


def test_it_gets_the_same_bytes_folder_and_environment(project):
    take('cat > got; echo "$PWD $MINE"')
    data = b' {"a":  "\xc3\xa9"}\n'
    assert bar(data, MINE="kept", COLUMNS=500)[-1] == f"{project} kept"
    assert (project / "got").read_bytes() == data


@pytest.mark.parametrize(
    ("harness", "command", "expected"),
    [
        ("claude", "echo '$MINE'", "$MINE"),
        ("qwen-code", "echo '$MINE $UNSET'", "kept $UNSET"),
        ("copilot-cli", "echo '${UNSET:-fallback}'", "fallback"),
        ("copilot-cli", "~/my line.sh", "ran"),
        ("qoder", "[[ -n $BASH_VERSION ]] && echo bash", "bash"),
        ("cursor", "echo 'a  b' $MINE | cat", "a  b $MINE | cat"),
    ],
)
def test_it_is_started_as_its_harness_would(harness, command, expected, home):
    script(home / "my line.sh", "echo ran")
    take(command, harness)
    assert bar({}, harness, MINE="kept")[-1] == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("echo text; exit 1", ["text"]),
        ("no-such-program", []),
        ("true", []),
        ("yes | head -1", ["y"]),
    ],
)
def test_a_failure_never_blanks_our_rows(command, expected):
    take(command)
    rows = bar()
    assert "Opus 5.6" in rows[0] and rows[1:] == expected


def test_colours_and_links_pass_and_are_closed_and_nothing_else_passes():
    take(r"printf '\033[41mhot\n\033[2J\033]0;title\007\033]8;;https://a\033\\link\r\n\n'")
    assert run_line(slot_value()["command"]).splitlines()[1:] == [
        "\x1b[41mhot\x1b[0m",
        "\x1b[41m\x1b]8;;https://a\x07link\x1b]8;;\x07\x1b[0m",
    ]


def test_a_hidden_original_is_not_run():
    take(GATED)
    ok("lines", "off", "original")
    assert len(bar()) == 1 and starts() == []


def test_a_slow_original_runs_once_per_session_and_is_not_waited_for_again():
    take(GATED, refreshInterval=1)
    hold = write("hold", "")
    sessions = [payload(session_id=name) for name in "abc"]
    for session in sessions * 3:
        assert len(bar(session)) == 1
    eventually(lambda: len(starts()) == 3)
    hold.unlink()
    eventually(lambda: not any(map(is_running, starts())))

    # Its last rows are shown while the next run is still going.
    write(hold, "")
    eventually(lambda: bar(sessions[0])[1:] == ["hi"] and len(starts()) == 4)
    assert is_running(starts()[-1])
    hold.unlink()

    # Once it is quick again, even a new session waits for it.
    eventually(lambda: bar(payload(session_id=str(time.time())))[1:] == ["hi"])


def test_the_lock_of_a_dead_supervisor_is_taken_over():
    take(f"echo $PPID >> supervisors; {GATED}", refreshInterval=1)
    hold = write("hold", "")
    bar()
    eventually(starts)
    os.kill(int(Path("supervisors").read_text()), signal.SIGKILL)
    hold.unlink()
    eventually(lambda: bar()[1:] == ["hi"])


def test_a_run_outlives_a_killed_render_and_is_recorded():
    take(GATED, refreshInterval=1)
    hold = write("hold", "")
    argv = [LAUNCHER, "render", "claude"]
    with subprocess.Popen(
        argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as render:
        render.stdin.write(json.dumps(payload()).encode())
        render.stdin.flush()
        eventually(starts)
        os.killpg(render.pid, signal.SIGKILL)
    assert len(bar()) == 1 and len(starts()) == 1 and is_running(starts()[0])
    hold.unlink()
    eventually(lambda: bar()[1:] == ["hi"])


@pytest.mark.parametrize("threaded", [False, True], ids=["forked", "spawned"])
@pytest.mark.parametrize("then", ["wait", "echo done"])
def test_the_whole_group_is_ended_at_the_hard_limit(then, threaded):
    program = f"""if True:
        import threading, time
        from slotline.jobs import job
        if {threaded}:
            threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
        job.HARD_LIMIT_S = 1
        run = job.Job("test", ["sh", "-c", "sleep 600 & echo $! >> starts; {then}"], patience=20)
        run.start()
        outcome = run.wait(time.time() + 20)
        print(outcome["code"], outcome["output"])
    """
    printed = run_line([sys.executable, "-c", program], b"")
    assert printed == ("None b''\n" if then == "wait" else "0 b'done\\n'\n")
    eventually(lambda: not is_running(starts()[0]))


def test_an_original_that_leaks_a_child_each_time_has_only_a_few():
    take("sleep 600 & echo $! >> starts; echo hi")
    for _ in range(7):
        assert bar()[1:] == ["hi"]
    eventually(lambda: sum(map(is_running, starts())) == 4)
    for pid in filter(is_running, starts()):
        os.kill(int(pid), signal.SIGKILL)


def test_an_original_that_leads_back_to_us_ends_there(home):
    (home / "bin").mkdir()
    (home / "bin/other-name").symlink_to(LAUNCHER)
    script(
        home / "wrap.sh",
        'echo $$ >> starts; [ "${DEPTH:=}" = xxx ] && exit; echo wrapper; DEPTH=x$DEPTH other-name render claude',
    )
    take("~/wrap.sh")
    assert bar()[1:] == ["wrapper"] and len(starts()) == 1


@pytest.mark.parametrize(
    ("harness", "slot", "seconds"),
    [
        ("claude", {}, 3),
        ("claude", {"refreshInterval": 1}, 0.5),
        ("qwen-code", {"refreshInterval": 1}, 3),
        ("kimi-code", {}, 0.15),
        ("cursor", {}, 1.5),
        ("cursor", {"timeoutMs": 600}, 0.3),
    ],
)
def test_the_deadline_is_ahead_of_the_harnesss(harness, slot, seconds):
    assert patience(harnesses.get(harness), slot) == seconds
