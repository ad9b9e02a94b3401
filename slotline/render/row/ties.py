"""What depends on which other items are shown: separators, `only_with` and `tight`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.render.row.layout import Item, Sections


def settle(sides: list[Sections]) -> list[Sections]:
    """The sides, less the items whose reason to be there has gone, with their padding settled."""
    items = [item for side in sides for section in side for item in section if item.text]
    shown = {item.name for item in items if not item.is_tied}
    # A companion may itself be shown only with another.
    while more := {item.name for item in items if item.only_with in shown} - shown:
        shown |= more
    return [[_section(section, shown) for section in side] for side in sides]


def _section(section: list[Item], shown: set[str]) -> list[Item]:
    """Of the separators between two items one is kept: the first that is more than space."""
    kept: list[Item] = []
    between: list[Item] = []
    for item in section:
        if not item.text or (item.only_with and item.only_with not in shown):
            continue
        if item.separates:
            between.append(item)
            continue
        if kept and between:
            kept.append(next((one for one in between if one.text.strip()), between[-1]))
        item.pads_left = item.pads_right = True
        if kept and kept[-1].is_tight:
            kept[-1].pads_right = item.pads_left = False
        kept.append(item)
        between = []
    return kept
