"""The options that components share, for the config, the editor, the schema and the docs.

`base.apply_options` gives the basic ones their effect. Of the others, `apply_chosen` has those that
change the value, and `render/dressed` those that paint it.
"""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from slotline.components.base import Segment


class Option:
    """One shared option.

    Args:
        type: What its value is. A colour may also be a whole number.
        default: None where it is unset until someone sets it.
        kind: What its text stands for, where an editor can offer a list.
        most: The largest number that it may be. The smallest is 0.
        taken_by: "all"; "levels" for the components that have a level; or "declared" for those
            that declare it themselves.
    """

    def __init__(
        self,
        type: type,
        default: Any,
        description: str,
        *,
        kind: Literal["", "colour", "icon"] = "",
        most: int | None = None,
        taken_by: Literal["all", "levels", "declared"] = "all",
    ) -> None:
        self.type = type
        self.default = default
        self.description = description
        self.kind = kind
        self.most = most
        self.taken_by = taken_by


SHARED_OPTIONS = {
    "label": Option(str, "", "Goes before the value, while there is room"),
    "priority": Option(int, 50, "From 0 to 100: in a narrow pane the lowest goes first"),
    "icon": Option(str, None, 'Goes first, in place of the icon set\'s; "" for none', kind="icon"),
    "prefix": Option(str, "", "Written against the start of the value"),
    "suffix": Option(str, "", "Written against the end of the value"),
    "color": Option(str, None, "The colour of its text", kind="colour"),
    "label_color": Option(
        str, None, "The colour of its icon, label, prefix and suffix", kind="colour"
    ),
    "background": Option(str, None, "The colour behind its text", kind="colour"),
    "bold": Option(bool, False, "Bold text"),
    "dim": Option(bool, False, "Faint text"),
    "max_width": Option(int, 0, "The most cells that the value may fill; 0 for any number"),
    "join": Option(bool, False, "No divider or gap before it"),
    "pad_left": Option(int, 0, "Spaces before all of it, on its background", most=20),
    "pad_right": Option(int, 0, "Spaces after all of it, on its background", most=20),
    "tight": Option(bool, False, "No padding between it and the component after it"),
    "only_with": Option(str, "", "Shown only while this other component of the line is"),
    "show_above": Option(float, None, "Shown only above this level", taken_by="levels"),
    "show_below": Option(float, None, "Shown only below this level", taken_by="levels"),
    "alarms": Option(bool, True, "Whether warn and critical apply", taken_by="levels"),
    "warn": Option(float, None, "The level for the warning colour", taken_by="declared"),
    "critical": Option(float, None, "The level for the critical colour", taken_by="declared"),
    "decimals": Option(int, None, "Digits after the point", most=6, taken_by="declared"),
}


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
