"""A supervisor's one child process, and whatever that starts. It is written for each platform.

`subprocess` takes longer to import than a render takes to run, so only Windows uses it.
"""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # The same, without `enum`.

_MOST_BYTES = 1 << 24
_CANNOT_START = 127
# In the environment of all that a run starts. A run inside another has the marks of both.
_MARK = b"SLOTLINE_RUNS"
_GRACE_S = 0.3


class _Run:
    def __init__(self) -> None:
        self.code: int | None = None
        self.output = bytearray()
        self.errors = bytearray()
        self._reading: dict[int, bytearray] = {}  # By pipe.

    def _fail(self, cause: Exception) -> None:
        self.code, self.errors = _CANNOT_START, bytearray(str(cause).encode("utf-8", "replace"))

    def _keep(self, pipe: int, chunk: bytes) -> None:
        """Add what came from a pipe. It is closed at its end, or once too much has come."""
        self._reading[pipe] += chunk
        if not chunk or len(self._reading[pipe]) > _MOST_BYTES:
            os.close(pipe)
            del self._reading[pipe]


if sys.platform == "win32":
    import subprocess
    import threading

    from slotline.system import windows, windows_programs, write_all

    _POLL_S = 0.004
    _PIPE_BYTES = 1 << 20

    class Child(_Run):
        def __init__(self, argv: list[str] | str, stdin: bytes) -> None:
            super().__init__()
            self._tree: windows.ProcessTree | None = None
            (its_in, feed), (out, its_out), (err, its_err) = map(windows.pipe, [_PIPE_BYTES] * 3)
            self._reading = {out: self.output, err: self.errors}
            try:
                self._process = subprocess.Popen(
                    argv if isinstance(argv, str) else windows_programs.located(argv),
                    stdin=its_in,
                    stdout=its_out,
                    stderr=its_err,
                    creationflags=windows.CREATE_SUSPENDED,
                )
                self._tree = windows.ProcessTree(self._process.pid)
            except (OSError, ValueError) as cause:
                self._fail(cause)
            for descriptor in (its_in, its_out, its_err):
                os.close(descriptor)
            # A write cannot be given up here, and it may never read.
            threading.Thread(target=self._feed, args=(feed, stdin), daemon=True).start()

        def wait(self, deadline: float) -> bool:
            while self.code is None and time.monotonic() < deadline:
                self.exchange(_POLL_S)
                if (code := self._process.poll()) is not None:
                    self.code = code
                    self.exchange(0)
            return self.code is not None

        def has_survivors(self) -> bool:
            return bool(self._tree and self._tree.size())

        def exchange(self, seconds: float) -> None:
            for pipe in [*self._reading]:
                if (chunk := windows.read_ready(pipe)) is not None:
                    self._keep(pipe, chunk)
                    seconds = 0
            time.sleep(seconds)

        def end(self) -> None:
            if self._tree:
                self._tree.end()

        @staticmethod
        def _feed(pipe: int, data: bytes) -> None:
            try:
                write_all(pipe, data)
            except OSError:
                pass  # It has ended without reading all.
            os.close(pipe)

else:

    class Child(_Run):
        def __init__(self, argv: list[str] | str, stdin: bytes) -> None:
            super().__init__()
            self._pid = 0
            self._mark = os.urandom(6).hex().encode()
            self._stdin = memoryview(stdin)
            (its_in, self._feed), (out, its_out), (err, its_err) = os.pipe(), os.pipe(), os.pipe()
            # Its exit must wake us even if a child of its own keeps the streams open.
            woken, wake = os.pipe()
            for descriptor in (self._feed, wake):
                os.set_blocking(descriptor, False)
            signal.signal(signal.SIGCHLD, lambda number, frame: None)
            signal.set_wakeup_fd(wake)
            self._reading = {out: self.output, err: self.errors, woken: bytearray()}
            streams = (its_in, its_out, its_err)
            try:
                self._pid = os.posix_spawnp(
                    argv[0],
                    list(argv),
                    {**os.environb, _MARK: os.environb.get(_MARK, b"") + self._mark},
                    file_actions=[(os.POSIX_SPAWN_DUP2, fd, to) for to, fd in enumerate(streams)],
                    setpgroup=0,
                    setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these two.
                )
            except (OSError, ValueError, IndexError) as cause:
                self._fail(cause)
            for descriptor in streams:
                os.close(descriptor)
            self._feed_some()

        def wait(self, deadline: float) -> bool:
            """Feed and drain it until it exits, or until the monotonic `deadline`."""
            while self.code is None and time.monotonic() < deadline:
                self.exchange(deadline - time.monotonic())
                pid, status = os.waitpid(self._pid, os.WNOHANG)
                if pid:
                    self.code = os.waitstatus_to_exitcode(status)
                    self.exchange(0)
            return self.code is not None

        def has_survivors(self) -> bool:
            return self._signal(0)

        def end(self) -> None:
            # First politely, so that a script can remove its lock file.
            if self._signal(signal.SIGTERM):
                deadline = time.monotonic() + _GRACE_S
                self.wait(deadline)
                while self.has_survivors() and time.monotonic() < deadline:
                    self.exchange(0.02)
                self._signal(signal.SIGKILL)

        def _signal(self, number: int) -> bool:
            try:
                if self._pid:
                    os.killpg(self._pid, number)
            except OSError:
                self._pid = 0  # The group is gone, and its number may be given to another.
            return _signal_strays(self._mark, number) or bool(self._pid)

        def _feed_some(self) -> None:
            try:
                self._stdin = self._stdin[os.write(self._feed, self._stdin) :]
            except BrokenPipeError:
                self._stdin = self._stdin[:0]
            if not self._stdin:
                os.close(self._feed)
                self._feed = -1

        def exchange(self, seconds: float) -> None:
            """Feed and drain those of its pipes that are ready within `seconds`."""
            import select  # Only now, so that it loads while the command is starting.

            feeding = [self._feed] if self._feed >= 0 else []
            readable, writable, _ = select.select([*self._reading], feeding, [], max(seconds, 0))
            if writable:
                self._feed_some()
            for descriptor in readable:
                self._keep(descriptor, os.read(descriptor, 1 << 16))


def _signal_strays(mark: bytes, number: int) -> bool:
    """Signal the marked processes that have left their group, as `timeout` does. Linux only.

    One that has left our session too is a daemon, such as ssh-agent, and is meant to stay.
    """
    found = False
    if sys.platform == "linux":
        session = os.getsid(0)
        for name in filter(str.isdecimal, os.listdir("/proc") if os.path.isdir("/proc") else ()):
            try:
                if os.getsid(int(name)) == session:
                    with open(f"/proc/{name}/environ", "rb") as file:
                        if mark in file.read():
                            os.kill(int(name), number)
                            found = True
            except OSError:
                pass  # It has ended, or is someone else's.
    return found
