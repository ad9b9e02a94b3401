"""slotline's own command, and what else it wants in a slot."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from slotline.backends.slots.commands import launcher
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot
from slotline.stash import carried
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_argument, our_words
from slotline.system import shell_words, shells
from slotline.system.errors import SlotlineError
from slotline.text.suggest import unknown

if TYPE_CHECKING:
    from slotline.config.config import Config


def our_contents(state: SlotState, config: Config, connector: str | None = None) -> SlotContents:
    """If our command is in the slot and works, it is kept, and only what it carries is renewed."""
    slot, link = state.slot, state.link()
    current = carried.with_earlier(carried.split(state.command_of() or "")[0], {})
    same = our_argument(current, "--connector") == connector
    if connector and not same and connector not in config.plugins.connectors:
        raise SlotlineError(unknown("connector", connector, config.plugins.connectors))
    command = current if current and same and _works(state, current) else _new(slot, connector)
    command = carried.attach(slot.harness, command, state.persons_command)
    wanted = SlotContents(
        OUR_HOST, command, config.options(slot.harness.id, connector), config.path
    )
    persons = state.persons_slot
    earlier = state.file.earlier_beside(persons)
    if persons["text"] is not None:
        keys = wanted.keys_for(slot, link.inherited if link else state.to_displace)
        earlier |= carried.not_implied(slot.harness, slot.scope, keys, persons["value"])
    return wanted._replace(command=carried.with_earlier(command, earlier))


def _works(state: SlotState, command: str) -> bool:
    slot, words = state.slot, shell_words.words(command) or []
    if our_argument(command, "render") != slot.harness.id:
        return False
    if slot.shared:  # Its bare name is for everyone's PATH, whatever is on ours.
        return True
    if launcher.why_dead(command) or shells.spoils(command, slot.harness.shell()):
        return False
    if words != our_words(command) or launcher.is_this_one(words[0]):
        return True  # A runner such as `uvx` is not tried, since it could use the network.
    # Another install may have lost its packages. A program that a project names is never run.
    link = state.link()
    trusted = slot.scope == "user" or bool(
        link and link.command == state.command_of() and not link.found
    )
    is_fixed = os.path.isabs(launcher.resolve(words[0]))
    return trusted and is_fixed and not launcher.why_ours_fails(slot.harness, command)


def _new(slot: Slot, connector: str | None) -> str:
    harness, path = slot.harness, launcher.find()
    word = launcher.NAME if slot.shared else launcher.program_word(harness, path)
    if not slot.shared:
        launcher.prove(harness, word)
    command = f"{word} render {harness.id}"
    if slot.scope != "user":
        command += f" --scope {slot.scope}"
    if slot.path != harness.usual_file():
        command += f" --slot {slot.id}"
    return command + (f" --connector {connector}" if connector else "")
