"""Drift: a host is in its slot, with other keys than it declares."""

from __future__ import annotations

from typing import Any

from slotline.backends.slots.state import Holding
from slotline.backends.slots.wanted import Claim, differences
from slotline.stash.record import Link


def drift(holding: Holding, claim: Claim) -> list[str]:
    """The keys in which the slot departs from the claim of the host that is in it."""
    link = holding.link(claim.host)
    if link is None or link is not holding.chain[-1]:
        return []
    return differences(
        holding.slot.harness, claim.keys_for(holding.slot, inherited(link)), holding.value
    )


def inherited(link: Link) -> Any:
    """The value that a host's unset options are taken from."""
    # With the stash lost, the slot itself is the only witness of that.
    return link["written"] if link["displaced"].get("lost") else link["displaced"]["value"]
