"""A supervisor's child and its lock."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from slotline.jobs import job
from slotline.jobs.child import Child
from slotline.system import cache, disk, paths
from slotline.system.liveness import is_alive
from tests.support import eventually, write

SLEEPER = "import os, time; open('pid.tmp', 'w').write(str(os.getpid())); os.rename('pid.tmp', 'pid'); time.sleep(600)"
LEAVES_A_CHILD = (
    f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {SLEEPER!r}]); print('row')"
)


def finished(source, stdin=b""):
    child = Child([sys.executable, "-c", source], stdin)
    assert child.wait(time.monotonic() + 90)
    return child


def sleeper():
    eventually(Path("pid").exists, 90)
    return int(Path("pid").read_text())


def test_a_command_has_ended_though_its_child_keeps_the_streams_open():
    child = finished(LEAVES_A_CHILD)
    pid = sleeper()
    assert (child.code, child.output, child.has_survivors()) == (0, b"row\r\n", True)
    child.end()
    eventually(lambda: not is_alive(pid) and not child.has_survivors())


def test_a_command_that_ignores_a_large_stdin_is_ended_at_the_limit(monkeypatch):
    monkeypatch.setattr(job, "HARD_LIMIT_S", 15)
    run = job.Job("test", [sys.executable, "-c", SLEEPER], patience=0, stdin=bytes(4 << 20))
    run.start()
    assert eventually(run.last, 90)["code"] is None
    eventually(lambda: not is_alive(sleeper()))


def test_all_of_a_large_stdin_arrives():
    child = finished("import sys; print(len(sys.stdin.buffer.read()))", b"\x1a\r\n" * (1 << 20))
    assert int(child.output) == 3 << 20


def test_endless_output_is_cut_off():
    child = finished("import os\nwhile True: os.write(1, bytes(1 << 20))")
    assert 16 << 20 < len(child.output) < 20 << 20


def test_a_batch_file_is_not_taken_for_a_program(home):
    write(home / "bin/tool.bat", "@echo ran")
    child = Child(["tool"], b"")
    assert (child.code, child.errors) == (127, b"tool is not on PATH")


@pytest.mark.parametrize("attempt", [disk.try_lock, lambda lock: not disk.is_locked(lock)])
def test_testing_a_lock_never_makes_it_seem_taken(attempt):
    file, going = write("lock", ""), True

    def with_lock(action):
        with file.open("r+b") as lock:
            return action(lock.fileno())

    def keep_testing():
        while going:
            with_lock(disk.is_locked)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_testing)
        try:
            assert all(with_lock(attempt) for _ in range(300))
        finally:
            going = False


def test_a_lock_that_is_taken_is_seen_until_its_file_is_closed():
    file = write("lock", "")
    with file.open("r+b") as other:
        with file.open("r+b") as lock:
            assert disk.try_lock(lock.fileno())
            assert disk.is_locked(other.fileno()) and not disk.try_lock(other.fileno())
        eventually(lambda: not disk.is_locked(other.fileno()))


def test_a_cache_file_that_a_render_has_open_is_replaced_when_that_ends(hold):
    file = write(cache.path("blueprints/code"), "old")
    held = hold(file)
    assert cache.write_bytes(str(file), b"new") and held.closed and file.read_text() == "new"
    assert not os.path.exists(paths.spare_cache_folder())
