"""The importer for ccstatusline."""

import os
import re

from slotline.backends.importers.base import Imported, Importer
from slotline.backends.importers.ccstatusline.layout import Layout
from slotline.backends.importers.ccstatusline.settings import read_settings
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


def read(path: str) -> Imported:
    layout = Layout(read_settings(path))
    return Imported(layout.lines, layout.theme, layout.notes, layout.styles, layout.themes)


IMPORTER = Importer("ccstatusline", "claude", settings_file, read)
