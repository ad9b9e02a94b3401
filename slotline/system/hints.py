"""Commands that we suggest, written for the shell that the person types in."""

import os
import re
import shlex
import sys


def quote(text: str, platform: str = sys.platform) -> str:
    """`text` as one word."""
    if _is_posix(platform):
        return shlex.quote(text)
    if re.fullmatch(r"[\w:\\/.-]+", text):
        return text
    # A backslash before the closing quote would escape it.
    return _double_quoted(text + "\\" if text.endswith("\\") else text)


def with_variable(name: str, value: str, command: str, platform: str = sys.platform) -> str:
    """`command`, with a variable set for it alone."""
    if _is_posix(platform):
        return f"{name}={shlex.quote(value)} {command}"
    # Neither cmd nor PowerShell has a way to say that, so it is set in a shell of its own.
    escaped = re.sub(r"[&^()]", r"^\g<0>", value)
    return "cmd /c " + _double_quoted(f"set {name}={escaped}&& {command}")


def _is_posix(platform: str) -> bool:
    return platform != "win32" or "MSYSTEM" in os.environ  # Git Bash sets that.


def _double_quoted(text: str) -> str:
    in_powershell = "PROMPT" not in os.environ  # cmd sets that.
    return '"' + (re.sub(r"[$`]", r"`\g<0>", text) if in_powershell else text) + '"'
