"""Drift: a host is in its slot, with other keys than it declares."""

from __future__ import annotations

from typing import Any

from slotline.backends.slots.state import SlotState
from slotline.backends.slots.wanted import Wanted
from slotline.stash.record import Link


def drift(state: SlotState, wanted: Wanted) -> list[str]:
    """The keys in which the slot departs from the claim of the host that is in it."""
    link = state.link(wanted.host)
    if link is None or link is not state.chain[-1]:
        return []
    return state.slot.kind.differences(wanted.keys_for(state.slot, inherited(link)), state.value)


def inherited(link: Link) -> Any:
    """The value that a host's unset options are taken from."""
    # With the stash lost, the slot itself is the only witness of that.
    return link["written"] if link["displaced"].get("lost") else link["displaced"]["value"]
