"""What the file of every kind of slot can do. Nothing here writes: an edit is a `Change`."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from slotline.backends.slots.files.write import Write, checked
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.slot import Slot
from slotline.formats.document import Document
from slotline.stash.record import Displaced
from slotline.system import disk


class Change(NamedTuple):
    writes: tuple[Write, ...]  # In the order that is safe to be cut short at any point.
    value: Any  # The slot's, afterwards.
    beside: Mapping[str, Displaced] = {}  # What it displaces outside the slot.
    remarks: tuple[str, ...] = ()  # What the person should be told of it.


class SlotFile(ABC):
    """`keys` are what a host wants in the slot, and `displaced` is what the stash has for it."""

    document: Document  # The harness's settings in the file.
    value: Any
    present: bool  # Whether there is a slot in the file at all.
    shows_command = True  # If not, the file is ours, and the command in `value` is a stand-in.

    def __init__(self, slot: Slot, data: bytes | None) -> None:
        self.slot = slot
        self.data = data

    @abstractmethod
    def displace(self) -> Displaced:
        """What a host would displace by taking the slot now."""

    @abstractmethod
    def write(self, keys: Mapping[str, Any]) -> Change:
        """Put `keys` in the slot."""

    def take(self, keys: Mapping[str, Any]) -> Change:
        """`write`, for a slot that is not yet the host's. It is refused unless it can be undone."""
        return self.write(keys)

    @abstractmethod
    def restore(self, displaced: Displaced) -> Change:
        """Give back the slot that a host holds, and keep the person's later changes."""

    def replace(self, displaced: Displaced) -> Change:
        """Put `displaced` in the slot, whoever holds it now."""
        return self.restore(displaced)

    def tidy(self, displaced: Displaced | None) -> tuple[Write, ...]:
        """Take out what slotline wrote beside a slot that it no longer holds."""
        return ()

    def drift(self, keys: Mapping[str, Any]) -> list[str]:
        """The names of what `write` would change."""
        return self.slot.kind.differences(keys, self.value)

    def earlier_beside(self, displaced: Displaced) -> dict[str, Any]:
        """What our command must carry of the file outside the slot, for an `off` with no stash."""
        return {}

    def findings(self) -> Iterator[Finding]:
        """What only this kind can have wrong, once the slot is held."""
        yield from ()

    @property
    def unchanged(self) -> Write:
        """A write that changes nothing, and fails if the file has changed since it was read."""
        return Write(self.slot.path, self.data, self.data)

    def _write(self, after: bytes | None, by_hand: str, removes: Mapping[str, str] = {}) -> Write:
        return checked(Write(self.slot.path, self.data, after, removes=removes), by_hand)


def contents(new: Document, displaced: Displaced | None) -> bytes | None:
    """The bytes of a file that has been given back. None if we made it, and nothing is left."""
    if new.text.strip() or not (displaced and displaced.get("created_file")):
        return new.encode()
    if disk.is_shared(os.path.realpath(new.file)):  # Its other name would keep our command.
        return b"" if new.file.endswith(".toml") else b"{}\n"
    return None
