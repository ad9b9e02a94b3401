"""Naming a slot's owner from its command. Only `our_words` decides that a slot is ours."""

from __future__ import annotations

import os
import re
import shlex
from itertools import pairwise
from typing import Any

from slotline.stash import carried
from slotline.stash.location import OUR_HOST


def _program(name: str, then: str = "") -> str:
    """A whole name, by any path and at any version."""
    return rf"""(?:^|[\s/"'(;&|]){name}(?:@[\w.^~-]+)?(?:\.exe|\.cmd)?["']?{then}(?![\w./-])"""


def importable_tools() -> list[str]:
    """The tools that have an importer. Each importer's folder is named for its tool's program."""
    folders = os.listdir(os.path.join(os.path.dirname(__file__), "..", "..", "importers"))
    return sorted(name.replace("_", "-") for name in folders if name[0] != "_" and "." not in name)


_TOOLS = (
    ("claude-hud", r"""[/\s"']claude-hud/"""),  # A plugin: only its folder has its name.
    *((name, _program(name)) for name in importable_tools()),
    ("claude-powerline", _program("claude-powerline")),
    ("ccusage", _program("ccusage", r"\s+statusline")),
    ("ccline", _program("ccline")),
    ("oh-my-posh", _program("oh-my-posh", r"\s+(?:claude|copilot)")),
    ("starship", _program("starship", r"\s+(?:statusline|prompt)")),
    ("starship", _program(r"starship-claude(?:\.sh)?")),
    ("gsd", _program(r"gsd-statusline\.js")),
    ("oh-my-claudecode", _program(r"hud/omc-hud\.mjs")),
)
_INTERPRETER = r"(?:ba|z|da|fi)?sh|python[\d.]*|py|node|bun|deno|uv|ruby|perl|pwsh|powershell|env"
_SCRIPT = r".*\.(?:sh|bash|zsh|fish|py|[cm]?js|ts|rb|pl|ps1|cmd|bat)"


def words(command: str) -> list[str] | None:
    """The words of a single, simple command. None for a pipeline, a list or anything cleverer."""
    if re.search(r"^\W*[A-Za-z]:\\|\s\W*[A-Za-z]:\\|\w\\\w", command):  # A Windows path.
        command = command.replace("\\", "/")
    if re.search(r"[|&;<>()`\n]", re.sub(r"""'[^']*'|"[^"`]*"|\\.""", "", command.strip())):
        return None
    try:
        return shlex.split(command)
    except ValueError:
        return None


def _name(word: str) -> str:
    return word.rpartition("/")[2].lower().removesuffix(".exe").partition("@")[0]


def our_words(command: str | None) -> list[str] | None:
    """If `command` is `slotline render …`, by any path or runner, its words from that on."""
    found = (
        words(carried.split(command)[0]) if command and OUR_HOST in command.lower() else None
    ) or []
    for index, word in enumerate(found):
        if _name(word) == OUR_HOST:
            return found[index:] if found[index + 1 : index + 2] == ["render"] else None
        if not re.fullmatch(
            r"\w+=.*|-\w|env|uvx|pipx|run|python[\d.]*", word if "=" in word else _name(word)
        ):
            return None
    return None


def our_argument(command: str | None, flag: str) -> str | None:
    found = our_words(command) or []
    return found[found.index(flag) + 1] if flag in found[:-1] else None


def owner(slot: Any) -> str:
    if not isinstance(slot, dict):
        return "none"
    if slot.get("type") in ("preset", "builtin"):
        return "preset"
    command = slot.get("command")
    if not isinstance(command, str) or not command.strip():
        return "none"
    if our_words(command):
        return OUR_HOST
    slashed = command.replace("\\", "/")
    for label, pattern in _TOOLS:
        if re.search(pattern, slashed):
            return label
    # PowerShell's way to run a file whose path it must first work out.
    computed = re.search(r"""-Command\s+"&\s*\([^;|()]*\.ps1'?\)"$""", slashed, re.IGNORECASE)
    return "script" if computed or script_of(command) else "inline"


def is_switched_off(slot: Any) -> bool:
    """Whether the slot's `type` turns the status line off, as Grok Build's can."""
    return isinstance(slot, dict) and slot.get("type") in ("disabled", "off", "none", "hidden")


def script_of(command: str) -> str | None:
    """The one file that `command` runs, directly or by an interpreter."""
    found = [word for word in words(command) or [] if not re.match(r"\w+=", word)]
    if not found:
        return None
    if not re.fullmatch(_INTERPRETER, _name(found[0])):
        return found[0] if "/" in found[0] or re.fullmatch(_SCRIPT, found[0]) else None
    for flag, word in pairwise(found):
        if flag.lower() in ("-c", "-command"):
            return script_of(word.lstrip("& ").replace("\\", "/"))
        if flag == "-e":
            return None
        if not word.startswith("-") and ("/" in word or re.fullmatch(_SCRIPT, word)):
            return word
    return None


def program_of(command: str) -> str | None:
    """The first word of a simple command."""
    return next((word for word in words(command) or [] if not re.match(r"\w+=", word)), None)


def expand(word: str) -> str:
    """A path in a command, with its `~` and its variables replaced."""
    return os.path.expanduser(os.path.expandvars(word))


def names_a_project_file(command: str) -> bool:
    """Whether `command` plainly needs a file of the folder that it is started in."""
    script = script_of(command)
    relative = script and not re.match(r"[/~$%]|[A-Za-z]:", script)
    return bool(relative or re.search(r"PROJECT_DIR\b|\$\{?PWD\b", command))


def renders_for(harness_id: str, command: str | None) -> bool:
    """Whether our command names this harness. One copied from another's settings does not."""
    return (our_words(command) or [])[2:3] == [harness_id]
