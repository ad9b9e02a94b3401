"""What a host wants a slot to hold: its command and its options."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from slotline.backends.slots.slot import Slot
from slotline.system.quickjson import dig

# Often enough that nothing looks stuck, and seldom enough that a slow original still finishes.
LIVE_REFRESH_S = 2


class SlotContents(NamedTuple):
    host: str
    command: str
    # By our names for them. "live" is for a bar that must tick, and "shows_others" for one that
    # must do so even under a bridge.
    options: Mapping[str, Any]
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
            if name == "refresh_interval" and self.adds_refresh(slot, original):
                value = LIVE_REFRESH_S
            if value is not None:
                keys[key] = (
                    min(value, harness.slot.most[name]) if name in harness.slot.most else value
                )
        return keys

    def adds_refresh(self, slot: Slot, original: Any) -> bool:
        """Whether the slot gets a refresh interval that the person has not asked for."""
        key = slot.kind.options.get("refresh_interval")
        if not (key and self.options.get("live")) or "refresh_interval" in self.options:
            return False
        inherited = _default(slot, "refresh_interval", dig(original, (key,)))
        ticks_itself = slot.kind.follows_activity and not self.options.get("shows_others")
        return inherited is None and not ticks_itself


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
