"""An import: another tool's rows become lines of the config, and take the place of its bar."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.backends.importers.base import Imported, Importer
from slotline.backends.importers.in_use import InUse, find_use
from slotline.config import ORIGINAL
from slotline.config.edits import generated, renaming
from slotline.config.edits.api import Lines, read_line, unplace
from slotline.config.edits.generated import Definition, Generated, Kept
from slotline.config.edits.writing import write_stack
from slotline.config.file import ConfigFile, Draft, Revision
from slotline.config.model import SIDES, Placement, component_name
from slotline.config.overrides import Target
from slotline.formats.document import texts_in
from slotline.system import paths
from slotline.system.errors import SlotlineError


class Conversion(NamedTuple):
    """What an import would do.

    Attributes:
        source: The file that was read.
        report: For the person, a sentence to an entry.
        foreign_commands: What the bar would run, if the file is not the person's own config of
            that tool. They must agree to these.
    """

    source: str
    revision: Revision
    report: list[str]
    foreign_commands: list[str]


def convert(importer: Importer, config_file: ConfigFile, source: str | None = None) -> Conversion:
    """What importing would make of the config. Nothing is written, and nothing is run."""
    found = find_use(importer)
    path = os.path.abspath(os.path.expanduser(source or found.settings_file))
    layout = importer.read(path)
    if not layout.lines:
        cause = " ".join(["has no widget that can be carried.", *layout.notes])
        raise SlotlineError(f"{paths.tilde(path)} {cause} Nothing was changed.")

    draft = Draft(config_file)
    theme = Lines(draft).theme()
    report = [_summary(name, definition) for name, definition in layout.lines.items()]
    report += _define(draft, layout, importer.tool)
    report += _place(draft, [*layout.lines], found)
    report += _hide_original(draft, found, importer.tool)
    if (new_theme := Lines(draft).theme()) != theme:
        report.append(f'The theme is now "{new_theme}"; it was "{theme}".')
    is_own = os.path.realpath(path) in found.own_files
    commands = [] if is_own else draft.load().commands(layout.lines)
    return Conversion(path, draft.revision, report + layout.notes, commands)


def _summary(name: str, definition: dict[str, Any]) -> str:
    line = read_line(name, definition | {"style": None})
    held = [
        f"{side} {', '.join(component_name(one) for section in sections for one in section)}"
        for side, sections in zip(SIDES, line.sides, strict=True)
        if sections
    ]
    return f"{name}: {'; '.join(held)}."


def _define(draft: Draft, layout: Imported, tool: str) -> list[str]:
    """Write the import's definitions, in place of those of an earlier one that are unchanged."""
    new = generated.definitions(layout._asdict(), owner := f"{tool}:")
    checksums = {one: generated.checksum(one, value) for one, value in new.items()}
    with draft.editing() as (text, config):
        earlier = {*texts_in(text.get(("imported", tool)))}
        before = generated.definitions(text.document.value, owner)
        old = Generated(text, owner, {*earlier, *checksums.values(), *_with_copies(before, new)})
        # Where this import brings nothing new, the person's version stays in its place.
        spared = [one for one in old.changed() if one not in new or checksums[one] in earlier]
        old.keep(one for one in new if one not in spared)
        for kept in old.kept:
            if kept.kind == "lines":  # The new line is drawn in its place.
                renaming.redirect(text, "lines", kept.name, kept.old_name)
        old.write({one: value for one, value in new.items() if one not in spared})
        for kind, name in before.keys() - new.keys() - {*spared}:
            if kind == "lines":
                unplace(text, config, name)
        # The same import again does not take back a theme that the person has chosen since.
        if layout.theme and not earlier.issuperset(checksums.values()):
            text.put(("theme",), layout.theme)
        old.remove(old.unused(beside=[*new, *spared]))
        present = {generated.checksum(*one) for one in old.present().items()}
        text.put(("imported", tool), sorted({*checksums.values(), *(earlier & present)}))
    in_place = [Kept(kind, name, name) for kind, name in spared if kind != "components"]
    report = [str(one) for one in (*old.kept, *in_place)]
    if any(value != new.get(one) for one, value in before.items() if one not in spared):
        report.insert(0, "What an earlier import wrote is replaced.")
    return report


def _with_copies(old: dict[Definition, Any], new: dict[Definition, Any]) -> Iterator[str]:
    """The checksums of what is this very import, with components of its own for options in place.

    A config may hold that form, which came with no checksums.
    """

    def in_place(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(in_place, value)]
        value = old.get(("components", value), value) if isinstance(value, str) else value
        if not isinstance(value, dict):
            return value
        kept = (key for key in value if key not in ("id", "only_with"))
        return {key: in_place(value[key]) if key in SIDES else value[key] for key in kept}

    for line in (one for one in old if one[0] == "lines" and one in new):
        if in_place(old[line]) == in_place(new[line]):
            parts = [line, *(("components", name) for name in texts_in(old[line]))]
            yield from (generated.checksum(one, old[one]) for one in parts if one in old)


def _place(draft: Draft, names: list[str], found: InUse) -> list[str]:
    """Put the lines where the original was. One that is placed already stays as it is."""
    # With no file, the stack is the starter's: nobody chose it, and it would say the same twice.
    starter = draft.revision.before is None
    kept: dict[str, None] = {}
    with draft.editing() as (text, config):
        for harness in (None, *(one for one in found.drawn_in if config.overrides(one, "stack"))):
            top, stack = config.arrangement(harness)[:2]
            old = [] if starter else list(stack)
            order = [placement.line for placement in old]
            new = [Placement(n) for n in names if n not in order and not (top and top.line == n)]
            at = order.index(ORIGINAL) if ORIGINAL in order else len(old)
            if new:
                table = config.tables.key_of(Target(harness))
                write_stack(text, config, table, [*old[:at], *new, *old[at:]])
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
