"""The items of a line, as a person names them: finding one, inserting one and moving one."""

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.edits import matching, rearrange
from slotline.config.edits.rearrange import Spot
from slotline.config.model import SIDES, Item, Line, component_name
from slotline.system.errors import ConfigError
from slotline.text.suggest import unknown


def line_to_edit(config: Config, typed: str) -> Line:
    """A built-in's name also stands for the copy that an earlier edit has put in its place."""
    line = config.line_meant(typed)
    if line.name == ORIGINAL or line.source == "connector":
        raise ConfigError(f'"{line.name}" is drawn by another program, so it has no components.')
    copy = config.line(rearrange.free_name(line.name, ()))
    is_replaced = line.source != "config" and line.name not in config.placed_anywhere()
    return copy if copy and is_replaced else line


def spots_of(config: Config, line: Line, name: str) -> list[Spot]:
    """Of the items that have that name or id, or that draw that component."""

    def is_meant(item: Item) -> bool:
        names = [component_name(item)]
        if component := config.component(item):
            names += component.name, component.use
        return name.casefold() in map(str.casefold, names)

    every = (spot for side in range(len(SIDES)) for spot in rearrange.spots(line, side))
    return [spot for spot in every if (item := rearrange.item_at(line, spot)) and is_meant(item)]


def find(config: Config, line: Line, typed: str) -> Spot:
    """`NAME@2` is the second of several."""
    name, _, number = typed.partition("@")
    found = spots_of(config, line, name)
    if not found:
        raise ConfigError(
            f"{line.name}: {unknown('item', name, {*map(component_name, line.items())})}"
        )
    numbered = {f"{name}@{count}": spot for count, spot in enumerate(found, 1)}
    if typed not in numbered and (number or len(found) > 1):
        raise ConfigError(
            f'{line.name}: "{typed}" is no one item; choose from {", ".join(numbered)}.'
        )
    return numbered.get(typed, found[0])


def insert(
    config: Config, line: Line, item: Item, beside: str | None, after: bool, side: str | None
) -> tuple[Line, Spot]:
    """Put `item` after or before the one `beside` or, with none, at that end of the side."""
    spot = _goal(config, line, beside, after, side)
    return matching.add_matching(config, line, spot, item, after)


def move(
    config: Config, line: Line, spot: Spot, beside: str | None, after: bool, side: str | None
) -> tuple[Line, Spot]:
    """As `insert`, for the item at `spot`. One that is written against it goes with it."""
    section, separator = line.sides[spot.side][spot.section], matching.separator_of(config, line)
    moving = [*section[spot.position : spot.position + 2]]
    if not matching.follows(config, moving[-1], moving[0]):
        del moving[1:]
    for offset in reversed(range(len(moving))):
        line, near = rearrange.remove(line, spot._replace(position=spot.position + offset))
    if separator:  # It gets one where it lands, so one that stood beside it goes.
        before = [one for one in rearrange.spots(line, spot.side) if one < spot][-1:]
        spare = (one for one in (near, *before) if rearrange.item_at(line, one) == separator)
        line = next((rearrange.remove(line, one)[0] for one in spare), line)
    goal = _goal(config, line, beside, after, side)
    line, spot = matching.place(line, goal, moving[0], after, separator)
    return (rearrange.add(line, spot, moving[1])[0] if moving[1:] else line), spot


def _goal(config: Config, line: Line, beside: str | None, after: bool, side: str | None) -> Spot:
    if beside is None:
        return rearrange.spots(line, SIDES.index(side or "left"))[-1 if after else 0]
    spot = find(config, line, beside)
    if side not in (None, SIDES[spot.side]):
        raise ConfigError(f'{line.name}: "{beside}" is at the {SIDES[spot.side]}, not the {side}.')
    return spot
