"""The effect of the shared options that change or hide a value. `config/keys` declares them."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.components.base import Segment


def apply_chosen(segment: Segment, chosen: dict[str, Any], ambiguous_width: int) -> bool:
    """Give the value the options that change or hide it, and say whether it is still shown.

    `chosen` has only the options that are set.
    """
    above, below, level = chosen.get("show_above"), chosen.get("show_below"), segment.level
    if above is not None and (level is None or level <= above):
        return False
    if below is not None and (level is None or level >= below):
        return False
    if most := chosen.get("max_width"):
        segment.text = cells.clip(segment.text, most, ambiguous_width)
        segment.short = cells.clip(segment.short or "", most, ambiguous_width)
    return True
