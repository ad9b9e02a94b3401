"""Files that a slot's symlink once led to, and that may still hold a host's command.

A harness that saves its settings can replace the link with a plain file, and a person can point it
elsewhere. Either leaves the command behind in, say, their dotfiles.
"""

import os

from slotline.backends.slots.files import open_slot
from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans.plan import Note
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot
from slotline.stash.record import Chain, original_of
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


def clean(state: SlotState, host: str) -> tuple[list[Write], list[Note]]:
    """The writes that give each such file its original back, and a note of each."""
    # A file that became a link only after it was taken is named by the record alone.
    chains = {state.record.target: state.record.chains[-1]} if state.record else {}
    chains |= {chain[0].target: chain for chain in state.recorded if chain[0].target}
    planned = (
        _restore(state.slot._replace(path=target), chain, host)
        for target, chain in chains.items()
        if target and target != os.path.realpath(state.slot.path)
    )
    writes = [write for write in planned if write and not write.refusal]
    said = "Restored {} too, where the settings file used to link to."
    return writes, [Note(said.format(paths.tilde(write.path))) for write in writes]


def _restore(slot: Slot, chain: Chain, host: str) -> Write | None:
    try:
        file = open_slot(slot, files.read(slot.path))
        command = dig(file.value, ("command",))
        if not isinstance(command, str):
            return None
        if not any(link.host == host and link.has(command) for link in chain):
            return None
        # Whatever was stacked there, that copy can only go back to the original.
        writes = file.restore({**original_of(chain), "created_file": False}).writes
        return next(write for write in writes if write.path == slot.path)
    except SlotlineError:
        return None  # No harness reads that file now, so it must not stand in the way.
