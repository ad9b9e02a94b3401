"""Everything that differs between Linux, macOS and Windows, apart from our folders.

Logic takes the platform as an argument, so that it is tested everywhere. The rest is the thinnest
possible call into each system.
"""

from __future__ import annotations

import os
import sys

WINDOWS = sys.platform == "win32"


# Shells


def shell_argv(command: str, shell: str, platform: str = sys.platform) -> list[str] | str:
    """How `shell` is given a command: `sh`, `bash`, `cmd`, or `none` for words alone.

    A string is a whole Windows command line, since cmd.exe does not parse quoted arguments.
    """
    if shell == "none":
        import shlex

        return [os.path.expanduser(word) for word in shlex.split(command)]
    if shell == "cmd":
        return f'cmd.exe /d /s /c "{command}"'
    if shell == "sh" and platform != "win32":
        return ["/bin/sh", "-c", command]
    if bash := _find_bash(platform):
        return [bash, "-c", command]
    if platform == "win32":
        return ["powershell.exe", "-NoProfile", "-Command", command]
    return ["/bin/sh", "-c", command]


def module_argv(module: str, *arguments: str) -> list[str]:
    """One of our modules as a program. -P keeps a project's folder, and its code, off sys.path."""
    return [sys.executable, "-P", "-m", module, *arguments]


def _find_bash(platform: str) -> str | None:
    if platform != "win32":
        return which("bash")
    # The bash.exe on PATH is often WSL's. Harnesses use the one that comes with git.
    git = which("git.exe")
    bash = git and os.path.join(os.path.dirname(os.path.dirname(git)), "bin", "bash.exe")
    return bash if bash and os.path.isfile(bash) else None


def which(program: str) -> str | None:
    """`shutil.which`, without its imports and without Windows' look in the current folder."""
    suffixes = ("", ".exe", ".cmd", ".bat") if WINDOWS else ("",)
    for folder in os.environ.get("PATH", os.defpath).split(os.pathsep):
        for suffix in suffixes:
            path = os.path.join(folder, program + suffix)
            if os.path.isabs(path) and os.access(path, os.X_OK) and os.path.isfile(path):
                return path
    return None


def quote_program(path: str, shell: str, platform: str = sys.platform) -> str:
    """`path` as the first word of a command for `shell`. A leading `~/` stays expandable."""
    if platform == "win32":
        # Git Bash eats backslashes, and both other shells accept forward slashes.
        path = path.replace("\\", "/")
    prefix, rest = ("~/", path[2:]) if path.startswith("~/") else ("", path)
    if all(character.isalnum() or character in "/._-+:@~" for character in rest):
        return f'"{path}"' if shell == "cmd" else path
    if platform == "win32":
        return f'"{path}"'
    # Some harnesses replace $NAME even inside single quotes, so the quote is closed after a `$`.
    return prefix + "'" + rest.replace("'", "'\\''").replace("$", "$''") + "'"


def system_folder(linux: str, darwin: str, win32: str) -> str:
    """Where a harness reads an administrator's files. SLOTLINE_SYSTEM_ROOT moves them all."""
    if root := os.environ.get("SLOTLINE_SYSTEM_ROOT"):
        return root + linux
    return {"darwin": darwin, "win32": win32}.get(sys.platform, linux)


# Terminal


def terminal_size() -> os.terminal_size | None:
    """The size of the harness's terminal. None of our own streams is attached to it."""
    if size := _size_of("CONOUT$" if WINDOWS else "/dev/tty"):
        return size
    # Some harnesses start us in a new session. On Linux their own stdout can still be found,
    # beyond the shell that is between us.
    pid = os.getppid()
    try:
        for _ in range(3):
            if os.readlink(stream := f"/proc/{pid}/fd/1").startswith("/dev/pts/"):
                return _size_of(stream)
            with open(f"/proc/{pid}/stat", "rb") as file:
                pid = int(file.read().rpartition(b")")[2].split()[1])
    except OSError:
        pass
    return None


