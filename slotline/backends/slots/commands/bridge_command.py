"""Our command as a bridge has it: a list of words, which no shell reads."""

import shlex
from typing import Any

from slotline.stash.our_command import our_words
from slotline.system import shell_words, shells


def words_of(command: str) -> list[str]:
    return shell_words.words(command) or [command]


def command_of(words: Any) -> str | None:
    """The command that `words` spell, if they are a list of words and it is ours."""
    if not (isinstance(words, list) and words and all(isinstance(one, str) for one in words)):
        return None
    command = f"{shells.quote_program(words[0], 'none')} {shlex.join(words[1:])}"
    return command if our_words(command) else None
