"""Applying a preset. It takes the place of the built-in lines and of any preset before it."""

from functools import cache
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

CHECKSUMS_FILE = Path(__file__).with_name("checksums.txt")


@cache
def checksums() -> set[str]:
    """Of every definition that a preset has had, since any of them may be in someone's config."""
    rows = CHECKSUMS_FILE.read_text(encoding="utf-8").splitlines()
    return {one for row in rows if not row.startswith("#") for one in row.split()[1:]}


def apply_preset(lines: Lines, preset: Preset, light: bool) -> list[Kept]:
    """Returns what the person had changed of an earlier preset, which is now their own."""
    data = preset.data(light)
    with lines.editing() as (text, config):
        table = config.tables.key_of(lines.target)
        at = _clear_stack(text, config, lines)
        old, new = Generated(text, OWNER, checksums()), generated.definitions(data, OWNER)
        old.keep(new)
        old.write(new)
        _place(text, config, (*table, "stack"), at, data["stack"])
        for key in presets.LOOKS:
            text.put((*table, key), data[key])
        old.keep(old.unused())
        old.remove(old.unused())
    return old.kept


def _clear_stack(text: ConfigText, config: Config, lines: Lines) -> int:
    """Take out the lines that a preset replaces, and return the index of the first.

    An entry that the person has added to, as with a style, is hidden instead.
    """
    table, (top, stack) = config.tables.key_of(lines.target), config.arrangement(lines.harness)[:2]

    def is_replaced(placement: Placement | None) -> bool:
        line = placement and config.line(placement.line)
        if line is None or line.name == ORIGINAL:
            return False
        return line.source == "built-in" or line.name.startswith(OWNER)

    def is_plain(entry: Any) -> bool:
        return not isinstance(entry, dict) or entry.keys() <= {"line", "hidden"}

    if top and is_replaced(top):
        if is_plain(text.get((*table, "top"))):
            lines.clear_top(text, config)
        else:
            writing.write_top(text, config, table, top._replace(hidden=True))
    writing.write_stack(text, config, table, stack)  # The target may have had none of its own.
    written = [(one, writing.read_placement(config, one)) for one in text.get((*table, "stack"))]
    added_to = {placed.line for entry, placed in written if placed and not is_plain(entry)}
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
