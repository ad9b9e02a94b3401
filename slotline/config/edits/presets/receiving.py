"""Applying a preset's file. The bar becomes the sender's, and the receiver's lines are hidden."""

import re
from collections.abc import Iterator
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
_NOT_FOR_A_FOLDER = "Its options and its harnesses' tables are left out: a folder cannot have them."


def apply_file(draft: Draft, target: Target, bar: Config, name: str) -> list[str]:
    """Returns what the person should be told. What it defines is named `preset:name/…`."""
    before, said = Lines(draft, target).config(), []
    # Its tables are packed twice: which names are free is known only once theirs are vacated.
    tables = exporting.pack(bar, target.harness, Packer(bar, sharing.as_ones_own))
    editors = {None: Lines(draft, target)} | {one: Lines(draft, one) for one in tables if one}
    if target.folders and (len(tables) > 1 or tables[None]["options"]):
        editors = {None: editors[None]}
        said.append(_NOT_FOR_A_FOLDER)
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
        _arrange(lines, tables[harness], before, is_override=harness is not None)

    with draft.editing() as (text, config):  # What only a left-out table had needed.
        applying.remove_unused(text, applying.generated_in(text))
    if draft.load().data == before.data:  # The same file again: its tables have only moved.
        draft.revision = draft.revision._replace(after=draft.revision.before)
    return [*map(str, old.kept), *said, *_differences(before, editors[None], tables)]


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
    theirs = filter(None, (writing.read_placement(config, entry) for entry in entries))
    rows = {one.line: one for one in theirs}
    for one in own:
        if one.line != ORIGINAL:
            rows.setdefault(one.line, one._replace(hidden=True))
    rows |= {one.line: one for one in had if one.line == ORIGINAL and one.hidden}
    return [*rows.values()]


def _differences(before: Config, lines: Lines, tables: exporting.Tables) -> Iterator[str]:
    """What the person had and no longer sees, and what of theirs still shapes the bar."""
    after, harness, sent = lines.config(), lines.harness, tables[None]
    old, new = before.arrangement(harness), after.arrangement(harness)

    def shown(config: Config) -> set[str]:
        return {one.line for one in config.placements(harness) if not one.hidden}

    if gone := sorted(one for one in shown(before) - shown(after) if not one.startswith(OWNER)):
        yield f"No longer shown: {', '.join(gone)}. `slotline lines on NAME` shows one again."
    if dropped := [f"{key} = {old.options[key]}" for key in old.options if key not in new.options]:
        yield f"No longer set: {', '.join(dropped)}."
    kept = [key for key in _OF_THE_TERMINAL if getattr(new, key) != sent[key]]
    kept += [key for key in _DRAWN_OPTIONS if new.options.get(key) != sent["options"].get(key)]
    if kept:
        yield f"Your own setting still holds for {', '.join(kept)}."
    if lines.target != Target():
        return
    for other in after.tables.targets():
        keys = after.tables.set_by(other).keys() - {"stack", *tables.get(other.harness, ())}
        if other.harness and keys:
            yield f"{other.title} keeps its own {', '.join(map(noun_of, sorted(keys)))}."


def _free_prefix(name: str, taken: list[str]) -> str:
    """One that no built-in preset has, and no file that another bar still uses."""
    stem = _last_part(name).casefold()
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    used = {*presets.every(), *(one.removeprefix(OWNER).partition("/")[0] for one in taken)}
    return f"{OWNER}{next(one for one in stems if one not in used)}/"


def _last_part(name: str) -> str:
    return re.sub(r"\W+", "-", re.split("[:/]", name)[-1]).strip("-") or "bar"
