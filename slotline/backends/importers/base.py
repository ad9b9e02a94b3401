"""What an importer is. Each is a folder here that has an `IMPORTER`, and nothing lists them."""

import importlib
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from slotline.config.model import Item, with_options
from slotline.config.reader import Reader

Table = dict[str, Any]


class Imported(NamedTuple):
    """Another tool's bar. Its tables are by name, as config.toml spells them."""

    lines: dict[str, Table]
    theme: str | None
    notes: list[str]  # What was changed or not carried, a sentence each.
    styles: dict[str, Table] = {}
    themes: dict[str, Table] = {}


def finished_line(sides: dict[str, list[list[Table]]], style: str) -> Table:
    """A line as config.toml spells it. In `sides`, an `only_with` is the other item itself."""
    items = [item for side in sides.values() for section in side for item in section]
    uses = Counter(item["use"] for item in items)
    for number, item in enumerate(items, 1):
        if uses[item["use"]] > 1 and any(one.get("only_with") is item for one in items):
            item["id"] = f"{item['use']}-{number}"

    def finished(item: Table) -> Item:
        other = item.get("only_with")
        return with_options(item, {"only_with": other and other.get("id", other["use"])})

    spelt = {key: [[*map(finished, section)] for section in side] for key, side in sides.items()}
    return Reader().line("", spelt, "config")._replace(style=style).definition()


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
