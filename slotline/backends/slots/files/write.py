"""One change to one file, as its bytes before and after."""

from collections.abc import Mapping
from typing import NamedTuple

from slotline.system import files
from slotline.system.errors import SlotlineError
from slotline.text.diff import diff


class Write(NamedTuple):
    """None is no file."""

    path: str
    before: bytes | None
    after: bytes | None
    is_record: bool = False  # Whether it is a file of ours, and not the person's.
    optional: bool = False  # Whether the plan goes on if it cannot be written.
    # The person's keys that go with a table or entry of ours, and the text of each.
    removes: Mapping[str, str] = {}
    refusal: SlotlineError | None = None  # Why it can be shown, but not made.

    def diff(self) -> str:
        """Without the text of the keys that it removes, which may be a secret."""
        lines = diff(self.path, self.before, self.after).splitlines(keepends=True)
        pieces = {piece.strip() for text in self.removes.values() for piece in text.splitlines()}
        for piece in sorted(filter(None, pieces), key=len, reverse=True):
            lines = [one.replace(piece, "…") if one[0] == "-" else one for one in lines]
        return "".join(lines)


def checked(write: Write, by_hand: str) -> Write:
    """With its refusal, if the file is read-only. `by_hand` says how to make the change instead."""
    if write.after == write.before:
        return write
    return write._replace(
        refusal=files.why_read_only(write.path, f"Make it writable, or {by_hand}")
    )
