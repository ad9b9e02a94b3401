"""Whether another program's process still exists, and which one has started ours."""

import os
import sys

if sys.platform == "win32":

    def is_alive(pid: int) -> bool:
        # `os.kill` would end it.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError as error:
            return isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)

    def caller() -> int | None:
        return None

else:

    def caller() -> int | None:
        """The process that started our shell in a session of its own, where the system tells."""
        if (shell := os.getsid(0)) == os.getpid():
            return os.getppid()
        try:
            with open(f"/proc/{shell}/stat", "rb", buffering=0) as file:
                return int(file.read().rpartition(b")")[2].split()[1]) or None
        except (OSError, IndexError):
            return None

    def is_alive(pid: int) -> bool:
        try:
            os.kill(pid, 0)
        except OSError as error:
            return isinstance(error, PermissionError)
        return True
