"""The line on which a key stands in a TOML text. Neither parser keeps positions."""

import re
import tomllib
from collections.abc import Iterator, Sequence

from slotline.formats.toml_parsing import STRING, STRING_OR_COMMENT

Key = tuple[str, ...]


class LineFinder:
    """For a text that parses."""

    def __init__(self, text: str) -> None:
        self._text = re.sub(STRING_OR_COMMENT, lambda found: "" if found[1] else found[0], text)
        # For each key, where the statements that set it or a key below it start and end.
        self._spans: dict[Key, list[tuple[int, int]]] = {}
        table: Key = ()
        for start, end in self._statements():
            statement = self._text[start:end].strip()
            if statement.startswith("["):
                key = table = _first_key(statement.strip("[]"))
            else:
                key = table + _first_key(statement)
            for length in range(1, len(key) + 1):
                self._spans.setdefault(key[:length], []).append((start, end))

    def line_of(self, key: Key, word: str | None = None) -> int | None:
        """The line of `key` or, in a value of several lines, of the `word` in it."""
        known = next((key[:at] for at in range(len(key), 0, -1) if key[:at] in self._spans), None)
        if known is None:
            return None
        spans, words = self._spans[known], [*key[len(known) :], *([word] if word else [])]
        found = (at for span in spans if (at := self._after(words, *span)) is not None)
        return self._text.count("\n", 0, next(found, spans[0][0])) + 1

    def _after(self, words: Sequence[str], start: int, end: int) -> int | None:
        """Where the last of the words ends, if they all come in that order."""
        for word in words:
            pattern = re.compile(rf"(?<![\w/:-]){re.escape(word)}(?![\w/:-])")
            if not (found := pattern.search(self._text, start, end)):
                return None
            start = found.end()
        return start

    def _statements(self) -> Iterator[tuple[int, int]]:
        start = depth = 0
        for token in re.finditer(rf"{STRING}|[\[\]{{}}\n]|\Z", self._text):
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            if depth == 0 and token[0] in ("\n", ""):
                if self._text[start : token.start()].strip():
                    yield start, token.start()
                start = token.end()


def _first_key(statement: str) -> Key:
    """The parts of the dotted key that the statement begins with."""
    written = re.match(rf"""(?:{STRING}|[^="'])*""", statement)
    try:
        value = tomllib.loads(f"{written and written[0]} = 0")
    except ValueError:  # An escape that only a later TOML has.
        return (statement,)
    parts = []
    while isinstance(value, dict):
        ((name, value),) = value.items()
        parts.append(name)
    return tuple(parts)
