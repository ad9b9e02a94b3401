"""What a host wants a slot to hold: its command and its options."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from slotline.backends.slots import launcher, owners
from slotline.backends.slots.slot import Slot
from slotline.errors import SlotlineError
from slotline.harnesses.base import Harness
from slotline.stash.location import OUR_HOST

if TYPE_CHECKING:
    from slotline.lines.config import Config


class Wanted(NamedTuple):
    host: str
    command: str
    options: Mapping[str, Any]  # By our names for them.
    config: str | None = None  # The config that slotline's own command should draw.

    def keys_for(self, slot: Slot, original: Any) -> dict[str, Any]:
        """The keys to write. `original` is the value that the host displaced."""
        harness = slot.harness
        original = original if isinstance(original, dict) else {}
        keys: dict[str, Any] = {**harness.slot.required, "command": self.command}
        for name, key in harness.slot.options.items():
            value = self.options.get(name)
            if value is None:
                value = _default(slot, name, original.get(key))
            if value is not None:
                keys[key] = (
                    min(value, harness.slot.most[name]) if name in harness.slot.most else value
                )
        return keys


def _default(slot: Slot, option: str, inherited: Any) -> Any:
    if option == "respect_user_colors":
        return True
    if option == "max_lines":  # It is only a cap, and how many rows the original has can change.
        return slot.kind.most[option]
    if option == "padding":
        # Said outright where the original's padding, or a weaker scope's, would otherwise apply.
        merged = slot.kind.merges and slot.scope != "user"
        return 0 if merged or inherited is not None else None
    return inherited if isinstance(inherited, int | float) and math.isfinite(inherited) else None


def our_wanted(
    slot: Slot, config: Config, connector: str | None = None, current: str | None = None
) -> Wanted:
    """What slotline wants. `current` is our command in the slot now, which is kept if it works."""
    if connector and connector not in config.plugins.connectors:
        from slotline.text.suggest import unknown

        if connector != owners.our_argument(current, "--connector"):
            raise SlotlineError(unknown("connector", connector, config.plugins.connectors))
    same = owners.our_argument(current, "--connector") == connector
    if not (current and same and _works(slot, current)):
        current = _our_command(slot, connector)
    return Wanted(OUR_HOST, current, config.options(slot.harness.id, connector), config.path)


def renders_for(harness: Harness, command: str | None) -> bool:
    """Whether our command names this harness. One copied from another's settings does not."""
    return (owners.our_words(command) or [])[2:3] == [harness.id]


def _works(slot: Slot, command: str) -> bool:
    # The bare name in a shared file is for everyone's PATH, whatever is on ours.
    starts = slot.shared or not launcher.why_dead(command)
    return starts and renders_for(slot.harness, command)


def _our_command(slot: Slot, connector: str | None) -> str:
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
