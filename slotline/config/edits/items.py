"""The items of a line, as a person names them: finding one, inserting one and moving one."""

from typing import NamedTuple

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.edits import matching, rearrange
from slotline.config.edits.rearrange import Edited, Spot
from slotline.config.model import SIDES, Item, Line, component_name
from slotline.system.errors import ConfigError
from slotline.text.suggest import unknown


class Place(NamedTuple):
    """After or before the item that is named `beside` or, with none, at that end of the side."""

    beside: str | None = None
    after: bool = True
    side: str | None = None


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


def insert(config: Config, line: Line, item: Item, place: Place) -> Edited:
    return matching.add_matching(config, line, _goal(config, line, place), item, place.after)


def move(config: Config, line: Line, spot: Spot, place: Place) -> Edited:
    """Move the item at `spot`. One that is written against it goes with it."""
    item, *following = line.sides[spot.side][spot.section][spot.position : spot.position + 2]
    following = [one for one in following if matching.follows(config, one, item)]
    leaving = [spot._replace(position=spot.position + at) for at in range(1 + len(following))]
    separator = matching.separator_of(config, line)
    if separator and item != separator:  # It gets one where it lands, so one beside it goes.
        beside = _neighbours(line, leaving)
        leaving += [one for one in beside if rearrange.item_at(line, one) == separator][:1]
    rest = line
    for one in sorted(leaving, reverse=True):
        rest = rearrange.remove(rest, one)[0]

    if place.beside is None:
        goal = _goal(config, rest, place)
    elif (goal := _goal(config, line, place)) in leaving:
        raise ConfigError(f'{line.name}: "{place.beside}" moves too. Name an item that stays.')
    else:  # It was named in the line as the person saw it.
        staying = [one for one in rearrange.spots(line, goal.side) if one not in leaving]
        goal = rearrange.spots(rest, goal.side)[staying.index(goal)]
    line, spot = matching.place(
        rest, goal, item, place.after, None if item == separator else separator
    )
    for follower in following:
        line = rearrange.add(line, spot, follower)[0]
    return line, spot


def _neighbours(line: Line, run: list[Spot]) -> list[Spot]:
    """The spot after a run of items and the one before it, as far as their side has them."""
    spots = rearrange.spots(line, run[0].side)
    return [one for one in spots if one > run[-1]][:1] + [one for one in spots if one < run[0]][-1:]


def _goal(config: Config, line: Line, place: Place) -> Spot:
    beside, after, side = place
    if beside is None:
        return rearrange.spots(line, SIDES.index(side or "left"))[-1 if after else 0]
    spot = find(config, line, beside)
    if side not in (None, SIDES[spot.side]):
        raise ConfigError(f'{line.name}: "{beside}" is at the {SIDES[spot.side]}, not the {side}.')
    return spot
