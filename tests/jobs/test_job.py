"""Renders that meet at one job."""

import time
from pathlib import Path

import pytest

from slotline import system
from slotline.jobs.job import Job
from slotline.system import processes
from tests.support import eventually, write

pytestmark = pytest.mark.posix


def job(text, key="test", **keywords):
    """A job that prints `text` once no file of that name holds it back."""
    body = f"touch started-{text}; while [ -e {text} ]; do sleep 0.02; done; printf {text}"
    return Job(key, ["sh", "-c", body], **{"patience": 20, "tag": text} | keywords)


def running(text, **keywords):
    write(text, "")
    (held := job(text, **keywords)).start()
    held.release()
    eventually(Path(f"started-{text}").exists)
    return held


def test_the_run_before_is_shown_if_ours_has_no_time_left():
    first, hold = running("first"), write("second", "")
    (second := job("second")).start()
    Path("first").unlink()
    eventually(first.last)
    outcome = second.wait(time.time() + 0.2)
    hold.unlink()
    assert outcome["output"] == b"first"


def test_a_render_that_lost_the_race_for_the_lock_runs_next(monkeypatch):
    first, second = running("first"), job("second")
    with monkeypatch.context() as patch:  # It looked just before the other took the lock.
        patch.setattr(second, "_running_since", lambda: None)
        second.start()
    second.release()
    Path("first").unlink()
    eventually(first.last)
    assert second.wait(time.time() + 20)["output"] == b"second"


def test_being_quick_in_one_session_does_not_make_a_slow_one_wait_again():
    slow = running("slow", patience=0, slow_key="shared")
    Path("slow").unlink()
    earlier = eventually(slow.last)
    (quick := job("quick", key="elsewhere", slow_key="shared")).start()
    quick.release()
    eventually(quick.last)

    hold = write("slow", "")
    (again := job("slow", slow_key="shared")).start()
    outcome = again.wait(time.time() + 1)
    hold.unlink()
    assert outcome == earlier


def test_a_quick_command_is_shown_though_its_supervisor_always_starts_too_late(monkeypatch):
    late, module_argv = ["sh", "-c", 'sleep 0.6; exec "$@"', "sh"], system.module_argv
    monkeypatch.setattr(processes, "fork_detached", lambda: None)  # As on Windows.
    monkeypatch.setattr(system, "module_argv", lambda name: [*late, *module_argv(name)])

    def render():
        (run := job("quick", patience=0.5, slow_key="shared")).start()
        return run.wait(time.time() + 0.5)

    assert render() is None
    eventually(job("quick").last)
    assert render()["output"] == b"quick"
