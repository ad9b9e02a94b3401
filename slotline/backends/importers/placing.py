"""An import: another tool's rows become lines of the config, and take the place of its bar."""

import os
from typing import Any, NamedTuple

from slotline import harnesses, paths
from slotline.backends.importers.base import Imported, Importer
from slotline.backends.importers.in_use import InUse, find_use
from slotline.errors import SlotlineError
from slotline.formats import toml_edits
from slotline.lines import ORIGINAL
from slotline.lines.api import Lines, read_line, write_line, write_stack
from slotline.lines.config import Config
from slotline.lines.config_file import ConfigFile, Draft, Revision
from slotline.lines.model import SIDES, Placement


class Conversion(NamedTuple):
    """`source` is the file that was read. `report` is for the person, a sentence to an entry."""

    source: str
    revision: Revision
    report: list[str]


def convert(importer: Importer, config_file: ConfigFile, source: str | None = None) -> Conversion:
    """What importing would make of the config. Nothing is written, and nothing is run."""
    found = find_use(importer)
    path = os.path.abspath(os.path.expanduser(source or found.settings_file))
    layout, owner = importer.read(path), f"{importer.tool}:"
    if not layout.lines:
        cause = " ".join(["has no widget that can be carried.", *layout.notes])
        raise SlotlineError(f"{paths.tilde(path)} {cause} Nothing was changed.")

    draft = Draft(config_file)
    report = [_summary(name, definition, owner) for name, definition in layout.lines.items()]
    report += _define(draft, layout, owner)
    report += _place(draft, [*layout.lines], found)
    report += _hide_original(draft, found, importer.tool)
    if layout.theme and layout.theme != (before := Lines(draft).theme()):
        Lines(draft).theme(layout.theme)
        report.append(f'The theme is now "{layout.theme}"; it was "{before}".')
    return Conversion(path, draft.revision, report + layout.notes)


def _summary(name: str, definition: dict[str, Any], owner: str) -> str:
    line = read_line(name, definition | {"style": None})
    held = [
        f"{side} {', '.join(one.removeprefix(owner) for section in sections for one in section)}"
        for side, sections in zip(SIDES, line.sides, strict=True)
        if sections
    ]
    return f"{name}: {'; '.join(held)}."


def _define(draft: Draft, layout: Imported, owner: str) -> list[str]:
    """Write the lines and components, in place of those of an earlier import."""
    for name in _table(draft.load(), "lines"):
        if name.startswith(owner) and name not in layout.lines:
            Lines(draft).delete(name)
    replaced = []
    with draft.editing() as (document, config):
        others = [
            line
            for name in _table(config, "lines")
            if name not in layout.lines and (line := config.line(name))
        ]
        borrowed = {name for line in others for name in line.components()}
        for name, definition in layout.lines.items():
            line = read_line(name, definition, [*config.styles, *layout.styles])
            replaced.append(config.line(name) not in (None, line))
            write_line(document, line)
        for name in _table(config, "components"):
            if name.startswith(owner) and name not in layout.components and name not in borrowed:
                toml_edits.put(document, ("components", name), None)
        for kind in ("styles", "themes", "components"):
            for name, table in getattr(layout, kind).items():
                old = _table(config, kind).get(name, table)
                replaced.append(old != table)
                for key in (*table, *(old if isinstance(old, dict) else ())):
                    toml_edits.put(document, (kind, name, key), table.get(key))
    return [f"What was named {owner}… in the config is replaced."] if any(replaced) else []


def _place(draft: Draft, names: list[str], found: InUse) -> list[str]:
    """Put the lines where the original was. One that is placed already stays as it is."""
    # With no file, the stack is the starter's: nobody chose it, and it would say the same twice.
    starter = draft.revision.before is None
    kept: dict[str, None] = {}
    with draft.editing() as (document, config):
        for harness in (None, *(one for one in found.drawn_in if config.overrides(one, "stack"))):
            top, stack = config.arrangement(harness)[:2]
            old = [] if starter else list(stack)
            order = [placement.line for placement in old]
            new = [Placement(n) for n in names if n not in order and not (top and top.line == n)]
            at = order.index(ORIGINAL) if ORIGINAL in order else len(old)
            if new:
                table = ("harness", harness) if harness else ()
                write_stack(document, table, [*old[:at], *new, *old[at:]])
                kept.update({one.line: None for one in old if not one.hidden})
    others = [name for name in kept if name not in (*names, ORIGINAL)]
    if not others:
        return []
    return [f"Still in the bar: {', '.join(others)}. `slotline lines off NAME` hides a line."]


def _hide_original(draft: Draft, found: InUse, tool: str) -> list[str]:
    """Hide the tool's own bar, and no status line that is something else."""
    config = draft.load()

    def titles(ids: list[str]) -> str:
        return " and ".join(harnesses.get(one).title for one in ids)

    sharing = [one for one in found.other_in if not config.overrides(one, "stack")]
    if not sharing:
        Lines(draft).hide(ORIGINAL)
    for harness in found.drawn_in:
        Lines(draft, harness).hide(ORIGINAL)

    if not sharing:
        report = ["The original is hidden, so that the bar is not drawn twice."]
    elif found.drawn_in:
        report = [
            f"The original is hidden in {titles(found.drawn_in)} alone, by a stack of its own "
            f"(`slotline lines --harness {found.drawn_in[0]} …` changes that one), since "
            f"{titles(sharing)} has another status line."
        ]
    else:
        report = [
            f"The original stays, since in {titles(sharing)} it is not {tool} alone. "
            "`slotline lines off original` hides it."
        ]
    report += [
        f"While slotline holds {paths.tilde(slot.path)}, the status line in it is hidden too: "
        "a harness has one stack for all its scopes."
        for slot in found.beside
    ]
    return report + [
        f"`slotline on {slot.arguments}` draws these lines in place of {tool}."
        for slot in found.not_taken
    ]


def _table(config: Config, key: str) -> dict[str, Any]:
    table = config.data.get(key)
    return table if isinstance(table, dict) else {}
