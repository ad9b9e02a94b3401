"""Our entry in the lists from which a harness loads its plugins."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

from slotline.backends.slots.files import key_edits
from slotline.backends.slots.files.slot_file import contents
from slotline.backends.slots.files.write import Write, checked
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.slot import Slot
from slotline.formats.jsonc import JsonDocument
from slotline.formats.settings import parse_settings
from slotline.harnesses.bridge_kinds import PluginFileSlot, PluginList
from slotline.stash.record import Displaced
from slotline.system import files, paths
from slotline.system.errors import SlotlineError


class _Listing:
    """One file's list. Raises SlotlineError if the file does not parse."""

    def __init__(self, slot: Slot, name: str, key: str) -> None:
        self.slot, self.name, self.key = slot, name, (key,)
        self.path = os.path.join(slot.folder, name)
        self.data = files.read(self.path)
        self.document = cast(JsonDocument, parse_settings(self.data, self.path))
        self.entries: Any = self.document.value.get(key, [])

    @property
    def ours(self) -> list[int]:
        """The places of the entries that lead to our file."""
        entries = self.entries if isinstance(self.entries, list) else []
        return [index for index, entry in enumerate(entries) if self._leads_to_us(entry)]

    def _leads_to_us(self, entry: Any) -> bool:
        """An entry is a path or a file URL, alone or first in a pair with its options."""
        name = entry[0] if isinstance(entry, list) and entry else entry
        if not isinstance(name, str):
            return False
        if name.startswith("file://"):
            from urllib.request import url2pathname

            name = url2pathname(name.removeprefix("file://"))
        target = os.path.join(self.slot.folder, name)
        return os.path.normcase(os.path.normpath(target)) == os.path.normcase(self.slot.path)

    def with_ours(self) -> tuple[Write, Displaced]:
        entry, key = f"./{self.slot.harness.settings_name}", self.key
        if not isinstance(self.entries, list):
            message = f'{paths.tilde(self.path)}: "{key[0]}" is not a list.'
            raise SlotlineError(message, "Mend the file and try again.")
        displaced = key_edits.displace(self.document, key)
        if self.data is None:
            displaced["created_file"] = True
            if os.path.islink(self.path):
                displaced["was_link"] = True
        listed = self.document.has(key)
        new = self.document.append(key, entry) if listed else self.document.put(key, [entry])
        self.document.prove(new, key, new.value[key[0]] == [*self.entries, entry])
        if self._without(new, [len(self.entries)], displaced).text != self.document.text:
            raise self.document.unsafe(key)
        by_hand = f'add "{entry}" to its "{key[0]}" by hand.'
        return checked(Write(self.path, self.data, new.encode()), by_hand), displaced

    def without_ours(self, displaced: Displaced | None) -> Write:
        after = contents(self._without(self.document, self.ours, displaced), displaced)
        by_hand = f'take slotline out of its "{self.key[0]}" by hand.'
        ours = (self.entries[index] for index in self.ours)
        has_options = any(isinstance(one, list) and any(one[1:]) for one in ours)
        removes = {self.key[0]: self.document.source(self.key) or ""} if has_options else {}
        return checked(Write(self.path, self.data, after, removes=removes), by_hand)

    def _without(
        self, old: JsonDocument, places: list[int], displaced: Displaced | None
    ) -> JsonDocument:
        new, key = old, self.key
        for index in reversed(places):
            new = new.remove_item(key, index)
        rest = [entry for index, entry in enumerate(old.value[key[0]]) if index not in places]
        old.prove(new, key, new.value[key[0]] == rest)
        # An emptied list goes back to what it was: no list, or an empty one as it was written.
        before = displaced and displaced["text"]
        if rest or new.comments(new.source(key) or "") != new.comments(before or ""):
            return new
        if not (displaced and before):
            return key_edits.remove(new, key, displaced)
        return new.put_source(key, before if displaced["value"] == [] else "[]")


def add(slot: Slot) -> tuple[list[Write], dict[str, Displaced]]:
    """The writes that put our entry where it is needed, and what they displace, by file."""
    writes, beside = [], {}
    for wanted in (one for one in _lists(slot) if one.needed):
        found = [_Listing(slot, name, wanted.key) for name in wanted.files]
        if not any(one.ours for one in found):
            listing = max(found, key=lambda one: (one.document.has(one.key), one.data is not None))
            write, beside[listing.name] = listing.with_ours()
            writes.append(write)
    return writes, beside


def remove(slot: Slot, beside: Mapping[str, Displaced]) -> tuple[Write, ...]:
    """A write for every list, changed or not, so that what a killed writer left there goes too."""
    writes = []
    for one in _lists(slot):
        for name in one.files:
            data = files.read(path := os.path.join(slot.folder, name))
            # A file that does not name us is not parsed, so that a broken one is not in the way.
            listing = _Listing(slot, name, one.key) if b"slotline" in (data or b"") else None
            if listing and listing.ours:
                writes.append(listing.without_ours(beside.get(name)))
            else:
                writes.append(Write(path, data, data))
    return tuple(writes)


def is_missing(slot: Slot) -> bool:
    with suppress(SlotlineError):  # `findings` reports it.
        return any(
            not any(_Listing(slot, name, one.key).ours for name in one.files)
            for one in _lists(slot)
            if one.needed
        )
    return False


def findings(slot: Slot) -> Iterator[Finding]:
    for one in _lists(slot):
        for name in one.files:
            try:
                yield from _switched_off(slot, name)
            except SlotlineError as error:
                yield Finding("rejected", error.message, error.remedy)
    for name in cast(PluginFileSlot, slot.kind).switches:
        with suppress(SlotlineError):  # A file that does not parse switches nothing off.
            yield from _switched_off(slot, name)


def _switched_off(slot: Slot, name: str) -> Iterator[Finding]:
    path = os.path.join(slot.folder, name)
    for switch in slot.harness.blockers(parse_settings(files.read(path), path).value, slot.scope):
        mine = "That setting is yours: change it there or in the harness."
        yield Finding("switched_off", f"{switch} in {paths.tilde(path)} hides the bar.", mine)


def _lists(slot: Slot) -> tuple[PluginList, ...]:
    return cast(PluginFileSlot, slot.kind).lists
