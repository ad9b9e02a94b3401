"""Writing a changed line or stack over the one in the file.

The reader passes over what it does not understand, so writing its result back would delete every
typo. Only what differs from its reading of the old text is written.
"""

from collections.abc import Iterable
from typing import Any

from slotline.config.config import Config
from slotline.config.model import SIDES, Line, Placement, Sections
from slotline.config.reader import Reader
from slotline.config.text import ConfigText
from slotline.formats.document import Path


def write_line(text: ConfigText, config: Config, line: Line) -> None:
    path, definition = ("lines", line.name), line.definition()
    if (written := text.get(path)) is None:
        text.put_table(path, definition or {"left": []})
        return
    if not isinstance(written, dict):  # A bare array is the left side.
        text.require(path, list)
    table = dict(written) if isinstance(written, dict) else {"left": written}
    old = Reader(config.styles).line(line.name, table, "config")
    for key in ("description", *SIDES, "style"):
        if getattr(old, key) == getattr(line, key):
            continue
        if key in SIDES:
            text.require((*path, key), list)
            table[key] = _side(table.get(key, []), getattr(line, key))
        else:
            table[key] = getattr(line, key)
        if not table[key]:
            del table[key]
    is_bare = isinstance(written, list) and table.keys() <= {"left"}
    text.put(path, table.get("left", []) if is_bare else table or {"left": []})


def _side(written: list[Any], side: Sections) -> list[Any]:
    """`side` as the config spells it, with whatever in the `written` one was no item."""
    is_nested = any(isinstance(entry, list) for entry in written)
    old = [one if isinstance(one, list) else [one] for one in written] if is_nested else [written]
    new: list[list[Any]] = [[*section] for section in side]
    for index, section in enumerate(old):
        for position, entry in enumerate(section):
            if not isinstance(entry, str | dict):
                new = new or [[]]
                new[min(index, len(new) - 1)].insert(position, entry)
    return new[0] if len(new) == 1 and not is_nested else new


def write_stack(text: ConfigText, config: Config, table: Path, stack: Iterable[Placement]) -> None:
    """An entry that is no placement stays, and so does a repeat of one that stays."""
    text.require(path := (*table, "stack"), list)
    is_copy = text.get(path) is None  # Of a weaker table's stack, whose mistakes it does without.
    wanted = {one.line: one for one in stack if not is_copy or config.line(one.line)}
    written: dict[str, Any] = {}
    others: list[tuple[int, Any, str | None]] = []
    for index, entry in enumerate(text.get(path) or ()):
        old = read_placement(config, entry)
        if old and old.line not in written:
            written[old.line] = entry
        elif not old or old.line in wanted:
            others.append((index, entry, old and old.line))
    entries = {name: _entry(config, written.get(name), one) for name, one in wanted.items()}
    new = [*entries.values()]
    for index, entry, repeats in others:  # The first entry for a line is the one that counts.
        new.insert(max(index, new.index(entries[repeats]) + 1) if repeats else index, entry)
    text.put(path, new)


def write_top(text: ConfigText, config: Config, table: Path, top: Placement) -> None:
    text.put((*table, "top"), _entry(config, text.get((*table, "top")), top))


def read_placement(config: Config, entry: Any) -> Placement | None:
    """What an entry of a stack means, with its line's own spelling."""
    found = Reader(config.styles).placement((), entry)
    line = found and config.line(found.line)
    return found._replace(line=line.name) if found and line else found


def _entry(config: Config, written: Any, new: Placement) -> Any:
    """The `written` entry, with those fields changed in which `new` differs from it."""
    old = read_placement(config, written) or Placement("")
    if old == new:
        return written
    table = dict(written) if isinstance(written, dict) else {"line": written}
    for key, was, now in zip(Placement._fields, old, new, strict=True):
        if now and now != was:
            table[key] = now
        elif now != was:
            del table[key]
    return table if len(table) > 1 else table["line"]
