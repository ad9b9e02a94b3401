"""The line on which a key stands in a TOML text, so that a mistake can be pointed at."""

import re
from collections.abc import Sequence

from slotline.formats.document import Path
from slotline.formats.toml.parsing import STRING_OR_COMMENT
from slotline.formats.toml.scanner import Scanner


class LineFinder:
    """For a text that parses. Letter case is ignored."""

    def __init__(self, text: str) -> None:
        self._text = re.sub(STRING_OR_COMMENT, lambda found: "" if found[1] else found[0], text)
        # For each key, where the statements that set it or a key below it start and end.
        self._spans: dict[Path, list[tuple[int, int]]] = {}
        for one in Scanner(self._text).statements():
            path = tuple(map(str.lower, one.path))
            for length in range(1, len(path) + 1):
                self._spans.setdefault(path[:length], []).append((one.start, one.end))

    def line_of(self, key: Path, word: str | None = None) -> int | None:
        """The line of `key` or, in a value of several lines, of the `word` in it."""
        key = tuple(map(str.lower, key))
        known = next((key[:at] for at in range(len(key), 0, -1) if key[:at] in self._spans), None)
        if known is None:
            return None
        spans, words = self._spans[known], [*key[len(known) :], *([word] if word else [])]
        found = (at for span in spans if (at := self._after(words, *span)) is not None)
        return self._text.count("\n", 0, next(found, spans[0][0])) + 1

    def _after(self, words: Sequence[str], start: int, end: int) -> int | None:
        """Where the last of the words ends, if they all come in that order."""
        for word in words:
            pattern = re.compile(rf"(?<![\w/:-]){re.escape(word)}(?![\w/:-])", re.IGNORECASE)
            if not (found := pattern.search(self._text, start, end)):
                return None
            start = found.end()
        return start
