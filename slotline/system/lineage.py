"""Finding the program that has run us, among our ancestors."""

from __future__ import annotations

import os
import sys

from slotline.system.liveness import Process, describe

_SHELLS = ("sh", "ash", "bash", "dash", "fish", "ksh", "zsh")
_ANCESTORS = 6  # Enough for a host, its supervisor and their shells.


def program_above() -> Process | None:
    """The nearest ancestor that is on a terminal and is no shell. None if a person has run us."""
    if sys.platform == "win32":
        return None
    pid, group = os.getppid(), os.getpgrp()
    for _ in range(_ANCESTORS):
        if not (process := describe(pid)):
            break
        if process.has_terminal and process.name not in _SHELLS:
            return process
        if process.has_terminal and process.group != group:
            break  # Only an interactive shell gives each command a group of its own.
        pid, group = process.parent, process.group
    return None


def caller() -> int | None:
    """The process that started our shell in a session of its own, if that is quick to find."""
    if sys.platform == "win32":
        return None
    if (leader := os.getsid(0)) == os.getpid():
        return os.getppid()
    shell = describe(leader) if sys.platform == "linux" else None
    return (shell and shell.parent) or None
