"""Which settings file ccstatusline reads."""

import os
import re

from slotline.backends.slots.commands import owners
from slotline.system import shell_words

_DEFAULT_FILE = "~/.config/ccstatusline/settings.json"  # Whatever XDG_CONFIG_HOME says.
# Not by words, since the command may be a pipeline.
_CONFIG = re.compile(
    r"""ccstatusline[^|;&\n]*?\s--config(?:=|\s+)((?:"[^"]*"|'[^']*'|\\.|[^\s|;&)"'])+)"""
)


def settings_file(command: str, project: str | None) -> str:
    match = _CONFIG.search(command)
    words = match and shell_words.words(match[1])
    return os.path.join(project or "", owners.expand(words[0])) if words else _DEFAULT_FILE
