"""A whole bar as a preset's file: writing one, and reading someone else's."""

from typing import Any, NamedTuple

from slotline.config import ORIGINAL, folders, keys
from slotline.config.config import Config
from slotline.config.edits import presets, sharing
from slotline.config.edits.packing import Packer
from slotline.config.model import Placement
from slotline.config.overrides import UNSET
from slotline.config.text import ConfigText
from slotline.formats.toml.document import TomlDocument
from slotline.system.errors import ConfigError
from slotline.system.quickjson import dig

# Each definition is an edit of its own, which reads the whole config again.
MOST_BYTES, MOST_DEFINITIONS = 64 << 10, 100
Tables = dict[str | None, dict[str, Any]]  # The bar's keys, and what a harness has otherwise.


class BarFile(NamedTuple):
    """What a preset's file means. `notes` say what is left out of it."""

    config: Config
    commands: list[str]
    links: list[str]
    notes: list[str]


def export(config: Config, harness: str | None) -> tuple[str, BarFile]:
    """The bar as TOML, and what that text means."""
    tables = pack(config, harness, packer := Packer(config, sharing.as_ones_own))
    text = ConfigText(TomlDocument(f"version = {keys.VERSION}\n", config.path))
    for key, value in tables.pop(None).items():
        if key in ("stack", *presets.LOOKS) or value not in (False, getattr(UNSET, key)):
            text.put((key,), value)
    own = {("harness", str(name)): table for name, table in tables.items()}
    for path, table in (own | packer.definitions).items():
        text.put_table(path, table)
    # What a receiver would refuse is refused here.
    meaning = read(text.document.encode(), "the export", config.path)
    return text.document.text, meaning._replace(notes=[*packer.notes])


def read(data: bytes, source: str, path: str, light: bool = False) -> BarFile:
    """The bar in a file, for the config at `path`."""
    if len(data) > MOST_BYTES:
        raise ConfigError(f"{source} is larger than {MOST_BYTES >> 10} KiB, the most for a preset.")
    value, text = sharing.read(data, source)
    bar = {key: one for key, one in value.items() if key not in ("preset", *folders.KINDS)}
    if light and (theme := dig(value, ("preset", "light_theme"))):
        bar["theme"] = theme
    config = sharing.checked(bar, text, source, path)
    if "stack" not in bar:
        remedy = "`slotline preset export` prints a bar; `slotline lines add` takes single lines."
        raise ConfigError(f"{source} has no stack.", remedy)
    # For a receiver who has changed the same built-ins, since that one is given the most.
    pack(config, None, packer := Packer(config, sharing.as_ones_own, receiver=config))
    if len(packer.definitions) > MOST_DEFINITIONS:
        what = "lines, components, styles and themes"
        raise ConfigError(
            f"{source} uses more than {MOST_DEFINITIONS} {what}, the most for a preset."
        )
    notes = [f"Its [{kind}] tables are left out." for kind in folders.KINDS if kind in value]
    contents = packer.contents()
    return BarFile(config, contents.commands(), contents.links(), notes)


def pack(config: Config, harness: str | None, packer: Packer) -> Tables:
    """The bar of one harness or, with None, of all. Hidden lines stay behind."""
    tables: Tables = {None: (shared := _table(config, harness, packer))}
    if harness:
        return tables
    for other in filter(None, (one.harness for one in config.tables.targets())):
        table = _table(config, other, packer)
        if own := {key: value for key, value in table.items() if value != shared[key]}:
            tables[other] = own
    return tables


def _table(config: Config, harness: str | None, packer: Packer) -> dict[str, Any]:
    def entry(one: Placement) -> Any:
        if (line := config.line(one.line)) is None:
            raise ConfigError(f'The bar has "{one.line}", which is no line. Mend it.')
        if line.name == ORIGINAL:
            return {"line": ORIGINAL, "hidden": True} if one.hidden else ORIGINAL
        if line.source != "connector":
            return packer.line(line._replace(style=one.style or line.style))
        packer.notes[f"{line.name} is drawn by a plugin, which the receiver needs too."] = None
        if one.style:
            return {"line": line.name, "style": packer.look("styles", one.style)}
        return line.name

    now, placed = config.arrangement(harness), config.placements(harness)
    rows = [entry(one) for one in placed if one.line == ORIGINAL or not one.hidden]
    top = rows.pop(0) if now.top and not now.top.hidden else False
    return now._asdict() | {
        "top": top,
        "stack": rows[:-1] if rows[-1:] == [ORIGINAL] else rows,  # It is last without being said.
        "style": packer.look("styles", now.style),
        "theme": packer.look("themes", now.theme),
    }
