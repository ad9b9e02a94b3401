"""A slot as it is on disk: its settings file, its stash record, and who holds it."""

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
    every_record,
    link_of,
    original_of,
    read_record,
)
from slotline.system import files
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


class SlotState:
    """Raises SlotlineError if the settings or the record cannot be understood.

    Attributes:
        chain: The hosts that hold the slot, oldest first. Empty if none does.
        waiting: Chains whose slot someone else has taken since.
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
        self.recorded = self.record.chains if self.record else []
        live = self._live_chain()
        # Links above the one in the slot never took effect, or have been taken out by hand.
        self.chain: Chain = live[: self._depth(live)]
        self.waiting: list[Chain] = [
            chain
            for chain in self.recorded
            if chain is not live and not self._is_back(original_of(chain))
        ]
        if not self.chain and self.command:
            if our_words(self.command):
                self.chain = [self._found_link(OUR_HOST, self.value)]
            elif wanted and wanted.command == self.command:
                self.chain = [self._found_link(wanted.host, self.value)]
        elif self.chain and not self.link():
            # A host may have stashed our command as the person's own, for want of a record of us.
            under = original_of(self.chain)["value"]
            if owners.owner(under) == OUR_HOST:
                self.chain = [self._found_link(OUR_HOST, under), *self.chain]

    @property
    def owner(self) -> str:
        if self.chain:
            return self.chain[-1].host
        occupant = self.slot.kind.occupant(self.value)
        return occupant[0] if occupant else owners.owner(self.value)

    @property
    def target(self) -> str | None:
        """Where the settings file leads, if it is a symlink."""
        return os.path.realpath(self.slot.path) if os.path.islink(self.slot.path) else None

    @property
    def original(self) -> Displaced | None:
        """The person's own value in the stash, whether or not the slot is still held."""
        chain = self.chain or (self.waiting[-1] if self.waiting else None)
        return original_of(chain) if chain else None

    @property
    def last_displaced(self) -> Displaced | None:
        """The original in the record's newest chain, even if another tool has the slot now."""
        return original_of(self.recorded[-1]) if self.recorded else None

    @property
    def waiting_with_original(self) -> list[Chain]:
        """The waiting chains whose original was a value, and not an empty slot."""
        return [chain for chain in self.waiting if original_of(chain)["text"] is not None]

    @property
    def waiting_original(self) -> Displaced | None:
        """The one that `stash restore` would put back."""
        return original_of(chains[-1]) if (chains := self.waiting_with_original) else None

    @property
    def is_bare(self) -> bool:
        """Whether the slot is a table with nothing in it but the person's own keys."""
        return bool(_without(self.value, self.slot.kind.persons_keys) == {})

    @property
    def emptied(self) -> Chain | None:
        """The waiting chain whose slot has been emptied since, as a settings switcher does."""
        if not self.waiting or (self.file.present and not self.is_bare):
            return None
        first = self.waiting[-1][0]
        had_command = self.slot.kind.command_in(first.displaced["value"], self.slot.scope)
        usable = had_command and not first.set_aside and first.target == self.target
        return self.waiting[-1] if usable else None

    @property
    def persons_slot(self) -> Displaced:
        """What the person had in this slot, from under every host."""
        chain = self.chain or self.emptied
        return original_of(chain) if chain else self.as_displaced()

    @property
    def persons_command(self) -> str | None:
        return self.slot.kind.command_in(self.persons_slot["value"], self.slot.scope)

    @property
    def to_displace(self) -> Any:
        """The value that a host would displace by taking the slot now."""
        return original_of(self.emptied)["value"] if self.emptied else self.value

    def as_displaced(self) -> Displaced:
        """The slot's value, as a host that took it now would find it, without its text."""
        return {"text": "" if self.file.present else None, "value": self.value, "keys": {}}

    def link(self, host: str = OUR_HOST) -> Link | None:
        return link_of(self.chain, host)

    def command_of(self, host: str = OUR_HOST) -> str | None:
        """The host's command, whether it is in the slot or under another host's."""
        link = self.link(host)
        return link and (self.command if link is self.chain[-1] else link.command)

    def drift(self, wanted: SlotContents) -> list[str]:
        """The keys in which the slot differs from what the host in it wants."""
        link = self.link(wanted.host)
        if link is None or link is not self.chain[-1]:
            return []
        return self.file.drift(wanted.keys_for(self.slot, link.inherited))

    def _live_chain(self) -> Chain:
        """The newest chain that the slot's command is in, if there is one."""
        held = [chain for chain in reversed(self.recorded) if self._depth(chain)]
        # A symlink that is switched between files has a chain for each. Only one is this file's.
        real = os.path.realpath(self.slot.path)
        own = [chain for chain in held if chain[0].target == real]
        return next(iter(own or held), [])

    def _depth(self, chain: Chain) -> int:
        """How many of the chain's hosts hold the slot, going by the command that is in it."""
        depth = max((at for at, link in enumerate(chain, 1) if link.has(self.command)), default=0)
        if not depth or chain[depth - 1].host != OUR_HOST:
            return depth
        # What our command carries has come with the file, so it is newer than a stash that differs.
        before = original_of(chain)["value"]
        return 0 if carried.contradicts(self.slot.harness, self.command or "", before) else depth

    def _is_back(self, displaced: Displaced) -> bool:
        """Whether the slot holds `displaced` again, as after a write that was cut short."""
        if not (isinstance(self.value, dict) or isinstance(displaced["value"], dict)):
            present = self.file.present
            return self.value == displaced["value"] and present == (displaced["text"] is not None)
        ignored = self.slot.kind.persons_keys if self.command else ()
        return bool(_without(self.value, ignored) == _without(displaced["value"], ignored))

    def _find_record(self) -> str:
        """This slot's record file, which may have been named for another path to the same file."""
        harness_id = self.slot.harness.id
        own = location.path(harness_id, self.slot.id)
        if os.path.lexists(own) or not self.command:
            return own
        named = location.path(harness_id, our_argument(self.command, "--slot") or "")
        real = os.path.realpath(self.slot.path)
        for file, record in every_record()[0].items():
            gone = not os.path.lexists(record.path)
            moved = file == named and gone and record.scope == self.slot.scope
            # Anyone can write an id into a shared file, but not the original that we carry.
            if self.slot.shared and all(one.command != self.command for one in record.chains[-1]):
                moved = False
            if record.harness == harness_id and (moved or os.path.realpath(record.path) == real):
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
        return Link(host, value["command"], value, known or lost, found=True)


def read_state(slot: Slot) -> SlotState | SlotlineError:
    try:
        return SlotState(slot)
    except SlotlineError as error:
        return error


def _without(value: Any, keys: tuple[str, ...]) -> Any:
    return {k: v for k, v in value.items() if k not in keys} if isinstance(value, dict) else value
