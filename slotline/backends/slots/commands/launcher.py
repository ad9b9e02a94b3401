"""Finding the installed `slotline` program by a stable path, and checking that it starts."""

import os
import re
import sys
from contextlib import suppress

from slotline import system
from slotline.backends.slots.commands import owners
from slotline.harnesses.base import Harness
from slotline.stash import carried
from slotline.system import paths, shell_words, shells
from slotline.system.errors import SlotlineError

NAME = "slotline"
INSTALL = "Install it for good, with `uv tool install --compile-bytecode .` or `pipx install .`"


def find() -> str:
    """Our launcher. A link to it is preferred: installers keep those in place over upgrades."""
    if _is_throwaway(sys.prefix):
        raise SlotlineError(
            f"This slotline runs from a cache ({paths.tilde(sys.prefix)}) that will be emptied. "
            f"{INSTALL}, and run that one."
        )
    name = NAME + (".exe" if system.WINDOWS else "")
    started = os.path.abspath(sys.argv[0] + (".exe" if system.WINDOWS else ""))
    beside_python = os.path.join(os.path.dirname(sys.executable), name)
    for own in (started, beside_python, shells.which(NAME)):
        if own and os.path.basename(own) == name and os.path.isfile(own):
            for link in (os.path.join(paths.home(), ".local", "bin", name), shells.which(NAME)):
                if link and os.path.exists(link) and os.path.samefile(link, own):
                    return link
            return own
    raise SlotlineError(f"There is no `slotline` program for a harness to run. {INSTALL}.")


def _is_throwaway(prefix: str) -> bool:
    """Whether the environment is one that `uvx` or `pipx run` made."""
    caches = r"/(archive-v\d+|environments-v\d+|pipx/(\.cache|Cache)|(\.cache|Caches)/pipx)/"
    return bool(re.search(caches, prefix.replace("\\", "/")))


def program_word(harness: Harness, path: str, platform: str = sys.platform) -> str:
    # With `~`, the same settings file works on every machine that it is synced to.
    path = shells.without_spaces(path) if platform == "win32" else paths.tilde(path)
    return shells.quote_program(path, harness.shell(platform), platform)


def resolve(program: str) -> str:
    """The path that a command's first word stands for."""
    return owners.expand(program) if os.path.dirname(program) else shells.which(program) or program


def is_this_one(program: str) -> bool:
    """Whether `program` is the launcher of the slotline that is running."""
    try:
        return os.path.samefile(resolve(program), find())
    except (OSError, SlotlineError):
        return False


def prove(harness: Harness, word: str) -> None:
    """Raises SlotlineError unless the harness could start the launcher."""
    if shells.spoils(word, harness.shell()):
        raise SlotlineError(
            f"{harness.title} cannot start {word}, since it cannot pass on a path in quotes.",
            "Install slotline in a folder whose path has no space or punctuation.",
        )
    if cause := why_failing(harness, word):
        raise SlotlineError(f"{harness.title} could not start {word}: {cause}.", f"{INSTALL}.")


def why_failing(harness: Harness, word: str) -> str | None:
    """Start the launcher as the harness would, and say what went wrong, if anything did."""
    import subprocess

    try:
        argv = harness.argv(f"{word} --version")
        done = subprocess.run(argv, input=b"", capture_output=True, timeout=20)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return str(error)
    said = (
        system.as_utf8(done.stderr).decode(errors="replace").strip()[-200:] or "it printed nothing"
    )
    return None if done.stdout.startswith(NAME.encode()) else said


def why_ours_fails(harness: Harness, command: str) -> str | None:
    """Try the launcher of our command. Not a runner such as `uvx`, which could use the network."""
    word = command.partition(" render ")[0]
    found = shell_words.words(word) or []
    tried = len(found) == 1 and os.path.isabs(resolve(found[0]))
    return why_failing(harness, word) if tried else None


def why_dead(command: str) -> str | None:
    """Why `command` cannot start. Nothing is run: it may come from a project's files."""
    command = carried.split(command)[0]
    if missing := missing_file(command):
        return f"{missing} is not there"
    program = owners.program_of(command) or ""
    path = owners.expand(program)
    if not (os.path.isabs(path) and os.path.isfile(path)):
        return None
    if not os.access(path, os.X_OK):
        return f"{program} is not executable"
    # A launcher outlives the Python that it was made for, when that is upgraded or removed.
    with suppress(OSError), open(path, "rb") as file:
        shebang = re.match(rb"#! ?(/\S+)", file.readline(1024))
        if shebang and not os.path.exists(needed := os.fsdecode(shebang[1])):
            return f"{program} needs {paths.tilde(needed)}, which is not there"
    return None


def missing_file(command: str) -> str | None:
    """The program or script that `command` needs and that is not there."""
    program, script = owners.program_of(command), owners.script_of(command)
    for word in filter(None, (program, script)):
        path = owners.expand(word)
        if os.path.isabs(path) and not re.search(r"[$*?]", path) and not shells.may_find(path):
            return word
    builtins = ("echo", "printf", "exec", "source", ".", ":", "cd", "eval", "command", "exit")
    bare = program and re.fullmatch(r"[\w.-]+", program) and program not in builtins
    return program if program and bare and not shells.may_find(program) else None
