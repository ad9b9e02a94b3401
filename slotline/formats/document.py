"""What the editors have in common."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from slotline.system import files, paths
from slotline.system.errors import SlotlineError

Path = tuple[str, ...]
MOST_DEPTH = 200


class Document(ABC):
    """A settings file's text. Every edit returns a new document.

    `remove` is the exact inverse of adding a key, which is what lets `off` give back every byte.
    """

    def __init__(self, text: str, file: str, bom: str = "") -> None:
        self.text = text
        self.file = file
        self.bom = bom

    def encode(self) -> bytes:
        return (self.bom + self.text).encode()

    @cached_property
    def value(self) -> dict[str, Any]:
        """Raises SlotlineError if the text does not parse."""
        try:
            value = self._parse()
        except RecursionError:
            raise too_deep(self.file) from None
        level: list[Any] = [value]
        for _ in range(MOST_DEPTH):
            groups = (one.values() if isinstance(one, dict) else one for one in level)
            level = [item for group in groups for item in group if isinstance(item, dict | list)]
        if level:
            raise too_deep(self.file)
        return value

    def has(self, path: Path) -> bool:
        value: Any = self.value
        for key in path:
            if not isinstance(value, dict) or key not in value:
                return False
            value = value[key]
        return True

    @property
    def extensions(self) -> set[str]:
        """What it uses that strict JSON lacks."""
        return set()

    @abstractmethod
    def source(self, path: Path) -> str | None:
        """The text of the value at `path`, if one span holds it. The root's is the whole text."""

    def excerpt(self, path: Path) -> str | None:
        """The text that defines `path`, in whatever form."""
        return self.source(path)

    @abstractmethod
    def comments(self, source: str) -> list[str]:
        """The comments in a piece of this format."""

    @abstractmethod
    def put(self, path: Path, value: Any) -> Self:
        """Set a value, making its parents as needed."""

    @abstractmethod
    def put_source(self, path: Path, source: str) -> Self:
        """Set a value from its text."""

    def put_excerpt(self, path: Path, excerpt: str) -> Self:
        """Define `path`, which is there already, by what `excerpt` once returned for it."""
        return self.put_source(path, excerpt)

    @abstractmethod
    def remove(self, path: Path) -> Self: ...

    def is_implied(self, path: Path) -> bool:
        """Whether the table at `path` is there only because a table below it is."""
        return False

    def without_bare_header(self, path: Path) -> Self:
        """Without the header of the table at `path`, if no key stands under it."""
        return self

    def prove(self, new: Document, path: Path, is_right: bool) -> None:
        """The editors' guard: raise unless the edit of `path` `is_right`, and changed no more."""
        before, after = _without(self.value, path), _without(new.value, path)
        if not (is_right and (before == after or same(before, after))):
            raise self.unsafe(path)

    def unsafe(self, path: Path) -> SlotlineError:
        return SlotlineError(
            f"{paths.tilde(self.file)} is laid out in a way that slotline cannot edit safely, so "
            f"it is unchanged. Write {'.'.join(path)} as plain keys and values, and try again."
        )

    @abstractmethod
    def _parse(self) -> dict[str, Any]: ...

    @cached_property
    def _line_end(self) -> str:
        return files.line_end(self.text)

    def _spliced(self, *edits: tuple[int, int, str]) -> Self:
        """With each `(start, end, text)` applied. They are in order and do not overlap."""
        text = self.text
        for start, end, new in reversed(edits):
            text = text[:start] + new + text[end:]
        return type(self)(text, self.file, self.bom)

    def _indent_at(self, offset: int) -> str:
        line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]


def too_deep(file: str) -> SlotlineError:
    return SlotlineError(
        f"{paths.tilde(file)} is nested more than {MOST_DEPTH} deep, which is the limit.",
        "Flatten it and try again.",
    )


def texts_in(value: Any) -> Iterator[str]:
    """Every string in a value, at any depth. Keys are not among them."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def same(one: Any, other: Any) -> bool:
    """Whether two values are equal. Unlike `==`, it holds for nan, and tells true from 1."""
    # TOML's dates are text once they have been stashed.
    return len({json.dumps(value, sort_keys=True, default=str) for value in (one, other)}) == 1


def _without(value: dict[str, Any], path: Path) -> dict[str, Any]:
    rest = {key: item for key, item in value.items() if key != path[0]}
    inner = _without(value[path[0]], path[1:]) if path[1:] and path[0] in value else None
    return rest | ({path[0]: inner} if inner else {})
