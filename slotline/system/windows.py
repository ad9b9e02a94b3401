"""The calls into Windows that the standard library lacks. Only Windows imports this."""

import ctypes
import os
import struct
import sys

assert sys.platform == "win32"  # Type checkers read no further on other platforms.

import _winapi  # noqa: E402
import msvcrt  # noqa: E402

CREATE_SUSPENDED = 0x4
_PROCESS_ALL_ACCESS = 0x1FFFFF
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_SHARING_VIOLATION = 32
_JOB_ACCOUNTING = 1
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.GetConsoleWindow.restype = _Handle = ctypes.c_void_p


class ProcessTree:
    """A process and all that it starts, even through a parent that has since ended.

    It must have been started with CREATE_SUSPENDED, so that it has started nothing yet.
    """

    def __init__(self, pid: int) -> None:
        self._job = _Handle(_kernel.CreateJobObjectW(None, None))
        process = _winapi.OpenProcess(_PROCESS_ALL_ACCESS, False, pid)
        _kernel.AssignProcessToJobObject(self._job, _Handle(process))
        ctypes.windll.ntdll.NtResumeProcess(_Handle(process))
        _winapi.CloseHandle(process)

    def size(self) -> int:
        """How many of its processes are alive."""
        counts = ctypes.create_string_buffer(48)  # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
        _kernel.QueryInformationJobObject(self._job, _JOB_ACCOUNTING, counts, len(counts), None)
        return int(struct.unpack_from("<I", counts, 40)[0])

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)


def creation_time(pid: int) -> int | None:
    """When a process was started, in tenths of a microsecond. None unless it is running."""
    access = _PROCESS_QUERY_LIMITED_INFORMATION | _winapi.SYNCHRONIZE
    try:
        process = _winapi.OpenProcess(access, False, pid)
    except (OSError, OverflowError):
        return None
    times = [ctypes.c_uint64() for _ in range(4)]  # Of its creation, its exit, and its work.
    known = _kernel.GetProcessTimes(_Handle(process), *map(ctypes.byref, times))
    runs = _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    _winapi.CloseHandle(process)
    return times[0].value if known and runs else None


def pipe(size: int) -> tuple[int, int]:
    """`os.pipe`, with room for `size` bytes."""
    reading, writing = _winapi.CreatePipe(None, size)
    flags = os.O_NOINHERIT | os.O_BINARY
    return msvcrt.open_osfhandle(reading, flags), msvcrt.open_osfhandle(writing, flags)


def read_ready(pipe: int) -> bytes | None:
    """The bytes that are waiting in a pipe, b"" at its end, or None if there are none yet."""
    try:
        waiting = int(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    except OSError:
        return b""
    return os.read(pipe, waiting) if waiting else None


def is_open_elsewhere(path: str) -> bool:
    """Whether any program has the file open. Windows then refuses to open it unshared."""
    try:
        handle = _winapi.CreateFile(path, _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    except OSError as cause:
        return cause.winerror == _SHARING_VIOLATION
    _winapi.CloseHandle(handle)
    return False


def console_size() -> os.terminal_size | None:
    """The size of our console's window. `os.get_terminal_size` asks only the standard streams."""
    if not _kernel.GetConsoleWindow():  # A hidden console is ours alone, and not the harness's.
        return None
    try:
        console = os.open("CONOUT$", os.O_RDWR)
    except OSError:
        return None
    screen = ctypes.create_string_buffer(22)  # CONSOLE_SCREEN_BUFFER_INFO
    known = _kernel.GetConsoleScreenBufferInfo(_Handle(msvcrt.get_osfhandle(console)), screen)
    os.close(console)
    left, top, right, bottom = struct.unpack_from("<4h", screen, 10)
    return os.terminal_size((right - left + 1, bottom - top + 1)) if known else None


def short_path(path: str) -> str:
    """The path's 8.3 name, or the path itself on a drive that keeps none."""
    found = ctypes.create_unicode_buffer(1024)
    return found.value if 0 < _kernel.GetShortPathNameW(path, found, 1024) < 1024 else path
