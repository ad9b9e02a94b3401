"""Naming a slot's owner, and the program or script that its command runs."""

import os
import re
from functools import cache
from itertools import pairwise
from typing import Any

from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_words
from slotline.system.shell_words import program_name, words


def _program(name: str, then: str = "") -> str:
    """A whole name, by any path and at any version."""
    return rf"""(?:^|[\s/"'(;&|]){name}(?:@[\w.^~-]+)?(?:\.exe|\.cmd)?["']?{then}(?![\w./-])"""


@cache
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
    if not re.fullmatch(_INTERPRETER, program_name(found[0])):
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
