"""Starting processes, detached or to read from."""

from __future__ import annotations

import os
import sys

if sys.platform == "win32":

    def fork_detached() -> int | None:
        return None

    def spawn_detached(argv: list[str], stdin: bytes) -> None:
        import subprocess

        _spawn(argv, stdin, subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP)

    def spawn_reading(argv: list[str]) -> tuple[int, int]:
        raise OSError("a pipe cannot be polled here")

    def reap(process: int, kill: bool) -> int | None:
        raise OSError("nothing was spawned")

else:

    def fork_detached() -> int | None:
        """Like `os.fork`, but the child is beyond the harness's reach. None where it is unsafe."""
        import _thread

        if _thread._count():  # Another thread's locks would stay locked in the child.
            return None
        if child := os.fork():
            # It only forks and exits. Waiting lets it run now, not once we have nothing left to do.
            try:
                os.waitpid(child, 0)
            except ChildProcessError:
                pass  # A host that ignores SIGCHLD has no child to reap.
            return child
        try:
            # A new session loses /dev/tty, where commands ask the width unless COLUMNS is set.
            if "COLUMNS" in os.environ:
                os.setsid()
            else:
                os.setpgid(0, 0)
            # Claude Code kills a cancelled render's whole tree; only an orphan is outside it.
            if not os.fork():
                return 0
        except OSError:
            pass
        os._exit(0)

    def spawn_detached(argv: list[str], stdin: bytes) -> None:
        _spawn(argv, stdin, 0)

    def spawn_reading(argv: list[str]) -> tuple[int, int]:
        """Start a program in a group of its own. The result is its id, and a pipe from stdout."""
        ours, theirs = os.pipe()
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 2)]
        try:
            actions = [*quiet, (os.POSIX_SPAWN_DUP2, theirs, 1)]
            return os.posix_spawnp(
                argv[0], argv, os.environb, file_actions=actions, setpgroup=0
            ), ours
        except OSError:
            os.close(ours)
            raise
        finally:
            os.close(theirs)

    def reap(process: int, kill: bool) -> int | None:
        """Its exit status. One that is killed is not waited for: it may be stuck on a disk."""
        try:
            if kill:
                os.killpg(process, 9)
            done, status = os.waitpid(process, os.WNOHANG if kill else 0)
        except OSError:
            return None
        return os.waitstatus_to_exitcode(status) if done else None


def _spawn(argv: list[str], stdin: bytes, flags: int) -> None:
    import subprocess
    import threading

    process = subprocess.Popen(
        argv,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    assert process.stdin is not None
    with process.stdin:
        process.stdin.write(stdin)
    threading.Thread(target=process.wait, daemon=True).start()  # So that no zombie is left.
