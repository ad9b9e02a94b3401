"""What any program needs of its system: errors, folders, files, processes and the terminal.

Logic takes the platform as an argument, so that it is tested everywhere. This file has what every
render needs.
"""

import os
import sys

WINDOWS = sys.platform == "win32"


def module_argv(module: str, *arguments: str) -> list[str]:
    """One of our modules as a program. -P keeps a project's folder, and its code, off sys.path."""
    return [sys.executable, "-P", "-m", module, *arguments]


def system_folder(linux: str, darwin: str, win32: str) -> str:
    """Where a harness reads an administrator's files. SLOTLINE_SYSTEM_ROOT moves them all."""
    if root := os.environ.get("SLOTLINE_SYSTEM_ROOT"):
        return root + linux
    return {"darwin": darwin, "win32": win32}.get(sys.platform, linux)


if sys.platform == "win32":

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

    def as_utf8(output: bytes) -> bytes:
        """What a command printed. cmd.exe and its like print in the console's code page."""
        lines = output.split(b"\n")  # Each may be from another program.
        for index, line in enumerate(lines):
            try:
                line.decode()
            except UnicodeDecodeError:
                lines[index] = line.decode("oem", "replace").encode()
        return b"\n".join(lines)

else:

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

    def as_utf8(output: bytes) -> bytes:
        return output


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
