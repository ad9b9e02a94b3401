"""Runs a full-screen program in a pseudo-terminal, and follows the text on its screen."""

import codecs
import os
import re
import select
import termios
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from benchmarks import BenchError, isolation

COLUMNS, ROWS = 120, 40
TIMEOUT_S = 15
QUIET_S = 0.15

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[^\[\]])")
_MOVE = re.compile(r"\x1b\[(\d*);?(\d*)H")
_TOKEN = re.compile(rf"{_ESCAPE.pattern}|[\r\n]|[^\x1b\r\n]+")


class Screen:
    """Just enough of a terminal for Textual, which draws by moving the cursor and writing."""

    def __init__(self) -> None:
        self._rows = [""] * ROWS
        self._row = self._column = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""

    @property
    def text(self) -> str:
        return "\n".join(self._rows)

    def feed(self, data: bytes) -> None:
        text = self._unfinished + self._decoder.decode(data)
        last = text.rfind("\x1b")
        # A read can end in the middle of an escape.
        end = last if last >= 0 and not _ESCAPE.match(text, last) else len(text)
        self._unfinished = text[end:]
        for token in _TOKEN.findall(text, 0, end):
            if move := _MOVE.match(token):
                self._row, self._column = (int(number or 1) - 1 for number in move.groups())
            elif token == "\r":
                self._column = 0
            elif token == "\n":
                self._row += 1
            elif token[0] != "\x1b" and self._row < ROWS:
                row, start = self._rows[self._row].ljust(self._column), self._column
                self._column += len(token)
                self._rows[self._row] = row[:start] + token + row[self._column :]


class Terminal:
    def __init__(self, descriptor: int, started: float, pid: int) -> None:
        self.pid = pid
        self.screen = Screen()
        self._descriptor = descriptor
        self._started = started

    def type(self, keys: str) -> None:
        self._started = time.perf_counter()
        os.write(self._descriptor, keys.encode())

    def wait_until(self, shown: Callable[[str], bool], what: str) -> float:
        """Milliseconds from the last key, or else from the spawn, until the screen is so."""
        deadline = time.perf_counter() + TIMEOUT_S
        while not shown(self.screen.text):
            if not self._read(deadline - time.perf_counter()):
                raise BenchError(f"never saw {what} on this screen:\n{self.screen.text}")
        return (time.perf_counter() - self._started) * 1000

    def wait_for(self, *texts: str) -> float:
        return self.wait_until(lambda screen: all(text in screen for text in texts), repr(texts))

    def wait_for_quiet(self) -> None:
        deadline = time.perf_counter() + 1  # An animation may never pause.
        while self._read(QUIET_S) and time.perf_counter() < deadline:
            pass

    def follow(self, seconds: float) -> None:
        """Take what it draws for that long, as a terminal that nobody types in would."""
        deadline = time.perf_counter() + seconds
        while self._read(deadline - time.perf_counter()):
            pass

    def _read(self, timeout: float) -> bool:
        if timeout <= 0 or not select.select([self._descriptor], [], [], timeout)[0]:
            return False
        try:
            self.screen.feed(os.read(self._descriptor, 1 << 16))
        except OSError:  # The program has exited.
            return False
        return True


@contextmanager
def running(argv: Sequence[str], env: Mapping[str, str], cwd: Path) -> Iterator[Terminal]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
    env = {**env, "COLUMNS": str(COLUMNS), "LINES": str(ROWS)}
    # Opened by name in a new session, the terminal becomes the controlling one.
    actions = [(os.POSIX_SPAWN_OPEN, fd, os.ttyname(theirs), os.O_RDWR, 0) for fd in range(3)]
    try:
        with chdir(cwd):
            started = time.perf_counter()
            pid = os.posix_spawn(argv[0], [*argv], env, file_actions=actions, setsid=True)
        os.close(theirs)
        yield Terminal(ours, started, pid)
    finally:
        isolation.end_descendants()
        os.close(ours)
