"""What an importer is. Each is a folder here that has an `IMPORTER`, and nothing lists them."""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple


class Imported(NamedTuple):
    """Another tool's bar. Its tables are by name, as config.toml spells them."""

    lines: dict[str, dict[str, Any]]
    components: dict[str, dict[str, Any]]
    theme: str | None
    notes: list[str]  # What was changed or not carried, a sentence each.
    styles: dict[str, dict[str, Any]] = {}
    themes: dict[str, dict[str, Any]] = {}


class Importer(NamedTuple):
    """How to find and convert one tool's settings.

    Attributes:
        tool: The tool's program. It owns all that is imported, as `tool:name`.
        harness: The harness that the tool is made for, in which an import is previewed.
        settings_file: Where its settings are, given a command that starts it ("" if none is
            known) and that command's project.
        read: Converts that file. It raises SlotlineError if the file cannot be understood.
    """

    tool: str
    harness: str
    settings_file: Callable[[str, str | None], str]
    read: Callable[[str], Imported]


def importer_of(tool: str) -> Importer:
    """`tool` is one of `owners.importable_tools`."""
    importer: Importer = importlib.import_module(f"..{tool.replace('-', '_')}", __name__).IMPORTER
    return importer
