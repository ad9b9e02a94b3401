"""Finding programs, and writing commands for each platform's shells."""

from __future__ import annotations

import os
import sys

from slotline.system import WINDOWS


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
    if bash := find_bash(platform):
        return [bash, "-c", command]
    if platform == "win32":
        return ["powershell.exe", "-NoProfile", "-Command", command]
    return ["/bin/sh", "-c", command]


def find_bash(platform: str) -> str | None:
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
    return prefix + single_quoted(rest, hide_dollars=True)


def single_quoted(text: str, hide_dollars: bool) -> str:
    """`text` as one word for sh.

    Some harnesses replace $NAME even inside single quotes. `hide_dollars` closes the quote after
    each `$`, so that they find no name there.
    """
    text = text.replace("'", "'\\''")
    return "'" + (text.replace("$", "$''") if hide_dollars else text) + "'"


if sys.platform == "win32":

    def without_spaces(path: str) -> str:
        """The 8.3 name of a path with spaces, which no shell needs quoted, where there is one."""
        import ctypes

        buffer = ctypes.create_unicode_buffer(1024)
        folder, name = os.path.split(path)
        found = " " in folder and ctypes.windll.kernel32.GetShortPathNameW(folder, buffer, 1024)
        return os.path.join(buffer.value, name) if found else path

else:

    def without_spaces(path: str) -> str:
        return path
