"""Applying a preset. It takes the place of the built-in lines and of any preset before it."""

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.edits import generated, presets, writing
from slotline.config.edits.api import Lines
from slotline.config.edits.generated import Generated, Kept
from slotline.config.edits.presets import OWNER, Preset
from slotline.config.model import Placement
from slotline.config.text import ConfigText
from slotline.formats.document import texts_in

CHECKSUMS_FILE = Path(__file__).with_name("checksums.txt")
_RECORD = ("imported", "preset")  # Where the config has the checksums of presets from files.


@cache
def checksums() -> set[str]:
    """Of every definition that a preset has had, since any of them may be in someone's config."""
    rows = CHECKSUMS_FILE.read_text(encoding="utf-8").splitlines()
    return {one for row in rows if not row.startswith("#") for one in row.split()[1:]}


def apply_preset(lines: Lines, preset: Preset, light: bool) -> list[Kept]:
    """Returns what the person had changed of an earlier preset, which is now their own."""
    data = preset.data(light)
    with lines.editing() as (text, config):
        table, now = config.tables.key_of(lines.target), config.arrangement(lines.harness)
        if _is_replaced(config, now.top):
            clear_top(text, config, lines)
        at = clear_stack(text, config, table, now.stack)
        old, new = generated_in(text), generated.definitions(data, OWNER)
        old.keep(new)
        old.write(new)
        _place(text, config, (*table, "stack"), at, data["stack"])
        for key in presets.LOOKS:
            text.put((*table, key), data[key])
        remove_unused(text, old)
    return old.kept


def generated_in(text: ConfigText) -> Generated:
    return Generated(text, OWNER, {*checksums(), *texts_in(text.get(_RECORD))})


def record(text: ConfigText, written: Iterable[str] = ()) -> None:
    """Keep the checksums of what files have `written`, for as long as it is there."""
    present = generated.definitions(text.document.value, OWNER).items()
    known = {*written, *texts_in(text.get(_RECORD))}
    text.put(_RECORD, sorted(known & {generated.checksum(*one) for one in present}) or None)


def remove_unused(text: ConfigText, old: Generated) -> None:
    old.keep(old.unused())
    old.remove(old.unused())
    record(text)


def _is_replaced(config: Config, placement: Placement | None) -> bool:
    line = placement and config.line(placement.line)
    if line is None or line.name == ORIGINAL:
        return False
    return line.source == "built-in" or line.name.startswith(OWNER)


def _is_plain(entry: Any) -> bool:
    """An entry that the person has added to, as with a style, is hidden and not removed."""
    return not isinstance(entry, dict) or entry.keys() <= {"line", "hidden"}


def clear_top(text: ConfigText, config: Config, lines: Lines) -> None:
    table, top = config.tables.key_of(lines.target), config.arrangement(lines.harness).top
    if _is_plain(text.get((*table, "top"))):
        lines.clear_top(text, config)
    elif top:
        writing.write_top(text, config, table, top._replace(hidden=True))


def clear_stack(
    text: ConfigText, config: Config, table: tuple[str, ...], stack: tuple[Placement, ...]
) -> int:
    """Take out the lines that a preset replaces, and return the index of the first."""
    is_replaced = partial(_is_replaced, config)
    writing.write_stack(text, config, table, stack)  # The target may have had none of its own.
    written = [(one, writing.read_placement(config, one)) for one in text.get((*table, "stack"))]
    added_to = {placed.line for entry, placed in written if placed and not _is_plain(entry)}
    staying = [one for one in stack if not is_replaced(one) or one.line in added_to]
    hidden = [one._replace(hidden=one.hidden or is_replaced(one)) for one in staying]
    writing.write_stack(text, config, table, hidden)
    return next((index for index, (_, placed) in enumerate(written) if is_replaced(placed)), 0)


def _place(
    text: ConfigText, config: Config, path: tuple[str, ...], at: int, new: list[str]
) -> None:
    """Put the preset's lines at that index. One whose entry is still there is shown again."""
    others, entries = [], dict[str, Any](zip(new, new, strict=True))
    for entry in text.get(path):
        placed = writing.read_placement(config, entry)
        if placed and isinstance(entry, dict) and entries.get(placed.line) == placed.line:
            entries[placed.line] = {key: one for key, one in entry.items() if key != "hidden"}
        else:
            others.append(entry)
    text.put(path, [*others[:at], *entries.values(), *others[at:]])
