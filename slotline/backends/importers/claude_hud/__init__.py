"""The importer for claude-hud."""

import os

from slotline import harnesses
from slotline.backends.importers.base import Imported, Importer
from slotline.backends.importers.claude_hud.rows import imported
from slotline.backends.importers.claude_hud.settings import TOOL, Settings
from slotline.backends.importers.json_settings import read_json


def settings_file(command: str = "", project: str | None = None) -> str:
    """It has one place, in Claude Code's folder, whatever its command is."""
    folder = harnesses.get("claude").folder()
    return os.path.abspath(os.path.join(folder, "plugins", TOOL, "config.json"))


def read(path: str) -> Imported:
    if path != settings_file() or os.path.lexists(path):
        return imported(read_json(path, TOOL, Settings))
    settings = Settings({})
    settings.notes.insert(0, f"{TOOL} has no config there, so these are its default rows.")
    return imported(settings)


IMPORTER = Importer(TOOL, "claude", settings_file, read)
