"""Files that a slot's symlink once led to, and that may still hold a host's command.

A harness that saves its settings can replace the link with a plain file, and a person can point it
elsewhere. Either leaves the command behind in, say, their dotfiles.
"""

from __future__ import annotations

import os

from slotline import files
from slotline.backends.slots import splice
from slotline.backends.slots.plan import Write
from slotline.backends.slots.state import SlotState, holds
from slotline.errors import SlotlineError
from slotline.formats.settings import read_settings
from slotline.harnesses.base import Harness
from slotline.quickjson import dig
from slotline.stash.record import Chain


def clean(state: SlotState, host: str) -> list[Write]:
    """The writes that give each such file its own line back."""
    # A file that became a link only after it was taken is named by the record alone.
    chains = {state.record["target"]: state.record["chain"]} if state.record else {}
    chains |= {chain[0]["target"]: chain for chain in state.recorded if "target" in chain[0]}
    writes = (
        _restore(state.slot.harness, target, chain, host)
        for target, chain in chains.items()
        if target and target != os.path.realpath(state.slot.path)
    )
    return [write for write in writes if write]


def _restore(harness: Harness, target: str, chain: Chain, host: str) -> Write | None:
    try:
        document = read_settings(target)
        command = dig(document.value, (*harness.slot.key, "command"))
        if not isinstance(command, str) or files.why_read_only(target):
            return None
        if not any(link["host"] == host and holds(link, command) for link in chain):
            return None
        # Whatever was stacked there, that copy can only go back to the person's own line.
        return Write(
            target,
            document.encode(),
            splice.restore(document, harness.slot, chain[0]["displaced"]).encode(),
        )
    except SlotlineError:
        return None  # No harness reads that file now, so it must not stand in the way.
