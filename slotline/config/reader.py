"""Reading the config's values. A wrong one is noted and skipped, so that the rest still draws."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from slotline.config.model import SIDES, Line, Placement, Sections, why_not_owned
from slotline.looks.styles import STYLES
from slotline.text.suggest import meant, unknown

COLORS = ("auto", "truecolor", "256", "16", "none")
AMBIGUOUS_WIDTHS = ("1", "2")
LEAST_WIDTH = 10
# An option's least value, or None for one that is true or false.
OPTIONS: dict[str, int | None] = {
    "padding": 0,
    "refresh_interval": 1,
    "max_lines": 1,
    "respect_user_colors": None,
    "hide_context_indicator": None,
}
_KINDS = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}

Key = tuple[str, ...]


class Mistake(NamedTuple):
    key: Key
    word: str | None  # The word in the key's value that is wrong.
    fault: str  # What is wrong, in words that a rename does not change.


def _as_written(key: Key, name: str) -> str:
    return name


class Reader:
    def __init__(self, styles: Collection[str] = STYLES) -> None:
        self.styles = styles
        self.mistakes: dict[str, Mistake] = {}  # By `key: cause`.

    @property
    def problems(self) -> list[str]:
        return [*self.mistakes]

    def note(self, key: Key, problem: str, word: str | None = None) -> None:
        parts = (
            part if re.fullmatch(r"[\w-]+", part) else json.dumps(part, ensure_ascii=False)
            for part in key
        )
        fault = problem.partition(";")[0].removeprefix(f'"{word}" ')
        self.mistakes.setdefault(f"{'.'.join(parts)}: {problem}", Mistake(key, word, fault))

    def table(self, key: Key, value: Any, keys: Collection[str] | None = None) -> dict[str, Any]:
        """`value` as a table, less any key that is not among `keys`."""
        if not isinstance(value, Mapping):
            if value is not None:
                self.note(key, "must be a table.")
            return {}
        for name in value:
            if keys is not None and name not in keys:
                self.note((*key, str(name)), unknown("key", name, keys))
        return {name: item for name, item in value.items() if keys is None or name in keys}

    def spellings(
        self, key: Key, written: Iterable[str], proper: Callable[[str], str | None]
    ) -> dict[str, str]:
        """How the names of a table's entries are written, by their `proper` spelling."""
        found: dict[str, str] = {}
        for name in written:
            if (spelt := proper(name)) and (other := found.setdefault(spelt, name)) != name:
                found[spelt], repeat = (name, other) if name == spelt else (other, name)
                self.note((*key, repeat), f'is a second table for "{spelt}". Make them one.')
        return found

    def typed(self, key: Key, value: Any, kind: type, least: float | None = None) -> Any:
        """`value` if it is of that kind, else None."""
        if value is None:
            return None
        if type(value) not in ((int, float) if kind is float else (kind,)):
            self.note(key, f"must be {_KINDS[kind]}.")
        elif least is not None and not value >= least:
            self.note(key, f"must be at least {least}.")
        else:
            return value
        return None

    def texts(self, key: Key, value: Any) -> dict[str, str]:
        """`value` as a table of text, less any other entry."""
        table = self.table(key, value)
        for name, item in table.items():
            if isinstance(item, Mapping):  # TOML has split a bare key, such as gpt-5.1, at its dot.
                self.note((*key, name), "must be text; a key with a dot in it needs quotes.")
            else:
                self.typed((*key, name), item, str)
        return {name: item for name, item in table.items() if isinstance(item, str)}

    def choice(self, key: Key, value: Any, kind: str, valid: Collection[str]) -> str | None:
        """The valid name that `value` is, in any letter case."""
        if (name := meant(value, valid)) is None and value is not None:
            self.note(key, unknown(kind, value, valid), str(value))
        return name

    def style(self, key: Key, value: Any) -> str | None:
        return self.choice(key, value, "style", self.styles)

    def owned(self, key: Key) -> bool:
        if problem := why_not_owned(key[-1]):
            self.note(key, f"{problem}.")
        return not problem

    def options(self, key: Key, value: Any) -> dict[str, Any]:
        options = {
            name: self.typed(
                (*key, name), item, bool if OPTIONS[name] is None else int, OPTIONS[name]
            )
            for name, item in self.table(key, value, OPTIONS).items()
        }
        return {name: item for name, item in options.items() if item is not None}

    def sections(self, key: Key, value: Any) -> Sections:
        """A side. A flat array is one section; a nested one is a section per inner array."""
        if value is None:
            return ()
        if not isinstance(value, list | tuple):
            self.note(key, 'must be an array of components, such as ["dir", "git/branch"].')
            return ()
        nested = [isinstance(item, list | tuple) for item in value]
        sections = (
            [value]
            if not any(nested)
            else [item if inner else [item] for item, inner in zip(value, nested, strict=True)]
        )
        if any(nested) and not all(nested):
            valid = json.dumps(sections, ensure_ascii=False, default=str)
            self.note(key, f"mixes components and sections; did you mean {valid}?")
        if not all(isinstance(item, str | dict) for section in sections for item in section):
            self.note(key, 'a section may hold only names, and tables such as { use = "dir" }.')
        found = (tuple(one for one in part if isinstance(one, str | dict)) for part in sections)
        return tuple(section for section in found if section)

    def line(self, name: str, value: Any, source: str) -> Line:
        key = ("lines", name)
        if not isinstance(value, Mapping):  # A bare array is the left side, always.
            return Line(name, source, left=self.sections(key, value))
        table = self.table(key, value, (*SIDES, "style", "description"))
        left, middle, right = (self.sections((*key, side), table.get(side)) for side in SIDES)
        style = self.style((*key, "style"), table.get("style"))
        description = self.typed((*key, "description"), table.get("description"), str)
        return Line(name, source, left, middle, right, style, description or "")

    def placement(
        self, key: Key, value: Any, line_name: Callable[[Key, str], str] = _as_written
    ) -> Placement | None:
        if isinstance(value, str):
            return Placement(line_name(key, value))
        table = self.table(key, value, Placement._fields) if isinstance(value, Mapping) else {}
        if not isinstance(table.get("line"), str):
            self.note(key, 'an entry is the name of a line, or { line = "name", style, hidden }.')
            return None
        style = self.style((*key, "style"), table.get("style"))
        hidden = self.typed((*key, "hidden"), table.get("hidden"), bool)
        return Placement(line_name(key, table["line"]), style, bool(hidden))

    def stack(
        self, key: Key, value: Any, line_name: Callable[[Key, str], str] = _as_written
    ) -> tuple[Placement, ...]:
        if not isinstance(value, list | tuple):
            self.note(key, 'must be an array of lines, such as ["session", "git"].')
            return ()
        stack: dict[str, Placement] = {}
        for placement in filter(None, (self.placement(key, entry, line_name) for entry in value)):
            if stack.setdefault(placement.line, placement) is not placement:
                self.note(key, f'"{placement.line}" is placed twice.', placement.line)
        return tuple(stack.values())
