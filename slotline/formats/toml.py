"""TOML. tomlkit spells its keys and values, and the spans to put them in are found here.

Writing a whole tomlkit document back would not do: it regroups tables that are out of order.
"""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from slotline import files, paths
from slotline.errors import SlotlineError
from slotline.formats.document import Document, Path
from slotline.formats.toml_parsing import STRING, STRING_OR_COMMENT, read_toml

_KEY_PART = r"""(?:[^\s.=\[\]"']+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_KEY = rf"{_KEY_PART}(?:[ \t]*\.[ \t]*{_KEY_PART})*"
# Compiled when used, since most runs only read the value.
_HEADER = rf"\[\[?[ \t]*({_KEY})[ \t]*\]\]?"
_ASSIGNMENT = rf"({_KEY})[ \t]*=[ \t]*"
_GAP = r"(?:[\s,]+|#[^\n]*)*"
_SCALAR = rf"{STRING}|[^\s,\]}}#]+(?: \d\d:[^\s,\]}}#]+)?"
_REST_OF_LINE = r"[^\r\n]*"


@lru_cache(maxsize=1024)
def _key_path(source: str) -> Path:
    if "'" not in source and '"' not in source:
        return tuple(part.strip() for part in source.split("."))
    path, table = [], read_toml(f"{source} = 0", "")
    while isinstance(table, dict):
        ((key, table),) = table.items()
        path.append(key)
    return tuple(path)


def _spell(path: Path) -> str:
    import tomlkit

    return ".".join(tomlkit.key(key).as_string() for key in path)


class _Statement(NamedTuple):
    """A header, which has no value, or an assignment, at the top level or in an inline table."""

    path: Path
    table: Path  # What its key is relative to.
    start: int
    value_start: int | None
    end: int
    inline: bool = False

    def within(self, path: Path) -> bool:
        return self.path[: len(path)] == path


class TomlDocument(Document):
    def _parse(self) -> dict[str, Any]:
        return read_toml(self.text, self.file)

    def source(self, path: Path) -> str | None:
        if not path:
            return self.text
        found = self._assignment(path)
        return found and self.text[found.value_start : found.end]

    def excerpt(self, path: Path) -> str | None:
        if (source := self.source(path)) is not None:
            return source
        runs: list[list[int]] = []
        adjacent = False
        for statement in self._statements:
            if statement.within(path):
                end = statement.end if statement.inline else self._end_of_line(statement.end)
                if not adjacent:
                    runs.append([statement.start, end])
                runs[-1][1] = max(runs[-1][1], end)
            adjacent = statement.within(path)
        return self._line_end.join(self.text[start:end] for start, end in runs) or None

    def comments(self, source: str) -> list[str]:
        return [match[1] for match in re.finditer(STRING_OR_COMMENT, source) if match[1]]

    def put(self, path: Path, value: Any) -> Self:
        if not isinstance(value, dict):
            import tomlkit

            return self.put_source(path, tomlkit.item(value).as_string())
        document = self.put_source(path, "{}") if self._assignment(path) or not value else self
        for key, item in value.items():
            document = document.put((*path, key), item)
        return document

    def put_source(self, path: Path, source: str) -> Self:
        if not path:
            return self._spliced((0, len(self.text), source))
        if (found := self._assignment(path)) and found.value_start is not None:
            return self._spliced((found.value_start, found.end, source))
        if any(statement.within(path) for statement in self._statements):
            return self.remove(path).put_source(path, source)
        parent, eol = path[:-1], self._line_end
        for depth in range(len(parent), 0, -1):
            if braces := self._assignment(path[:depth]):
                return self._add_inline(braces, f"{_spell(path[depth:])} = {source}")
        for last in reversed(self._statements):
            table = last.path if last.value_start is None else last.table
            if last.within(parent) and len(table) <= len(parent) and not last.inline:
                point = self._end_of_line(last.end)
                line = f"{self._indent_at(last.start)}{_spell(path[len(table) :])} = {source}"
                return self._spliced((point, point, eol + line))
        return self._add_table(f"[{_spell(parent)}]{eol}{_spell(path[-1:])} = {source}")

    def put_excerpt(self, path: Path, excerpt: str) -> Self:
        header = re.compile(_HEADER).match(excerpt)
        if header and _key_path(header[1]) == path:
            return self.remove(path)._add_table(excerpt)
        return self.put_source(path, excerpt)

    def _add_table(self, table: str) -> Self:
        eol = self._line_end
        if not self.text:
            return self._spliced((0, 0, table + eol))
        point = len(self.text.removesuffix("\n").removesuffix("\r"))
        return self._spliced((point, point, eol + eol + table))

    def remove(self, path: Path) -> Self:
        found = [statement for statement in self._statements if statement.within(path)]
        if not found:
            return self
        last = self._assignment(path) or found[-1]
        edit = self._inline_removal(last) if last.inline else self._line_removal(last)
        return self._spliced(edit).remove(path)

    def is_implied(self, path: Path) -> bool:
        below = (one for one in self._statements if one.within(path))
        return self.has(path) and all(
            len(one.path if one.value_start is None else one.table) > len(path) for one in below
        )

    def without_bare_header(self, path: Path) -> Self:
        own = [one for one in self._statements if path in (one.path, one.table)]
        if len(own) != 1 or own[0].value_start is not None:
            return self
        return self._spliced(self._line_removal(own[0]))

    def _line_removal(self, statement: _Statement) -> tuple[int, int, str]:
        end = self._end_of_line(statement.end)
        if "#" in (rest := self.text[statement.end : end]):  # The person's comment stays.
            return statement.start, statement.end + rest.index("#"), ""
        before = self.text[: statement.start].rstrip(" \t")
        if not before:
            return 0, self.text.find("\n", end) + 1 or end, ""
        # A header takes the blank line above it along.
        for _ in range(2 if statement.value_start is None else 1):
            before = before[:-1].removesuffix("\r") if before.endswith("\n") else before
        return len(before), end, ""

    def _add_inline(self, braces: _Statement, assignment: str) -> Self:
        members = [one for one in self._statements if one.inline and one.table == braces.path]
        if members:
            return self._spliced((members[-1].end, members[-1].end, f", {assignment}"))
        assert braces.value_start is not None
        point = braces.value_start + 1
        return self._spliced((point, point, assignment))

    def _inline_removal(self, statement: _Statement) -> tuple[int, int, str]:
        before = self.text[: statement.start].rstrip(" \t")
        if before.endswith(","):
            return len(before) - 1, statement.end, ""
        comma = re.compile(r"\s*,[ \t]*").match(self.text, statement.end)
        return statement.start, comma.end() if comma else statement.end, ""

    def _assignment(self, path: Path) -> _Statement | None:
        found = (
            one for one in self._statements if one.path == path and one.value_start is not None
        )
        return next(found, None)

    def _end_of_line(self, offset: int) -> int:
        return self._match(_REST_OF_LINE, offset).end()

    def _match(self, pattern: str, offset: int) -> re.Match[str]:
        match = re.compile(pattern).match(self.text, offset)
        if match is None:
            raise SlotlineError(
                f"{paths.tilde(self.file)}: {files.position(self.text, offset)}: slotline cannot "
                "edit TOML of this form. Write it more plainly and try again."
            )
        return match

    @cached_property
    def _statements(self) -> list[_Statement]:
        found: list[_Statement] = []
        table: Path = ()
        offset = self._match(_GAP, 0).end()
        while offset < len(self.text):
            if header := re.compile(_HEADER).match(self.text, offset):
                table, end = _key_path(header[1]), header.end()
                found.append(_Statement(table, (), offset, None, end))
            else:
                end = self._scan_assignment(offset, table, found, inline=False)
            offset = self._match(_GAP, end).end()
        return sorted(found, key=lambda statement: statement.start)

    def _scan_assignment(
        self, start: int, table: Path, found: list[_Statement], inline: bool
    ) -> int:
        match = self._match(_ASSIGNMENT, start)
        path = (*table, *_key_path(match[1]))
        end = self._scan_value(match.end(), path, found)
        found.append(_Statement(path, table, start, match.end(), end, inline))
        return end

    def _scan_value(self, offset: int, path: Path, found: list[_Statement]) -> int:
        opening = self.text[offset]
        if opening not in "[{":
            return self._match(_SCALAR, offset).end()
        offset += 1
        while self.text[offset := self._match(_GAP, offset).end()] not in "]}":
            if opening == "{":
                offset = self._scan_assignment(offset, path, found, inline=True)
            else:
                offset = self._scan_value(offset, path, [])  # No path leads into an array.
        return offset + 1
