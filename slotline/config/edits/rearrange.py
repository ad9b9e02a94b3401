"""Rearranging a line's components. Each edit returns the new line, and the moved one's spot."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from slotline.config.model import SIDES, Item, Line, with_options

_Sides = list[list[list[Item]]]


class Spot(NamedTuple):
    """Where a component stands in a line. An empty side has the one spot (side, 0, 0)."""

    side: int
    section: int = 0
    position: int = 0


Edited = tuple[Line, Spot]


def spots(line: Line, side: int) -> list[Spot]:
    sections = enumerate(line.sides[side])
    found = [Spot(side, index, at) for index, one in sections for at in range(len(one))]
    return found or [Spot(side)]


def item_at(line: Line, spot: Spot) -> Item | None:
    sections = line.sides[spot.side]
    return sections[spot.section][spot.position] if sections else None


def add(line: Line, spot: Spot, item: Item, after: bool = True) -> Edited:
    """Put a component beside `spot`, in the same section."""
    sides = _as_lists(line)
    if not sides[spot.side]:
        sides[spot.side].append([item])
        return _with_sides(line, sides), spot
    sides[spot.side][spot.section].insert(spot.position + after, item)
    return _with_sides(line, sides), spot._replace(position=spot.position + after)


def insert(line: Line, spot: Spot, item: Item, after: bool = True) -> Edited:
    """Put a component beside `spot`. At the edge of a section, it gets a section of its own."""
    sides = _as_lists(line)
    sections, position = sides[spot.side], spot.position + after
    if sections and 0 < position < len(sections[spot.section]):
        sections[spot.section].insert(position, item)
        return _with_sides(line, sides), spot._replace(position=position)
    section = spot.section + after if sections else 0
    sections.insert(section, [item])
    return _with_sides(line, sides), Spot(spot.side, section)


def move(line: Line, spot: Spot, goal: Spot, after: bool) -> Edited:
    """Move the component at `spot` to beside the one at `goal`, or to that side if it is empty."""
    item, rest = item_at(line, spot), remove(line, spot)[0]
    if item is None or goal == spot:
        return line, spot
    others = [one for one in spots(line, goal.side) if one != spot]
    return insert(rest, spots(rest, goal.side)[others.index(goal)], item, after)


def configure(line: Line, spot: Spot, options: Mapping[str, Any]) -> Edited:
    """Set options of the item at `spot`, in place. None removes one."""
    sides = _as_lists(line)
    section = sides[spot.side][spot.section]
    section[spot.position] = with_options(section[spot.position], options)
    return _with_sides(line, sides), spot


def remove(line: Line, spot: Spot) -> Edited:
    """Remove the component at `spot`. The spot returned is its nearest neighbour's."""
    sides = _as_lists(line)
    del sides[spot.side][spot.section][spot.position]
    line = _with_sides(line, sides)
    left = spots(line, spot.side)
    return line, next((one for one in left if one >= spot), left[-1])


def step(line: Line, spot: Spot, by: int) -> Edited:
    """Move by 1 or -1, such that the opposite step leads back.

    A component goes through a section of several and out of it, and past one that stands alone.
    """
    sides = _as_lists(line)
    sections = sides[spot.side]
    section, beyond = sections[spot.section], spot.section + by
    if 0 <= spot.position + by < len(section):
        section.insert(spot.position + by, section.pop(spot.position))
        return _with_sides(line, sides), spot._replace(position=spot.position + by)
    if len(section) > 1:
        sections.insert(own := spot.section + (by > 0), [section.pop(spot.position)])
        return _with_sides(line, sides), Spot(spot.side, own)
    if not 0 <= beyond < len(sections):
        return shift(line, spot, by)
    if len(goal := sections[beyond]) == 1:
        sections.insert(beyond, sections.pop(spot.section))
        return _with_sides(line, sides), Spot(spot.side, beyond)
    goal.insert(position := 0 if by > 0 else len(goal), section.pop())
    return _with_sides(line, sides), Spot(spot.side, min(spot.section, beyond), position)


def shift(line: Line, spot: Spot, by: int) -> Edited:
    """Move to the near end of the next side or the one before, as a section of its own."""
    if not 0 <= spot.side + by < len(SIDES):
        return line, spot
    sides = _as_lists(line)
    item, goal = sides[spot.side][spot.section].pop(spot.position), sides[spot.side + by]
    section = 0 if by > 0 else len(goal)
    goal.insert(section, [item])
    return _with_sides(line, sides), Spot(spot.side + by, section)


def split_or_join(line: Line, spot: Spot) -> Edited:
    """Start a section at `spot` or, if one starts there, join it to the one before."""
    sides = _as_lists(line)
    sections = sides[spot.side]
    section = sections[spot.section]
    if spot.position:
        halves = [section[: spot.position], section[spot.position :]]
        sections[spot.section : spot.section + 1] = halves
        return _with_sides(line, sides), Spot(spot.side, spot.section + 1)
    if not spot.section:
        return line, spot
    joined = Spot(spot.side, spot.section - 1, len(sections[spot.section - 1]))
    sections[joined.section] += sections.pop(spot.section)
    return _with_sides(line, sides), joined


def owned(typed: str) -> str:
    """A name as the person typed it, with the owner that they may leave out."""
    name = "-".join(typed.split())
    return name if ":" in name else f"me:{name}"


def free_name(like: str, taken: Container[str]) -> str:
    """A name of one's own that resembles `like`."""
    name = base = owned(like.rpartition(":")[2])
    number = 1
    while name in taken:
        number += 1
        name = f"{base}-{number}"
    return name


def _as_lists(line: Line) -> _Sides:
    return [[list(section) for section in side] for side in line.sides]


def _with_sides(line: Line, sides: _Sides) -> Line:
    left, middle, right = (tuple(tuple(one) for one in side if one) for side in sides)
    return line._replace(left=left, middle=middle, right=right)