def _size_of(device: str) -> os.terminal_size | None:
    try:
        descriptor = os.open(device, os.O_RDWR | getattr(os, "O_NOCTTY", 0))
        try:
            size = os.get_terminal_size(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        return None
    return size if size.columns > 0 else None


if sys.platform == "win32":
    import msvcrt

    def try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

    def is_locked(descriptor: int) -> bool:
        if not try_lock(descriptor):
            return True
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        return False

    def read_within(descriptor: int, seconds: float) -> bytes | None:
        import threading

        # A pipe cannot be polled here. The thread may be left waiting: render exits regardless.
        chunks: list[bytes] = []
        reader = threading.Thread(
            target=lambda: chunks.append(os.read(descriptor, 1 << 20)), daemon=True
        )
        reader.start()
        reader.join(seconds)
        return chunks[0] if chunks else None

    def fork_detached() -> int | None:
        return None

    def spawn_detached(argv: list[str], stdin: bytes) -> None:
        import subprocess

        _spawn(argv, stdin, subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP)

    def spawn_reading(argv: list[str]) -> tuple[int, int]:
        raise OSError("a pipe cannot be polled here")

    def reap(process: int, kill: bool) -> int | None:
        raise OSError("nothing was spawned")

    def without_spaces(path: str) -> str:
        """The 8.3 name of a path with spaces, which no shell needs quoted, where there is one."""
        import ctypes

        buffer = ctypes.create_unicode_buffer(1024)
        folder, name = os.path.split(path)
        found = " " in folder and ctypes.windll.kernel32.GetShortPathNameW(folder, buffer, 1024)
        return os.path.join(buffer.value, name) if found else path

    def copy_ownership(source: str, descriptor: int) -> None:
        """A new file inherits its folder's permissions, as the one that it replaces did."""

    def sync_folder(folder: str) -> None:
        """Folders cannot be opened here; NTFS journals the rename."""

else:

    def try_lock(descriptor: int) -> bool:
        """Take the lock on an open file. Closing the file, or dying, releases it."""
        try:
            os.lockf(descriptor, os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def is_locked(descriptor: int) -> bool:
        """Whether another process holds the lock."""
        try:
            os.lockf(descriptor, os.F_TEST, 0)
        except (BlockingIOError, PermissionError):
            return True
        return False

    def read_within(descriptor: int, seconds: float) -> bytes | None:
        """The next bytes, b"" at the end, or None if nothing comes in time."""
        # `select` is a shared library, and the bytes are nearly always there already.
        blocking = os.get_blocking(descriptor)
        os.set_blocking(descriptor, False)
        try:
            return os.read(descriptor, 1 << 16)
        except BlockingIOError:
            pass
        finally:
            os.set_blocking(descriptor, blocking)
        import select

        ready = select.select([descriptor], [], [], max(seconds, 0))[0]
        return os.read(descriptor, 1 << 16) if ready else None

    def fork_detached() -> int | None:
        """Like `os.fork`, but the child is beyond the harness's reach. None where it is unsafe."""
        import _thread

        if _thread._count():  # Another thread's locks would stay locked in the child.
            return None
        if child := os.fork():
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

    def without_spaces(path: str) -> str:
        return path

    def copy_ownership(source: str, descriptor: int) -> None:
        """Give an open file the owner, mode and extended attributes of `source`."""
        wanted, found = os.stat(source), os.fstat(descriptor)
        if (wanted.st_uid, wanted.st_gid) != (found.st_uid, found.st_gid):
            os.fchown(descriptor, wanted.st_uid, wanted.st_gid)
        os.fchmod(descriptor, wanted.st_mode & 0o7777)
        if sys.platform == "linux":
            try:
                for name in os.listxattr(source):
                    os.setxattr(descriptor, name, os.getxattr(source, name))
            except OSError:
                pass  # The file system has none, or the security policy sets its own.

    def sync_folder(folder: str) -> None:
        """Make a rename in `folder` durable."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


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
