"""The harness's terminal. None of our own streams is attached to it."""

import os
import sys

_ANCESTORS = 3  # Enough to get past the shell that is between the harness and us.
_PS_PATIENCE_S = 1.0

if sys.platform == "win32":

    def terminal_size() -> os.terminal_size | None:
        from slotline.system.windows import console_size

        return console_size()

else:

    def terminal_size() -> os.terminal_size | None:
        if size := _size_of("/dev/tty"):
            return size
        # Some harnesses start us in a new session, which has no terminal. Theirs still has one.
        device = ancestors_terminal(os.getppid())
        return _size_of(device) if device else None

    def _size_of(device: str) -> os.terminal_size | None:
        try:
            descriptor = os.open(device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
            try:
                size = os.get_terminal_size(descriptor)
            finally:
                os.close(descriptor)
        except OSError:
            return None
        return size if size.columns > 0 else None


def ancestors_terminal(pid: int, platform: str = sys.platform) -> str | None:
    """The terminal's device of that process or, if it has none, of one just above it."""
    ask = _ask_proc if platform == "linux" else _ask_ps
    try:
        for _ in range(_ANCESTORS):
            pid, device = ask(pid)
            if device:
                return device
    except (OSError, ValueError):
        pass
    return None


def _ask_proc(pid: int) -> tuple[int, str | None]:
    """A process's parent, and its terminal. The parent is not looked up once it is needless."""
    if os.readlink(stream := f"/proc/{pid}/fd/1").startswith("/dev/pts/"):
        return 0, stream
    with open(f"/proc/{pid}/stat", "rb") as file:
        return int(file.read().rpartition(b")")[2].split()[1]), None


def _ask_ps(pid: int) -> tuple[int, str | None]:
    """The same where there is no /proc, as on macOS."""
    from slotline.system import processes

    argv = ["/bin/ps", "-o", "ppid=", "-o", "tty=", "-p", str(pid)]
    parent, name = processes.output_of(argv, _PS_PATIENCE_S).split()
    return int(parent), None if name.startswith("?") else f"/dev/{name}"


def is_light() -> bool:
    """Some terminals say so, as `foreground;background` in the 16 colours."""
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
