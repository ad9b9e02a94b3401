"""Starting processes, detached or to read from."""

import os
import sys

from slotline.system import read_within

# A pipe from its stdout, its id, the id of its guard, and the pipe that the guard waits on.
Watched = tuple[int, int, int, int]
_GUARD = ["sh", "-c", "read line; kill -9 0"]

if sys.platform == "win32":

    def fork_detached() -> int | None:
        return None

    def spawn_detached(argv: list[str], stdin: bytes) -> None:
        import subprocess

        _spawn(argv, stdin, subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP)

    def spawn_reading(argv: list[str]) -> Watched:
        raise OSError("a pipe cannot be polled here")

    def reap(watched: Watched, finished: bool) -> int | None:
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

    def spawn_reading(argv: list[str]) -> Watched:
        """Start a program that cannot outlive us, even if we are killed.

        A shell leads its group, and kills that group when its stdin, our pipe, is closed.
        """
        (ours, theirs), (watched, held) = os.pipe(), os.pipe()
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)]
        try:
            actions = [*quiet, (os.POSIX_SPAWN_DUP2, watched, 0)]
            guard = os.posix_spawn("/bin/sh", _GUARD, {}, file_actions=actions, setpgroup=0)
            actions = [*quiet, (os.POSIX_SPAWN_DUP2, theirs, 1)]
            process = os.posix_spawnp(
                argv[0], argv, os.environb, file_actions=actions, setpgroup=guard
            )
        except OSError:
            os.close(ours)
            os.close(held)
            raise
        finally:
            os.close(theirs)
            os.close(watched)
        return ours, process, guard, held

    def reap(watched: Watched, finished: bool) -> int | None:
        """End its group, and return its exit status if it had `finished`.

        One that had not is not waited for: it may be stuck on a disk.
        """
        pipe, process, guard, held = watched
        try:
            status = os.waitpid(process, 0)[1] if finished else None
            os.killpg(guard, 9)
            os.waitpid(guard, 0)
        except OSError:
            return None
        finally:
            os.close(pipe)
            os.close(held)
        return None if status is None else os.waitstatus_to_exitcode(status)


def output_of(argv: list[str], seconds: float) -> str:
    """What a quick program prints. Nothing if it cannot start, or is silent for that long."""
    try:
        process = spawn_reading(argv)
    except OSError:
        return ""
    output = b""
    while chunk := read_within(process[0], seconds):
        output += chunk
    reap(process, finished=chunk is not None)
    return "" if chunk is None else output.decode("utf-8", "replace")


def close_all_but(kept: int, platform: str = sys.platform) -> None:
    """Close every descriptor, apart from the standard streams and `kept`."""
    if platform == "darwin":  # It has no call that closes a range, so each number would be tried.
        for descriptor in {*map(int, os.listdir("/dev/fd"))} - {0, 1, 2, kept}:
            os.closerange(descriptor, descriptor + 1)  # The listing's own is closed by now.
    else:
        os.closerange(3, kept)
        os.closerange(kept + 1, 1 << 16)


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
