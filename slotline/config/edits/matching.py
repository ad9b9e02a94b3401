"""Making a new component look like the others in its row."""

from slotline.components.base import BUILT_IN
from slotline.config.config import Config
from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Edited, Spot
from slotline.config.model import Item, Line, component_name, with_options

_LOOK = ("color", "label_color", "background", "bold", "dim", "pad_left", "pad_right")


def add_matching(config: Config, line: Line, spot: Spot, item: Item, after: bool = True) -> Edited:
    """Put `item` beside `spot`, parted from its neighbour as the others in the row are."""
    neighbour = rearrange.item_at(line, spot)
    if neighbour is None or component_name(item) == "separator":
        return rearrange.add(line, spot, item, after)
    own = item if isinstance(item, dict) else {}
    look = _shared_look(config, line, neighbour)
    item = with_options(item, {key: value for key, value in look.items() if key not in own})
    if after and follows(config, item, neighbour):
        return rearrange.add(line, spot, item)
    return place(line, spot, item, after, separator_of(config, line))


def place(line: Line, spot: Spot, item: Item, after: bool, separator: Item | None) -> Edited:
    if separator and rearrange.item_at(line, spot):
        return rearrange.add(*rearrange.add(line, spot, separator, after), item, after)
    return rearrange.insert(line, spot, item, after)


def separator_of(config: Config, line: Line) -> Item | None:
    return next((one for one in line.items() if _use(config, one) == "separator"), None)


def follows(config: Config, item: Item, leader: Item) -> bool:
    """Whether it is written against `leader`, as the mark of a dirty tree is against the branch."""
    declared = BUILT_IN.get(_use(config, item) or "")
    return declared is not None and declared.follows == _use(config, leader)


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
