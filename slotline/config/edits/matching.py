"""Making a new component look like the others in its row."""

from slotline.components.base import BUILT_IN
from slotline.config.config import Config
from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Edited, Spot
from slotline.config.model import Item, Line, component_name, with_options

_LOOK = ("color", "label_color", "background", "bold", "dim", "pad_left", "pad_right")


def add_matching(config: Config, line: Line, spot: Spot, item: Item) -> Edited:
    """Put `item` after `spot`, parted from its neighbour as the others in the row are."""
    neighbour = rearrange.item_at(line, spot)
    separators = [one for one in line.items() if _use(config, one) == "separator"]
    declared = BUILT_IN.get(component_name(item))
    if neighbour is None or component_name(item) == "separator":
        return rearrange.add(line, spot, item)
    item = with_options(item, _shared_look(config, line, neighbour))
    if declared and declared.follows == _use(config, neighbour):
        return rearrange.add(line, spot, item)
    if separators:
        return rearrange.add(*rearrange.add(line, spot, separators[0]), item)
    return rearrange.insert(line, spot, item)


def _use(config: Config, item: Item) -> str | None:
    component = config.component(item)
    return component.use if component else None


def _shared_look(config: Config, line: Line, neighbour: Item) -> dict[str, object]:
    """The options that every component of the row sets. One alone sets no pattern."""
    others = [one.chosen for one in config.components_of(line) if one.use != "separator"]
    beside = config.component(neighbour)
    look = {}
    for key in _LOOK if beside and len(others) > 1 else ():
        values = [one.get(key) for one in others]
        if beside and None not in values:  # Where colours take turns, it has not its neighbour's.
            look[key] = next((one for one in values if one != beside.chosen.get(key)), values[0])
    return look
