"""Asking the terminal for its background colour (OSC 11). Nothing waits for the answer.

Textual would take the answer for typed keys, of which `r` and `a` act at once, and it has no hook
for unknown sequences. So the answer is taken out before its parser sees it, however late it comes.
"""

import re
import time
from collections.abc import Callable, Iterable

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message

QUESTION = "\x1b]11;?\x1b\\"
_ANSWER = re.compile(r"\x1b\]11;([^\x07\x1b]*)(?:\x07|\x1b\\)")
_UNFINISHED = re.compile(r"\x1b\](?:1(?:1(?:;[\w:/#]{0,30}\x1b?)?)?)?\Z")
_RGB = re.compile(r"rgba?:([0-9a-f]{1,4})/([0-9a-f]{1,4})/([0-9a-f]{1,4})", re.IGNORECASE)
_FEED = XTermParser.feed


def listen(answered: Callable[[str], object]) -> None:
    """Have `answered` called with `#rrggbb`, in the thread that reads the keys."""
    held, escaped_at = "", -ESCAPE_DELAY

    def feed(self: XTermParser, data: str) -> Iterable[Message]:
        nonlocal held, escaped_at
        if not data:  # The end of the input.
            return _FEED(self, data)
        # The last read may have ended in the answer's escape, which had to pass for the key.
        if data[0] == "]" and not held and time.monotonic() - escaped_at < ESCAPE_DELAY:
            held = "\x1b"
        for answer in _ANSWER.findall(data := held + data):
            if colour := _RGB.match(answer):
                parts = (int(part, 16) * 255 // (16 ** len(part) - 1) for part in colour.groups())
                answered("#" + bytes(parts).hex())
        keys = _ANSWER.sub("", data)
        held = found[0] if (found := _UNFINISHED.search(keys)) else ""
        if (keys := keys.removesuffix(held)).endswith("\x1b"):
            escaped_at = time.monotonic()
        return _FEED(self, keys) if keys else ()

    XTermParser.feed = feed  # type: ignore[method-assign]
