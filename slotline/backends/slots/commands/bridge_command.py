"""Our command as a bridge has it: a list of words, which no shell reads."""

from __future__ import annotations

import shlex
from typing import Any

from slotline.backends.slots.commands import owners
from slotline.system import shells


def words_of(command: str) -> list[str]:
    return owners.words(command) or [command]


def our_command(words: Any) -> str | None:
    """The command that `words` spell, if they are a list of words and it is ours."""
    if not (isinstance(words, list) and words and all(isinstance(one, str) for one in words)):
        return None
    command = f"{shells.quote_program(words[0], 'none')} {shlex.join(words[1:])}"
    return command if owners.our_words(command) else None
