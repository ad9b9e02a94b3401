"""JSON, with comments and trailing commas.

Those two are blanked out in a copy of the same length. `json` then does all the parsing, and an
offset in the copy is an offset in the text.
"""

import json
import re
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, Self

from slotline.formats.document import Document, Path
from slotline.system import files

# An unclosed string or comment matches too, or each later opening would scan to the end again.
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_COMMENTS = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))")
_TRAILING_COMMAS = re.compile(rf"{_STRING}|[\[{{,:][ \t\r\n]*,|(,)(?=[ \t\r\n]*[\]}}])")
_CONSTANTS = re.compile(rf"{_STRING}|(NaN|-?Infinity)")
_SPACE = re.compile(r"[ \t\r\n]*")
_WHITE = " \t\r\n"


class _NotJsonError(ValueError):
    """NaN and Infinity, which `json` accepts and no harness does."""


def _refuse(constant: str) -> NoReturn:
    raise _NotJsonError(constant)


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 1000 else float(digits)


_DECODER = json.JSONDecoder(parse_constant=_refuse, parse_int=_integer)


class _Member(NamedTuple):
    key: str
    start: int
    key_end: int
    value_start: int
    value_end: int


class JsonDocument(Document):
    @cached_property
    def _uncommented(self) -> str:
        def blank(match: re.Match[str]) -> str:
            comment = match[1]
            closed = comment and (comment[1] == "/" or comment[2:].endswith("*/"))
            return " " * len(comment) if closed else match[0]

        return _COMMENTS.sub(blank, self.text) if "/" in self.text else self.text

    @cached_property
    def _strict(self) -> str:
        text = self._uncommented
        if not re.search(r",[ \t\r\n]*[\]}]", text):
            return text
        return _TRAILING_COMMAS.sub(lambda match: " " if match[1] else match[0], text)

    @property
    def extensions(self) -> set[str]:
        used = {
            "comments": self._uncommented != self.text,
            "trailing commas": self._strict != self._uncommented,
        }
        return {name for name in used if used[name]}

    def _parse(self) -> dict[str, Any]:
        if not self._strict.strip(_WHITE):
            return {}
        try:
            value = _DECODER.decode(self._strict)
        except json.JSONDecodeError as error:
            self._fail(error.pos, error.msg.removesuffix(" at").removesuffix(" starting"))
        except _NotJsonError as error:
            found = next(match for match in _CONSTANTS.finditer(self._strict) if match[1])
            self._fail(found.start(), f"the value {error} is not JSON")
        if not isinstance(value, dict):
            self._fail(self._skip(0), "The settings are not a JSON object")
        return value

    def _fail(self, offset: int, cause: str) -> NoReturn:
        cause, remedy = cause[0].lower() + cause[1:], "Mend the file and try again."
        raise files.error_at(self.file, self.text, offset, cause, remedy) from None

    def source(self, path: Path) -> str | None:
        if not path:
            return self.text
        member = self._find(path)
        return member and self.text[member.value_start : member.value_end]

    def comments(self, source: str) -> list[str]:
        return [match[1] for match in _COMMENTS.finditer(source) if match[1]]

    def put(self, path: Path, value: Any) -> Self:
        if not self._strict.strip(_WHITE):
            gap = self._line_end if self.text.strip() and not self.text.endswith("\n") else ""
            end = len(self.text)
            return self._spliced((end, end, f"{gap}{{}}{self._line_end}")).put(path, value)
        opening = self._object(path[:-1])
        if opening is None:
            return self.put(path[:-1], {path[-1]: value})
        lead = self._lead(opening)
        colon = self._colon(opening)
        if "\n" in lead:
            text = json.dumps(value, indent=self._unit, separators=(",", colon), ensure_ascii=False)
            return self.put_source(path, text.replace("\n", lead))
        separators = ("," + colon[colon.index(":") + 1 :], colon)
        return self.put_source(path, json.dumps(value, separators=separators, ensure_ascii=False))

    def put_source(self, path: Path, source: str) -> Self:
        if not path:
            return self._spliced((0, len(self.text), source))
        if member := self._find(path):
            return self._spliced((member.value_start, member.value_end, source))
        opening = self._object(path[:-1])
        assert opening is not None
        key = json.dumps(path[-1], ensure_ascii=False)
        return self._add(opening, f"{key}{self._colon(opening)}{source}")

    def append(self, path: Path, value: Any) -> Self:
        """Add an item to the array at `path`."""
        return self._add(self._array(path), json.dumps(value, ensure_ascii=False))

    def _add(self, opening: int, member: str) -> Self:
        members, closing = self._members(opening)
        # After the last comment too, so that each comment stays with what it is about.
        point = len(self.text[:closing].rstrip(_WHITE))
        if self._in_line_comment(point):
            point = re.compile(r"[^\r\n]*").match(self.text, point).end()  # type: ignore[union-attr]
        lead = self._lead(opening)
        if "\n" not in lead and self._in_line_comment(point):
            lead = self._line_end
        new = lead + member
        if not members:
            if "\n" in lead and "\n" not in self.text[point:closing]:
                return self._spliced(
                    (point, closing, new + self._line_end + self._indent_at(opening))
                )
            return self._spliced((point, point, new))
        end = members[-1].value_end
        if self._comma_after(end) is not None:
            return self._spliced((point, point, f"{new},"))
        return self._spliced((end, end, ","), (point, point, new))

    def remove(self, path: Path) -> Self:
        member, opening = self._find(path), self._object(path[:-1])
        if member is None or opening is None:
            return self
        # A key may be there twice, and the earlier one must not come into force.
        twice = sum(one.key == member.key for one in self._members(opening)[0]) > 1
        removed = self._cut(opening, member)
        return removed.remove(path) if twice else removed

    def remove_item(self, path: Path, index: int) -> Self:
        opening = self._array(path)
        return self._cut(opening, self._members(opening)[0][index])

    def _cut(self, opening: int, member: _Member) -> Self:
        members = self._members(opening)[0]
        start = len(self.text[: member.start].rstrip(_WHITE))
        comma = self._comma_after(member.value_end)
        if self._in_line_comment(start):
            start = re.compile(r"[^\r\n]*").match(self.text, start).end()  # type: ignore[union-attr]
            rest = member.value_end + (comma == member.value_end)
            if not re.compile(r"[ \t]*[\r\n]").match(self.text, rest):
                start = member.start  # The comment needs its line end, or it would swallow more.
        edits = [(start, member.value_end, "")]
        if comma is None and len(members) > 1:
            comma = self._comma_after(members[-2].value_end)
        if comma is not None:
            edits.append((comma, comma + 1, ""))
        return self._spliced(*sorted(edits))

    def _skip(self, offset: int) -> int:
        match = _SPACE.match(self._strict, offset)
        assert match is not None
        return match.end()

    @cached_property
    def _scanned(self) -> dict[int, tuple[list[_Member], int]]:
        return {}

    def _members(self, opening: int) -> tuple[list[_Member], int]:
        """The members of the object or array that opens there, and where it closes."""
        if opening not in self._scanned:
            members, offset = [], self._skip(opening + 1)
            while self._strict[offset] not in "}]":
                key, key_end, value_start = "", offset, offset
                if self._strict[opening] == "{":
                    key, key_end = _DECODER.raw_decode(self._strict, offset)
                    value_start = self._skip(self._skip(key_end) + 1)
                value_end = _DECODER.raw_decode(self._strict, value_start)[1]
                members.append(_Member(key, offset, key_end, value_start, value_end))
                offset = self._skip(value_end)
                offset = self._skip(offset + 1) if self._strict[offset] == "," else offset
            self._scanned[opening] = members, offset
        return self._scanned[opening]

    def _find(self, path: Path) -> _Member | None:
        opening = self._object(path[:-1])
        members = [] if opening is None else self._members(opening)[0]
        # Of two keys of one name, every harness reads the last.
        return next((member for member in reversed(members) if member.key == path[-1]), None)

    def _object(self, path: Path) -> int | None:
        """Where the object at `path` opens, if there is one."""
        member = self._find(path) if path else None
        if path and member is None:
            return None
        offset = member.value_start if member else self._skip(0)
        return offset if self._strict[offset : offset + 1] == "{" else None

    def _array(self, path: Path) -> int:
        member = self._find(path)
        assert member and self._strict[member.value_start] == "["
        return member.value_start

    def _comma_after(self, offset: int) -> int | None:
        match = re.compile(r"[ \t\r\n]*,").match(self._uncommented, offset)
        return match.end() - 1 if match else None

    def _in_line_comment(self, offset: int) -> bool:
        """Whether text put at `offset` would be swallowed by a comment."""
        code_end = len(self._uncommented[:offset].rstrip(_WHITE))
        comments = self.comments(self.text[code_end:offset])
        return bool(comments) and comments[-1].startswith("//")

    def _lead(self, opening: int) -> str:
        """The white space that goes before a member of this object."""
        members = self._members(opening)[0]
        if not members:
            return self._line_end + self._indent_at(opening) + self._unit
        before = self.text[members[-2].value_end if members[1:] else opening : members[-1].start]
        if "\n" in before:
            return self._line_end + self._indent_at(members[-1].start)
        return " " if self._colon(opening).endswith(" ") else ""

    def _colon(self, opening: int) -> str:
        members = self._members(opening)[0]
        found = self.text[members[-1].key_end : members[-1].value_start] if members else ""
        return found if found in (":", " : ") else ": "

    @cached_property
    def _unit(self) -> str:
        """One level of indent."""
        members = self._members(self._skip(0))[0]
        return (members and self._indent_at(members[0].start)) or "  "
