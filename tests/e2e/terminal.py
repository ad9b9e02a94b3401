"""An offline terminal: one pane of a private tmux server, typed into and read as a person would."""

import contextlib
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.e2e.isolation import offline
from tests.e2e.machine import RigError, require

ROWS = 40
POLL_S = 0.2
TIMEOUT_S = 60  # A harness starts in seconds, but far slower on a busy machine.
SETTLE_S = 1.5  # Long enough for a debounced status command to run once more.
TMUX_ENV = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "SHELL": "/bin/sh"}


@dataclass(frozen=True)
class Terminal:
    socket: Path
    nudge: str | None = None  # A key to press while waiting.
    pane: str | None = None  # Where the server has several.

    def tmux(self, *args: str | Path) -> str:
        if self.pane:
            args = (args[0], "-t", self.pane, *args[1:])
        # -N: were our server gone, tmux would start another, outside the offline network.
        command = [require("tmux"), "-N", "-u", "-S", self.socket, *args]
        result = subprocess.run(command, env=TMUX_ENV, capture_output=True, encoding="utf-8")
        if result.returncode:
            raise RigError(f"tmux {args[0]}: {result.stderr.strip()}")
        return result.stdout

    def beside(self, argv: Sequence[str | Path], env: dict[str, str], cwd: Path) -> "Terminal":
        """A new window of this pane's session, whose program is told that it is in tmux."""
        with tempfile.NamedTemporaryFile("w", dir=self.socket.parent, delete=False) as script:
            script.write(_script(argv, env, cwd, 'TMUX="$TMUX" TMUX_PANE="$TMUX_PANE"'))
        session = self.tmux("display-message", "-p", "#{session_id}").strip()
        new = ("new-window", "-t", f"{session}:", "-d", "-P", "-F", "#{pane_id}")
        pane = Terminal(self.socket).tmux(*new, "/bin/sh", script.name)
        return Terminal(self.socket, pane=pane.strip())

    def screen(self, *, ansi: bool = False) -> str:
        text = self.tmux("capture-pane", "-p", *(["-e"] if ansi else []))
        return text.replace("\N{NO-BREAK SPACE}", " ").rstrip("\n")

    def exited(self) -> bool:
        return self.tmux("display-message", "-p", "#{pane_dead}").strip() == "1"

    def wait_until(self, seen: Callable[[str], bool], what: str) -> str:
        """The first screen that satisfies `seen`. A failure shows the last one that did not."""
        deadline = time.monotonic() + TIMEOUT_S
        while not seen(screen := self.screen()):
            if self.exited():
                raise AssertionError(f"The harness exited before showing {what}:\n{screen}")
            if time.monotonic() > deadline:
                raise AssertionError(f"Waited {TIMEOUT_S} s for {what}:\n{screen}")
            if self.nudge:
                self.press(self.nudge)
            time.sleep(POLL_S)
        return screen

    def wait_for(self, *texts: str) -> str:
        return self.wait_until(lambda screen: all(text in screen for text in texts), repr(texts))

    def settle_on(self, *texts: str) -> str:
        """The screen once `texts` are on it and a late redraw has had its chance."""
        self.wait_for(*texts)
        time.sleep(SETTLE_S)
        return self.wait_for(*texts)

    def press(self, key: str) -> None:
        self.tmux("send-keys", key)

    def submit(self, text: str) -> None:
        self.tmux("send-keys", "-l", text)
        self.wait_for(text)
        time.sleep(0.3)  # An Enter that follows the text at once counts as part of a paste.
        self.press("Enter")


def row_of(screen: str, text: str) -> int:
    """The number of the only row that holds `text`."""
    found = [number for number, row in enumerate(screen.splitlines()) if text in row]
    if len(found) != 1:
        raise AssertionError(f"{text!r} is on {len(found)} rows, not one:\n{screen}")
    return found[0]


def _script(argv: Sequence[str | Path], env: dict[str, str], cwd: Path, kept: str = "") -> str:
    """A script, because tmux gives ";" and "#" in its arguments a meaning of their own."""
    words = [*(f"{key}={value}" for key, value in env.items()), *map(str, argv)]
    return f"cd {shlex.quote(str(cwd))} && exec env -i {kept} {shlex.join(words)}\n"


@contextlib.contextmanager
def open_terminal(
    argv: Sequence[str | Path], env: dict[str, str], cwd: Path, columns: int
) -> Iterator[Terminal]:
    """Run `argv` with exactly `env`. Leaving the block ends it and all that it started."""
    # Not under pytest's folder, whose path can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="tmux-", dir="/tmp") as name:
        folder = Path(name)
        config, script = folder / "tmux.conf", folder / "start.sh"
        config.write_text("set -g status off\nset -g remain-on-exit on\n")
        script.write_text(_script(argv, env, cwd), "utf-8")

        terminal = Terminal(folder / "socket")
        command = offline([require("tmux"), "-D", "-u", "-S", terminal.socket, "-f", config])
        server = subprocess.Popen(command, env=TMUX_ENV, cwd=folder, stdin=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + TIMEOUT_S
            while not terminal.socket.exists():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RigError("tmux did not start in a network namespace; see its stderr")
                time.sleep(POLL_S)
            terminal.tmux(
                "new-session", "-d", "-x", str(columns), "-y", str(ROWS), "/bin/sh", script
            )
            yield terminal
        finally:
            server.terminate()
            server.wait()
