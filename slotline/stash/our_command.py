"""The one test of whether a command is `slotline render`: by its words, never by substring."""

from slotline.stash.location import OUR_HOST
from slotline.system.shell_words import program_name, words

FALLBACK = " || eval "  # It stands between our command and the original that it carries.


def our_words(command: object) -> list[str]:
    """If `command` is ours, by any path or runner, its words from `slotline` on. Otherwise none."""
    if not isinstance(command, str) or OUR_HOST not in command.lower():
        return []  # A render need not split another tool's command, which may be long.
    head, _, original = command.partition(FALLBACK)
    found = words(head if original.strip() else command) or []
    while found and _is_runner(found[0]):
        del found[0]
    return found if _starts_render(found) else []


def our_argument(command: object, flag: str) -> str | None:
    """The word after `flag` in our command. After "render", that is the harness's id."""
    found = our_words(command)
    return found[found.index(flag) + 1] if flag in found[:-1] else None


def calls_ours(script: str) -> bool:
    """Whether our command is anywhere in a script or a pipeline, even inside quotes."""
    found = script.translate(dict.fromkeys(b"\"'`|&;<>(){}$=\\", " ")).split()
    return any(_starts_render(found[at : at + 2]) for at in range(len(found)))


def _starts_render(found: list[str]) -> bool:
    return found[1:2] == ["render"] and program_name(found[0]) == OUR_HOST


def _is_runner(word: str) -> bool:
    """Whether `word` may stand before a program: a variable, `uvx`, `python -m` and the like."""
    name = program_name(word)
    if name == OUR_HOST:
        return False
    if "=" in word:
        return word.partition("=")[0].isidentifier()
    is_flag = len(name) == 2 and name[0] == "-" and name[1].isalnum()
    is_python = name.rstrip("0123456789.") == "python"
    return is_flag or is_python or name in ("env", "uvx", "pipx", "run")
