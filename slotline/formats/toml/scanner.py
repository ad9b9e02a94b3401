"""Where each header, assignment and array entry stands in a TOML text. No parser keeps that."""

import re
from functools import lru_cache
from typing import NamedTuple

from slotline.formats.document import Path
from slotline.formats.toml.parsing import STRING, read_toml
from slotline.system import files

# Compiled when used, since most runs only read the value.
KEY_PART = r"""(?:[^\s.=\[\]"']+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
KEY = rf"{KEY_PART}(?:[ \t]*\.[ \t]*{KEY_PART})*"
HEADER = rf"\[\[?[ \t]*({KEY})[ \t]*\]\]?"
_ASSIGNMENT = rf"({KEY})[ \t]*=[ \t]*"
_GAP = r"(?:[\s,]+|#[^\n]*)*"
_SCALAR = rf"{STRING}|[^\s,\]}}#]+(?: \d\d:[^\s,\]}}#]+)?"


@lru_cache(maxsize=1024)
def key_path(source: str) -> Path:
    """The parts of a dotted key."""
    if "'" not in source and '"' not in source:
        return tuple(part.strip() for part in source.split("."))
    path, table = [], read_toml(f"{source} = 0", "")
    while isinstance(table, dict):
        ((key, table),) = table.items()
        path.append(key)
    return tuple(path)


class Statement(NamedTuple):
    """A header, which has no value, or an assignment, at the top level or in an inline table."""

    path: Path
    table: Path  # What its key is relative to.
    start: int
    value_start: int | None
    end: int
    inline: bool = False

    def within(self, path: Path) -> bool:
        return self.path[: len(path)] == path


class Scanner:
    """For a text that parses."""

    def __init__(self, text: str, file: str = "") -> None:
        self._text, self._file = text, file

    def statements(self) -> list[Statement]:
        """In the order in which they start. No path leads into an array."""
        found: list[Statement] = []
        table: Path = ()
        offset = self._match(_GAP, 0).end()
        while offset < len(self._text):
            if header := re.compile(HEADER).match(self._text, offset):
                table, end = key_path(header[1]), header.end()
                found.append(Statement(table, (), offset, None, end))
            else:
                end = self._assignment(offset, table, found, inline=False)
            offset = self._match(_GAP, end).end()
        return sorted(found, key=lambda statement: statement.start)

    def entries(self, opening: int = 0) -> tuple[list[tuple[int, int]], int]:
        """The span of each entry of the array that opens there, and where the array ends."""
        spans, offset = [], opening + 1
        while self._text[start := self._match(_GAP, offset).end()] != "]":
            offset = self._value(start, (), [])
            spans.append((start, offset))
        return spans, start + 1

    def _assignment(self, start: int, table: Path, found: list[Statement], inline: bool) -> int:
        match = self._match(_ASSIGNMENT, start)
        path = (*table, *key_path(match[1]))
        end = self._value(match.end(), path, found)
        found.append(Statement(path, table, start, match.end(), end, inline))
        return end

    def _value(self, offset: int, path: Path, found: list[Statement]) -> int:
        if self._text[offset] == "[":
            return self.entries(offset)[1]
        if self._text[offset] != "{":
            return self._match(_SCALAR, offset).end()
        offset += 1
        while self._text[offset := self._match(_GAP, offset).end()] != "}":
            offset = self._assignment(offset, path, found, inline=True)
        return offset + 1

    def _match(self, pattern: str, offset: int) -> re.Match[str]:
        match = re.compile(pattern).match(self._text, offset)
        if match is None:
            cause = "slotline cannot edit TOML of this form"
            remedy = "Write it more plainly and try again."
            raise files.error_at(self._file, self._text, offset, cause, remedy)
        return match
