"""Run a program where the mock API is the whole network, and leave no process behind.

`offline(argv)` wraps a command line in this module, which then runs inside the new namespace.
It needs root or unprivileged user namespaces.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tests.e2e import mock_api
from tests.e2e.machine import CHECKOUT, require

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36
STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)

# Not `-m`: that would need PYTHONPATH, which the program would inherit and slotline obey.
ENTRY = f"import sys; sys.path.insert(0, {str(CHECKOUT)!r}); from {__name__} import main; main()"


def offline(argv: Sequence[str | Path]) -> list[str | Path]:
    """A command line that runs `argv`. SIGTERM ends it, with all that it started."""
    unshare = [require("unshare"), "--net", *(["--map-root-user"] if os.geteuid() else [])]
    return [*unshare, sys.executable, "-I", "-c", ENTRY, require("ip"), *argv]


def prctl(option: int, value: int) -> None:
    if ctypes.CDLL(None, use_errno=True).prctl(option, value, 0, 0, 0):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


def child_pids() -> list[int]:
    pids = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, IndexError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                pids.append(int(stat.parent.name))
    return pids


def end_descendants() -> None:
    for signum in STOP_SIGNALS:
        signal.signal(signum, signal.SIG_IGN)
    # Each death hands us the next generation.
    while pids := child_pids():
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def main() -> None:
    ip, *argv = sys.argv[1:]
    for signum in STOP_SIGNALS:
        signal.signal(signum, lambda number, _frame: sys.exit(128 + number))
    prctl(PR_SET_PDEATHSIG, signal.SIGTERM)  # A killed test run must not leave a harness running.
    prctl(PR_SET_CHILD_SUBREAPER, 1)  # Detached processes become our children, not init's.
    subprocess.run([ip, "link", "set", "lo", "up"], check=True)
    mock_api.serve_in_background()
    try:
        program = subprocess.Popen(argv)
        # Reap orphans on the way: a zombie still looks alive to whoever probes its pid.
        while (ended := os.wait())[0] != program.pid:
            pass
        sys.exit(os.waitstatus_to_exitcode(ended[1]))
    finally:
        end_descendants()
