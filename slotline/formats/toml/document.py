"""The TOML editor. It splices text, so whatever an edit does not name keeps every byte.

Writing a whole tomlkit document back would not do: it regroups tables that are out of order, and
drops the comments that follow a removed key.
"""

import re
from functools import cached_property
from typing import Any, Self

from slotline.formats.document import Document, Path, same
from slotline.formats.toml import arrays
from slotline.formats.toml.parsing import comments_in, read_toml
from slotline.formats.toml.scanner import HEADER, KEY_PART, Scanner, Statement, key_path
from slotline.formats.toml.spelling import spell_key, spell_value
from slotline.system.quickjson import dig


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
        return comments_in(source)

    def put(self, path: Path, value: Any) -> Self:
        if not isinstance(value, dict):
            return self.put_source(path, spell_value(value, self._line_end))
        document = self.put_source(path, "{}") if self._assignment(path) or not value else self
        for key, item in value.items():
            document = document.put((*path, key), item)
        return document

    def update(self, path: Path, value: Any) -> Self:
        """Make the value at `path` equal `value`, by the least change. No comment is lost.

        Tables are changed key by key and arrays entry by entry, so what is equal already keeps its
        spelling. A new value is written on the right of one `=`.
        """
        old, source = dig(self.value, path), self.source(path)
        if same(old, value):
            return self
        if isinstance(old, dict) and isinstance(value, dict):
            document = self
            for key, item in value.items():
                document = document.update((*path, key), item)
            for key in old.keys() - value.keys():
                document = document.remove((*path, key))
            # A table that had only dotted keys has gone with the last of them.
            return document if document.has(path) else document.put_source(path, "{}")
        if source is not None and isinstance(old, list) and isinstance(value, list):
            new = arrays.updated(source, old, value, self._updated_entry, self._line_end)
            return self.put_source(path, new)
        new = spell_value(value, self._line_end)
        return self.put_source(path, new)._with_comments_above(path, comments_in(source or ""))

    def add_table(self, path: Path, table: dict[str, Any]) -> Self:
        """Define `path`, which is not there yet, under a header of its own if it can have one."""
        if any(self._assignment(path[:depth]) for depth in range(1, len(path))):
            return self.update(path, table)
        eol = self._line_end
        keys = (f"{spell_key((key,))} = {spell_value(item, eol)}" for key, item in table.items())
        return self._add_table(eol.join([f"[{spell_key(path)}]", *keys]))

    def rename(self, path: Path, name: str) -> Self:
        """Give the last key of `path` another name, wherever it is written."""
        edits = []
        for statement in self._statements:
            if statement.within(path) and len(statement.table) < len(path):
                parts = re.compile(KEY_PART).finditer(self.text, statement.start, statement.end)
                part = [*parts][len(path) - len(statement.table) - 1]
                edits.append((*part.span(), spell_key((name,))))
        return self._spliced(*edits)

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
                return self._add_inline(braces, f"{spell_key(path[depth:])} = {source}")
        for last in reversed(self._statements):
            table = last.path if last.value_start is None else last.table
            if last.within(parent) and len(table) <= len(parent) and not last.inline:
                point = self._end_of_line(last.end)
                line = f"{self._indent_at(last.start)}{spell_key(path[len(table) :])} = {source}"
                return self._spliced((point, point, eol + line))
        line = f"{spell_key(path[-1:])} = {source}"
        if parent:
            return self._add_table(f"[{spell_key(parent)}]{eol}{line}")
        return self._add_first_key(line)

    def put_excerpt(self, path: Path, excerpt: str) -> Self:
        header = re.compile(HEADER).match(excerpt)
        if header and key_path(header[1]) == path:
            return self.remove(path)._add_table(excerpt)
        return self.put_source(path, excerpt)

    def remove(self, path: Path) -> Self:
        document = self
        # From the end, so that the offsets of the others still hold.
        for one in reversed(self._statements):
            if one.within(path) and not one.inline:
                document = document._spliced(document._line_removal(one))
            elif one.within(path) and len(one.table) < len(path):
                comments = comments_in(self.text[one.start : one.end])
                document = document._spliced(document._inline_removal(one))
                document = document._with_comments_above(one.table, comments)
                return document.remove(path)
        return document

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

    def _add_table(self, table: str) -> Self:
        eol = self._line_end
        if not self.text:
            return self._spliced((0, 0, table + eol))
        point = len(self.text.removesuffix("\n").removesuffix("\r"))
        return self._spliced((point, point, eol + eol + table))

    def _add_first_key(self, line: str) -> Self:
        """A key outside every table must come before the first header, and that one's comments."""
        if not self._statements:
            return self._add_table(line)
        lines = self.text[: self._statements[0].start].split("\n")
        while len(lines) > 1 and re.match(r"\s*#(?!:schema)", lines[-2]):
            del lines[-2]
        point = sum(len(one) + 1 for one in lines[:-1])
        return self._spliced((point, point, line + self._line_end))

    def _updated_entry(self, source: str, value: Any) -> tuple[str, list[str]]:
        """The new text of an array's entry, and the comments that no longer have a place in it."""
        entry = type(self)(f"entry = {source}{self._line_end}", self.file)
        entry = entry.update(("entry",), value)
        above = entry.text[: entry._statements[0].start]
        return entry.source(("entry",)) or "", comments_in(above)

    def _with_comments_above(self, path: Path, comments: list[str]) -> Self:
        """With each comment on a line of its own, above the statement that holds `path`."""
        if not comments:
            return self
        outer = (self._assignment(path[:depth]) for depth in range(1, len(path) + 1))
        start = next(filter(None, outer)).start
        gap = self._line_end + self._indent_at(start)
        return self._spliced((start, start, gap.join([*comments, ""])))

    def _line_removal(self, statement: Statement) -> tuple[int, int, str]:
        end = self._end_of_line(statement.end)
        if comments := comments_in(self.text[statement.start : end]):  # They are the person's.
            gap = self._line_end + self._indent_at(statement.start)
            return statement.start, end, gap.join(comments)
        before = self.text[: statement.start].rstrip(" \t")
        if not before:
            return 0, self.text.find("\n", end) + 1 or end, ""
        # A header takes the blank line above it along.
        for _ in range(2 if statement.value_start is None else 1):
            before = before[:-1].removesuffix("\r") if before.endswith("\n") else before
        return len(before), end, ""

    def _add_inline(self, braces: Statement, assignment: str) -> Self:
        members = [one for one in self._statements if one.inline and one.table == braces.path]
        if members:
            return self._spliced((members[-1].end, members[-1].end, f", {assignment}"))
        assert braces.value_start is not None
        point = braces.value_start + 1
        return self._spliced((point, point, assignment))

    def _inline_removal(self, statement: Statement) -> tuple[int, int, str]:
        before = self.text[: statement.start].rstrip(" \t")
        if before.endswith(","):
            return len(before) - 1, statement.end, ""
        comma = re.compile(r"\s*,[ \t]*").match(self.text, statement.end)
        return statement.start, comma.end() if comma else statement.end, ""

    def _assignment(self, path: Path) -> Statement | None:
        found = (
            one for one in self._statements if one.path == path and one.value_start is not None
        )
        return next(found, None)

    def _end_of_line(self, offset: int) -> int:
        found = re.compile(r"[\r\n]").search(self.text, offset)
        return found.start() if found else len(self.text)

    @cached_property
    def _statements(self) -> list[Statement]:
        return self._scan()

    def _scan(self) -> list[Statement]:
        return Scanner(self.text, self.file).statements()
