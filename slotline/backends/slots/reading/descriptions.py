"""The words for what a slot or its stash holds, and for what can be done about it."""

from slotline.backends.slots.commands import owners
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot
from slotline.harnesses.base import Harness
from slotline.stash.record import Displaced


def describe(harness: Harness, displaced: Displaced, owner: str | None = None) -> str:
    """A slot's value in a few words."""
    value = displaced["value"]
    owner = owner or owners.owner(value)
    if displaced.get("lost"):
        return "no stash"
    if displaced.get("removed"):
        return f"the removed {', '.join(displaced['keys'])}"
    if displaced["text"] is None:
        return harness.slot.when_absent or "no status line"
    if occupant := harness.slot.occupant(value):
        return occupant[1]
    if value is None:
        return "a switched-off status line (null)"
    if owners.is_switched_off(value):
        return f"a switched-off status line ({value['type']})"
    if owner == "preset":
        return "a preset of built-in items"
    if owner != "none":
        return f"{owner} ({_short(value['command'])})"
    if isinstance(value, dict):
        blank = not any(
            value[key] for key in value if key not in ("type", *harness.slot.persons_keys)
        )
    else:
        blank = isinstance(value, bool) or not value
    return "a blank status line" if blank else f"the value {_short(displaced['text'])}"


def holder(state: SlotState) -> str:
    """Who has the slot, for a sentence."""
    occupant = state.slot.kind.occupant(state.value)
    return occupant[1] if occupant else state.owner


def on_again(slot: Slot) -> str:
    """What `on` does about whoever has taken the slot."""
    return "composes with it" if slot.kind.takes_commands else "takes the slot again"


def choices(slot: Slot) -> str:
    """What can be done with a stash that is waiting."""
    return f"`{slot.command_line('stash restore')}` puts it back, and `stash discard` drops it."


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else text[:59] + "…"
