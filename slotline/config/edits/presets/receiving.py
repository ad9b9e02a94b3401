"""Applying a preset's file. The bar becomes the sender's, and the receiver's lines are hidden."""

import re
from itertools import count
from typing import Any

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.edits import generated, presets, sharing, writing
from slotline.config.edits.api import Lines
from slotline.config.edits.packing import Packer
from slotline.config.edits.presets import OWNER, applying, exporting
from slotline.config.file import Draft
from slotline.config.model import Placement
from slotline.config.overrides import UNSET, Target, noun_of

# These say how the receiver's terminal is, so they stay unless the file sets them.
_OF_THE_TERMINAL = ("colors", "width", "ambiguous_width")
# The options that change what is drawn. The others, too, stay unless the file sets them.
_DRAWN_OPTIONS = ("padding", "max_lines")


def apply_file(draft: Draft, target: Target, bar: Config, name: str) -> list[str]:
    """Returns what the person should be told. What it defines is named `preset:name/…`."""
    before = Lines(draft, target).config()
    tables = exporting.pack(bar, target.harness, Packer(bar, sharing.as_ones_own))
    said = []
    if target.folders and (len(tables) > 1 or tables[None]["options"]):
        said.append(
            "Its options and its harnesses' tables are left out: a folder cannot have them."
        )
    editors = {
        harness: Lines(draft, harness or target)
        for harness in tables
        if not (harness and target.folders)
    }
    # First, so that the names of an earlier version of this file are free again.
    for harness, lines in editors.items():
        _vacate(lines, tables[harness])
    with draft.editing() as (text, config):
        applying.remove_unused(text, old := applying.generated_in(text))
        prefix = _free_prefix(name, [one for _, one in old.present()])
        packer = Packer(bar, lambda kind, one: prefix + _last_part(one), config)
        tables = exporting.pack(bar, target.harness, packer)
        old.write(packer.definitions)
        applying.record(text, [generated.checksum(*one) for one in packer.definitions.items()])
    for harness, lines in editors.items():
        _arrange(lines, tables[harness], before, bool(harness))
    with draft.editing() as (text, config):  # What only a left-out table had needed.
        applying.remove_unused(text, applying.generated_in(text))
    if draft.load().data == before.data:
        draft.revision = draft.revision._replace(after=draft.revision.before)
    return [*map(str, old.kept), *said, *_differences(before, Lines(draft, target), tables)]


def _vacate(lines: Lines, table: dict[str, Any]) -> None:
    """Take an earlier preset out of the keys that this one is going to set."""
    with lines.editing() as (text, config):
        path, own = config.tables.key_of(lines.target), config.tables.set_by(lines.target)
        if "top" in table and own.get("top"):
            applying.clear_top(text, config, lines)
        if "stack" in table and own.get("stack"):
            applying.clear_stack(text, config, path, own["stack"])
        for key in {"style", "theme"} & table.keys() & own.keys():
            text.put((*path, key), getattr(UNSET, key))


def _arrange(lines: Lines, table: dict[str, Any], before: Config, is_override: bool) -> None:
    """An override is the file's table for a harness, in which even a default is a choice."""
    with lines.editing() as (text, config):
        path = config.tables.key_of(lines.target)
        for key, value in table.items():
            if key == "stack":
                own = config.tables.set_by(lines.target).get("stack") or ()
                stack = _stack(config, value, own, before.placements(lines.harness))
                writing.write_stack(text, config, path, stack)
            elif key == "top" and (top := value and writing.read_placement(config, value)):
                writing.write_top(text, config, path, top)
            elif key == "top":
                applying.clear_top(text, config, lines)
            elif key == "options":
                for option in () if lines.target.folders else (*_DRAWN_OPTIONS, *value):
                    text.put((*path, key, option), value.get(option))
            elif key not in _OF_THE_TERMINAL or value != getattr(UNSET, key) or is_override:
                text.put((*path, key), value)


def _stack(
    config: Config, entries: list[Any], own: tuple[Placement, ...], had: list[Placement]
) -> list[Placement]:
    """The file's rows, and then the person's own, hidden. An old line that they hid stays so."""
    new = [*filter(None, (writing.read_placement(config, entry) for entry in entries))]
    rows = {one.line: one for one in new}
    rows |= {
        one.line: one._replace(hidden=True) for one in own if one.line not in (*rows, ORIGINAL)
    }
    return [
        *(rows | {one.line: one for one in had if one.line == ORIGINAL and one.hidden}).values()
    ]


def _differences(before: Config, lines: Lines, tables: exporting.Tables) -> list[str]:
    """What the person had and no longer sees, and what of theirs still shapes the bar."""
    after, harness, said = lines.config(), lines.harness, []
    shown = [
        {one.line for one in config.placements(harness) if not one.hidden}
        for config in (before, after)
    ]
    if gone := sorted(one for one in shown[0] - shown[1] if not one.startswith(OWNER)):
        said.append(
            f"No longer shown: {', '.join(gone)}. `slotline lines on NAME` shows one again."
        )
    old, new = (config.arrangement(harness) for config in (before, after))
    if dropped := [f"{key} = {old.options[key]}" for key in old.options if key not in new.options]:
        said.append(f"No longer set: {', '.join(dropped)}.")
    kept = [key for key in _OF_THE_TERMINAL if getattr(new, key) != tables[None][key]]
    kept += [
        key for key in _DRAWN_OPTIONS if new.options.get(key) != tables[None]["options"].get(key)
    ]
    if kept:
        said.append(f"Your own setting still holds for {', '.join(kept)}.")
    for other in after.tables.targets() if lines.target == Target() else ():
        keys = after.tables.set_by(other).keys() - {"stack", *tables.get(other.harness, ())}
        if other.harness and keys:
            said.append(f"{other.title} keeps its own {', '.join(map(noun_of, sorted(keys)))}.")
    return said


def _free_prefix(name: str, taken: list[str]) -> str:
    """One that no built-in preset has, and no file that another bar still uses."""
    stem = _last_part(name).casefold()
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    used = {*presets.every(), *(one.removeprefix(OWNER).partition("/")[0] for one in taken)}
    return f"{OWNER}{next(one for one in stems if one not in used)}/"


def _last_part(name: str) -> str:
    return re.sub(r"\W+", "-", re.split("[:/]", name)[-1]).strip("-") or "bar"
