"""Keeps what is measured off the network, and leaves none of it running."""

import ctypes
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks import BenchError

CLONE_NEWUSER = 0x10000000
CLONE_NEWNET = 0x40000000
PR_SET_CHILD_SUBREAPER = 36
SETTLE_TIMEOUT_S = 40

_libc = ctypes.CDLL(None, use_errno=True)


def leave_network() -> None:
    """Move this process, and so all that it starts, to a namespace that has only loopback."""
    uid, gid = os.geteuid(), os.getegid()
    # os.unshare needs Python 3.12. Anyone but root needs a user namespace for the privilege.
    if _libc.unshare(CLONE_NEWNET | (CLONE_NEWUSER if uid else 0)):
        raise BenchError(f"cannot create a network namespace: {os.strerror(ctypes.get_errno())}")
    if uid:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{uid} {uid} 1")
        Path("/proc/self/gid_map").write_text(f"{gid} {gid} 1")


@contextmanager
def own_descendants() -> Iterator[None]:
    """Adopt detached processes, so that they can be waited for, and ended by pid."""
    if _libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise BenchError(f"cannot adopt detached processes: {os.strerror(ctypes.get_errno())}")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        end_descendants()


def settle() -> None:
    """Wait for background jobs, which would otherwise slow whichever sample came next."""
    deadline = time.monotonic() + SETTLE_TIMEOUT_S
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.001)
        raise BenchError(f"a background job was still running after {SETTLE_TIMEOUT_S} s")


def end_descendants() -> None:
    # Ending a child hands its own children to us, hence the loop.
    while pids := _children():
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _children() -> list[int]:
    pids = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError):
            after_command = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2]
            if int(after_command.split()[1]) == os.getpid():
                pids.append(int(name))
    return pids
