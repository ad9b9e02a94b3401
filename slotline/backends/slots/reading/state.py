"""A slot as it is on disk: its settings file, its stash record, and who holds it."""

from __future__ import annotations

import os
from typing import Any

from slotline.backends.slots.commands import owners
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.files import open_slot
from slotline.backends.slots.slot import Slot
from slotline.stash import carried, location, recovery
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_argument, our_words
from slotline.stash.record import (
    Chain,
    Displaced,
    Link,
    Record,
    encode_record,
    every_record,
    read_record,
)
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


class SlotState:
    """Raises SlotlineError if the settings or the record cannot be understood.

    Attributes:
        chain: The hosts that hold the slot, oldest first. Empty if none does.
        stranded: Chains whose slot someone else has taken since.
        recorded: Every chain in the record, oldest first.
    """

    def __init__(
        self, slot: Slot, wanted: SlotContents | None = None, planned: bytes | None = None
    ) -> None:
        """`planned` stands in for the file's bytes, to see what a dry run would lead to."""
        self.slot = slot
        self.data = planned or files.read(slot.path)
        self.file = open_slot(slot, self.data)
        self.value: Any = self.file.value
        command = dig(self.value, ("command",))
        self.command: str | None = command if isinstance(command, str) and command.strip() else None

        self.record_file = self._find_record()
        self.record_data, self.record = read_record(self.record_file)
        self.recorded = [*self.record["shelved"], self.record["chain"]] if self.record else []
        live = self._live_chain()
        # Links above the one in the slot never took effect, or have been taken out by hand.
        self.chain: Chain = live[: self._depth(live)]
        self.stranded: list[Chain] = [
            chain
            for chain in self.recorded
            if chain is not live and not self._is_back(chain[0]["displaced"])
        ]
        if not self.chain and self.command:
            if our_words(self.command):
                self.chain = [self._found_link(OUR_HOST, self.value)]
            elif wanted and wanted.command == self.command:
                self.chain = [self._found_link(wanted.host, self.value)]
        elif self.chain and not self.link():
            # An older copy of this library takes our command for the person's, if it has no record.
            under = self.chain[0]["displaced"]["value"]
            if isinstance(under, dict) and owners.owner(under) == OUR_HOST:
                self.chain = [self._found_link(OUR_HOST, under), *self.chain]

    @property
    def owner(self) -> str:
        if self.chain:
            return self.chain[-1]["host"]
        occupant = self.slot.kind.occupant(self.value)
        return occupant[0] if occupant else owners.owner(self.value)

    @property
    def target(self) -> str | None:
        """Where the settings file leads, if it is a symlink."""
        return os.path.realpath(self.slot.path) if os.path.islink(self.slot.path) else None

    @property
    def original(self) -> Displaced | None:
        """The person's own line in the stash, whether or not the slot is still held."""
        chain = self.chain or (self.stranded[-1] if self.stranded else None)
        return chain[0]["displaced"] if chain else None

    @property
    def last_displaced(self) -> Displaced | None:
        """That of the newest chain on record, whatever has become of the slot since."""
        return self.recorded[-1][0]["displaced"] if self.recorded else None

    @property
    def kept_stashes(self) -> list[Chain]:
        """The stranded chains whose original was a value, and not an empty slot."""
        return [chain for chain in self.stranded if chain[0]["displaced"]["text"] is not None]

    @property
    def wiped(self) -> Chain | None:
        """The stash whose slot has been emptied since, as a settings switcher does."""
        absent = not self.file.present
        bare = isinstance(self.value, dict) and self.value.keys() <= set(self.slot.kind.kept)
        chain = self.stranded[-1] if (absent or bare) and self.stranded else None
        if not chain or chain[0].get("set_aside") or chain[0].get("target") != self.target:
            return None
        return chain if self._command_in(chain[0]["displaced"]) else None

    @property
    def persons_slot(self) -> Displaced:
        """What the person had in this slot, from under every host."""
        chain = self.chain or self.wiped
        return chain[0]["displaced"] if chain else self.as_displaced()

    @property
    def persons_command(self) -> str | None:
        return self._command_in(self.persons_slot)

    @property
    def to_displace(self) -> Any:
        """The value that a host would displace by taking the slot now."""
        return self.wiped[0]["displaced"]["value"] if self.wiped else self.value

    def as_displaced(self) -> Displaced:
        """The slot's value, as a host that took it now would find it, without its text."""
        return {"text": "" if self.file.present else None, "value": self.value, "keys": {}}

    def link(self, host: str = OUR_HOST) -> Link | None:
        return next((link for link in self.chain if link["host"] == host), None)

    def command_of(self, host: str = OUR_HOST) -> str | None:
        """The host's command, whether it is in the slot or under another host's."""
        link = self.link(host)
        return link and (self.command if link is self.chain[-1] else link["command"])

    def drift(self, wanted: SlotContents) -> list[str]:
        """The keys in which the slot differs from what the host in it wants."""
        link = self.link(wanted.host)
        if link is None or link is not self.chain[-1]:
            return []
        return self.file.drift(wanted.keys_for(self.slot, inherited(link)))

    def record_with(
        self, chain: Chain, stranded: list[Chain], config: str | None = None
    ) -> bytes | None:
        """The record's next contents, or None if there is nothing left to keep."""
        chains = [*stranded, *([chain] if chain else [])]
        if not chains:
            return None
        slot, old = self.slot, self.record
        record: Record = {
            **(old or {}),  # type: ignore[typeddict-item]
            "version": location.VERSION,
            "harness": slot.harness.id,
            "scope": slot.scope,
            "path": old["path"] if old and os.path.lexists(old["path"]) else slot.path,
            "project": slot.project,
            "target": self.target or (old["target"] if old else None),
            "home": paths.home(),
            "chain": chains[-1],
            "shelved": chains[:-1],
        }
        if config:
            record["config"] = config
        return encode_record(record)

    def _command_in(self, displaced: Displaced) -> str | None:
        kind, value = self.slot.kind, displaced["value"]
        if kind.merges and self.slot.scope != "user" and isinstance(value, dict):
            value = {**kind.required, **value}  # A weaker scope may supply the type.
        return kind.command_in(value)

    def _live_chain(self) -> Chain:
        """The newest chain that the slot's command is in, if there is one."""
        held = [chain for chain in reversed(self.recorded) if self._depth(chain)]
        # A link that is switched between files has a chain for each, and only one is of this file.
        real = os.path.realpath(self.slot.path)
        own = [chain for chain in held if chain[0].get("target") == real]
        return next(iter(own or held), [])

    def _depth(self, chain: Chain) -> int:
        held = (depth for depth, link in enumerate(chain, 1) if holds(link, self.command))
        depth = max(held, default=0)
        # What our command carries has come with the file, so it is newer than a stash that differs.
        if depth and chain[depth - 1]["host"] == OUR_HOST:
            before = chain[0]["displaced"]["value"]
            return (
                0 if carried.contradicts(self.slot.harness, self.command or "", before) else depth
            )
        return depth

    def _is_back(self, displaced: Displaced) -> bool:
        """Whether the slot holds `displaced` again, as after a write that was cut short."""
        if not (isinstance(self.value, dict) or isinstance(displaced["value"], dict)):
            present = self.file.present
            return self.value == displaced["value"] and present == (displaced["text"] is not None)
        kept = self.slot.kind.kept if self.command else ()
        return bool(_but(self.value, kept) == _but(displaced["value"], kept))

    def _find_record(self) -> str:
        """This slot's record file, which may have been named for another path to the same file."""
        harness_id = self.slot.harness.id
        own = location.path(harness_id, self.slot.id)
        if os.path.lexists(own) or not self.command:
            return own
        named = location.path(harness_id, our_argument(self.command, "--slot") or "")
        real = os.path.realpath(self.slot.path)
        for file, record in every_record()[0].items():
            gone = not os.path.lexists(record["path"])
            moved = file == named and gone and record["scope"] == self.slot.scope
            # Anyone can write an id into a shared file, but not the line that our command carries.
            if self.slot.shared and all(one["command"] != self.command for one in record["chain"]):
                moved = False
            if record["harness"] == harness_id and (
                moved or os.path.realpath(record["path"]) == real
            ):
                return file
        return own

    def _found_link(self, host: str, value: dict[str, Any]) -> Link:
        """A link for a host that is in the slot's `value` but has no record."""
        slot, lost = self.slot, Displaced(text=None, value=None, keys={})
        if not slot.kind.is_file:  # A file of ours can have displaced nothing.
            lost["lost"] = True
        elif os.path.basename(folder := os.path.dirname(slot.path)) == OUR_HOST:
            lost["created_folders"] = [folder]
        known = (
            recovery.recover(slot.harness, slot.scope, slot.path, value)
            if host == OUR_HOST
            else recovery.recover_for_host(host, slot.path, value["command"])
        )
        return Link(
            host=host, command=value["command"], written=value, displaced=known or lost, found=True
        )


def holds(link: Link, command: str | None) -> bool:
    """Whether `command` is the link's: the same text or, for slotline, the same shape."""
    if link["host"] == OUR_HOST:
        return bool(our_words(command))
    return command is not None and command in (link["command"], link.get("former_command"))


def inherited(link: Link) -> Any:
    """The value that a host's unset options are taken from."""
    # With the stash lost, only the slot itself can tell.
    return link["written"] if link["displaced"].get("lost") else link["displaced"]["value"]


def read_state(slot: Slot) -> SlotState | SlotlineError:
    try:
        return SlotState(slot)
    except SlotlineError as error:
        return error


def _but(value: Any, keys: tuple[str, ...]) -> Any:
    return {k: v for k, v in value.items() if k not in keys} if isinstance(value, dict) else value
