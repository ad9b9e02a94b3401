"""Asking whether a harness's process is alive. On Windows the usual way to ask would end it."""

import subprocess
import sys

from slotline.system.liveness import is_alive


def test_a_process_is_alive_until_it_ends_and_asking_does_it_no_harm():
    # 259 is also what Windows gives as the status of a process that is still running.
    argv = [sys.executable, "-c", "import sys; print(input()); sys.exit(259)"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert is_alive(process.pid)
        assert process.communicate(b"unharmed\n")[0].strip() == b"unharmed"
        # Windows still knows the id, since we hold a handle to the process.
        assert not is_alive(process.pid)


def test_an_id_that_no_process_has_is_not_alive():
    assert not is_alive((1 << 31) - 4)
