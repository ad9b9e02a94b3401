"""Rearranging a line's components. Each edit returns the new line, and where its subject is now."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from slotline.lines.model import SLOTS, Line

_Slots = list[list[list[str]]]


class Spot(NamedTuple):
    """A component's place. An empty slot has the one spot (slot, 0, 0)."""

    slot: int
    section: int = 0
    position: int = 0


Edited = tuple[Line, Spot]


def spots(line: Line, slot: int) -> list[Spot]:
    sections = enumerate(line.slots[slot])
    found = [Spot(slot, index, place) for index, one in sections for place in range(len(one))]
    return found or [Spot(slot)]


def component_at(line: Line, spot: Spot) -> str | None:
    sections = line.slots[spot.slot]
    return sections[spot.section][spot.position] if sections else None


def add(line: Line, spot: Spot, name: str) -> Edited:
    """Put a component after `spot`, in the same section."""
    slots = _opened(line)
    if not slots[spot.slot]:
        slots[spot.slot].append([name])
        return _closed(line, slots), spot
    slots[spot.slot][spot.section].insert(spot.position + 1, name)
    return _closed(line, slots), spot._replace(position=spot.position + 1)


def remove(line: Line, spot: Spot) -> Edited:
    """The spot that is returned is that of its nearest neighbour in the slot."""
    slots = _opened(line)
    del slots[spot.slot][spot.section][spot.position]
    line = _closed(line, slots)
    left = spots(line, spot.slot)
    return line, next((one for one in left if one >= spot), left[-1])


def step(line: Line, spot: Spot, by: int) -> Edited:
    """Move by 1 or -1: past a neighbour, then into the next section, then into the next slot."""
    slots = _opened(line)
    sections = slots[spot.slot]
    section = sections[spot.section]
    if 0 <= spot.position + by < len(section):
        section.insert(spot.position + by, section.pop(spot.position))
        return _closed(line, slots), spot._replace(position=spot.position + by)
    if not 0 <= spot.section + by < len(sections):
        return shift(line, spot, by)
    name, goal = section.pop(spot.position), sections[spot.section + by]
    position = 0 if by > 0 else len(goal)
    goal.insert(position, name)
    closes_up = by > 0 and not section
    return _closed(line, slots), Spot(spot.slot, spot.section + by - closes_up, position)


def shift(line: Line, spot: Spot, by: int) -> Edited:
    """Move to the near end of the next slot or the one before, as a section of its own."""
    if not 0 <= spot.slot + by < len(SLOTS):
        return line, spot
    slots = _opened(line)
    name, goal = slots[spot.slot][spot.section].pop(spot.position), slots[spot.slot + by]
    section = 0 if by > 0 else len(goal)
    goal.insert(section, [name])
    return _closed(line, slots), Spot(spot.slot + by, section)


def split_or_join(line: Line, spot: Spot) -> Edited:
    """Start a section at `spot` or, if one starts there, join it to the one before."""
    slots = _opened(line)
    sections = slots[spot.slot]
    section = sections[spot.section]
    if spot.position:
        halves = [section[: spot.position], section[spot.position :]]
        sections[spot.section : spot.section + 1] = halves
        return _closed(line, slots), Spot(spot.slot, spot.section + 1)
    if not spot.section:
        return line, spot
    joined = Spot(spot.slot, spot.section - 1, len(sections[spot.section - 1]))
    sections[joined.section] += sections.pop(spot.section)
    return _closed(line, slots), joined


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


def _opened(line: Line) -> _Slots:
    return [[list(section) for section in slot] for slot in line.slots]


def _closed(line: Line, slots: _Slots) -> Line:
    left, middle, right = (tuple(tuple(one) for one in slot if one) for slot in slots)
    return line._replace(left=left, middle=middle, right=right)
