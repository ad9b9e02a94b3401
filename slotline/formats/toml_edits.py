"""Edits to a tomlkit document that leave the comments and layout around them alone."""

import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from slotline import files, paths
from slotline.errors import ConfigError
from slotline.formats import toml_comments
from slotline.formats.toml_parsing import read_toml


def text_of(document: Any, unchanged: str, text: str, file: str) -> str:
    """The edited document, with the comments and line ends of the `text` that it was parsed from.

    `unchanged` is what tomlkit wrote for it before the edit.
    """
    if document.as_string() == unchanged:
        return text
    edited = _spaced(unchanged, toml_comments.restore(unchanged, document.as_string()))
    edited = _with_line_ends_of(text, edited)
    if _pruned(read_toml(edited, file)) != _pruned(document.unwrap()):
        raise ConfigError(
            f"{paths.tilde(file)} is laid out in a way that slotline cannot edit safely, "
            "so it is unchanged. Make this change by hand."
        )
    return edited


def _spaced(old: str, new: str) -> str:
    """`new`, with one blank line above each new header, where tomlkit leaves any number."""
    known = set(old.splitlines())

    def space(match: re.Match[str]) -> str:
        return match[0] if match[1] in known else f"\n\n{match[1]}"

    return re.sub(r"(?<=\S)(?:\r?\n)+(\[[^\r\n]*\])(?=\r?\n)", space, new)


def _pruned(value: Any) -> Any:
    """For comparing: without the empty tables that tomlkit may leave unwritten."""
    if not isinstance(value, dict):
        return repr(value)
    return {key: kept for key, item in value.items() if (kept := _pruned(item))}


def _with_line_ends_of(old: str, new: str) -> str:
    """tomlkit writes LF. A line that was there keeps its own end, and a new one gets the usual."""
    usual = files.line_end(old)
    ends: dict[str, list[str]] = {}
    for line in old.split("\n")[:-1]:
        ends.setdefault(line.removesuffix("\r"), []).append("\r\n" if line[-1:] == "\r" else "\n")
    *lines, last = new.split("\n")
    return "".join(line + (ends[line].pop(0) if ends.get(line) else usual) for line in lines) + last


def is_inline(value: Any) -> bool:
    """Whether it is an array or an inline table, as against a table with a header."""
    return isinstance(value, list | InlineTable)


def inline(value: Any) -> Any:
    """`value` for the right-hand side of an `=`."""
    if isinstance(value, Mapping):
        pairs = (
            f"{tomlkit.key(k).as_string()} = {inline(v).as_string()}" for k, v in value.items()
        )
        return tomlkit.value("{ " + ", ".join(pairs) + " }" if value else "{}")
    if isinstance(value, list | tuple):
        return tomlkit.value("[" + ", ".join(inline(item).as_string() for item in value) + "]")
    return tomlkit.item(value)


def table_at(document: Any, path: Sequence[str]) -> Any:
    """The table at `path`, made if need be."""
    table, nested = document, False
    for depth, key in enumerate(path, 1):
        # Under a dotted key tomlkit would put a header, which captures the keys that follow.
        nested = nested or isinstance(table, InlineTable) or _is_dotted(table, key)
        if key not in table:
            table[key] = tomlkit.inline_table() if nested else tomlkit.table(depth < len(path))
        table = table[key]
        if not isinstance(table, MutableMapping):
            raise ConfigError(f"{'.'.join(path[:depth])} in config.toml must be a table.")
    return table


def _is_dotted(table: Any, key: str) -> bool:
    body = getattr(table.value if isinstance(table, Table) else table, "body", ())
    return any(name is not None and name.key == key and name.is_dotted() for name, _ in body)


def put(document: Any, path: Sequence[str], value: Any) -> None:
    """Set one key, or with None remove it and any table that is left with nothing in it."""
    if value is None:
        _remove(document, path)
        return
    table = table_at(document, path[:-1])
    if path[-1] not in table or table[path[-1]] != value:
        table[path[-1]] = inline(value)


def _remove(table: Any, path: Sequence[str]) -> None:
    if not isinstance(table, MutableMapping) or path[0] not in table:
        return
    inner = table[path[0]]
    if len(path) > 1:
        _remove(inner, path[1:])
        if inner or (isinstance(inner, Table) and "#" in inner.as_string()):
            return
    del table[path[0]]


def put_list(table: Any, key: str, values: list[Any], identity: Callable[[Any], Any]) -> None:
    """Set an array. An entry with the same `identity` as before takes its comments along."""
    old = table.get(key)
    if old == values:
        return
    if isinstance(old, AoT):
        # Under a header each entry is a table, and a key of the document must come before those.
        del table[key]
    elif isinstance(old, Array) and "\n" in old.as_string():
        table[key] = _relaid(old, values, identity)
        return
    table[key] = inline(values)


def _relaid(old: Array, values: list[Any], identity: Callable[[Any], Any]) -> Any:
    """`values` with an entry to a line, between the comments that `old` had."""
    source, position = old.as_string(), 1
    sources, gaps = [], []
    gap = re.compile(r"(?:[\s,]|#[^\n]*)*")
    for index in range(len(old) + 1):
        match = gap.match(source, position)
        assert match is not None
        gaps.append(match[0])
        sources.append(old.item(index).as_string() if index < len(old) else "")
        position = match.end() + len(sources[-1])
    # Of each gap, the first line follows the entry before it, and the rest is above the next.
    beside = [re.sub(r"^\s*,|^[^#]*$", "", text.split("\n")[0]) for text in gaps]
    beside = [text if "#" in text else "" for text in beside]
    above = [[line for line in text.split("\n")[1:-1] if line.strip() != ","] for text in gaps]
    indent = next((text.rpartition("\n")[2] for text in gaps[:-1] if "\n" in text), "    ")
    indent = indent.replace(",", " ")

    unused = {identity(entry): index for index, entry in enumerate(old.unwrap())}
    lines = ["[" + beside[0]]
    for value in values:
        index = unused.pop(identity(value), -1)
        text = sources[index] if index >= 0 and old[index] == value else inline(value).as_string()
        lines += above[index] if index >= 0 else []
        lines.append(f"{indent}{text},{beside[index + 1] if index >= 0 else ''}")
    for index in unused.values():  # The entry is gone; what the person wrote of it stays.
        lines += above[index] + ([indent + beside[index + 1].strip()] if beside[index + 1] else [])
    closing = gaps[-1].rpartition("\n")[2].replace(",", "") if "\n" in gaps[-1] else ""
    return tomlkit.value("\n".join([*lines, *above[-1], closing + "]"]))
