"""Sharing a line: it travels as TOML, with all that it needs and nothing that is placed."""

from functools import partial
from typing import Any

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.document import ConfigDocument
from slotline.config.edits import presets
from slotline.config.edits.packing import Packer
from slotline.config.file import ConfigFile, check_version
from slotline.config.text import ConfigText
from slotline.formats.toml.document import TomlDocument
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from slotline.system import files
from slotline.system.errors import ConfigError
from slotline.system.quickjson import dig

_TABLES = ("lines", "components", "styles")


def export(config: Config, name: str) -> tuple[str, list[str]]:
    """The line as TOML, and what could not go with it."""
    line = config.line_meant(name)
    if line.name == ORIGINAL or line.source == "connector":
        raise ConfigError(f'"{line.name}" is drawn by another program, so it cannot be exported.')
    (packed := Packer(config, as_ones_own)).line(line)
    text = ConfigText(TomlDocument("", config.path))
    for definition, table in packed.definitions.items():
        text.put_table(definition, table)
    return text.document.text, [*packed.notes]


def read(data: bytes, source: str) -> tuple[dict[str, Any], str]:
    """The value and the text of someone's file."""
    text = files.decode(data, source)[1]
    check_version(value := ConfigDocument(text, source).value, source)
    return value, text


def checked(value: dict[str, Any], text: str, source: str, config_path: str) -> Config:
    """What someone's file means. One with a mistake is refused whole."""
    # With the person's own path, since plugins are loaded from beside it: never a stranger's.
    config = Config(value, config_path, text)
    if problems := config.problems_in(source):
        raise ConfigError("\n".join(problems), "Nothing was added.")
    return config


def unpack(data: bytes, source: str, config_path: str, owner: str | None = None) -> Packer:
    """The lines in an export. With `owner`, they and all that they need are named `owner:…`."""
    value, text = read(data, source)
    config = checked(
        {key: value[key] for key in _TABLES if key in value}, text, source, config_path
    )
    if not value.get("lines"):
        raise ConfigError(f"{source} has no line.", "`slotline lines export NAME` prints one.")
    packed = Packer(config, partial(as_ones_own, owner=owner))
    for name in value["lines"]:
        packed.line(config.line_meant(name))
    if others := [key for key in value if key not in (*_TABLES, "version")]:
        packed.notes[f"Only lines are added, so this is left out: {', '.join(others)}."] = None
    return packed


def add(file: ConfigFile, packed: Packer) -> list[str]:
    """Returns the names of its lines. A component or style that is there, and alike, is shared."""
    with file.editing() as (text, config):
        taken = []
        for (kind, name), table in packed.definitions.items():
            if (known := _known(config, kind, name)) is None:
                text.put_table((kind, name), table)
            elif known != table:
                taken.append(name)
        if taken:
            raise ConfigError(
                f"Nothing was added, since the config has {' and '.join(taken)} already.",
                "`--as OWNER` adds everything under names that start with OWNER.",
            )
    return [name for kind, name in packed.definitions if kind == "lines"]


def _known(config: Config, kind: str, name: str) -> object:
    """What has that name already: as a table, if it could be shared."""
    if kind == "components" and (one := config.component(name)):
        return one if one.plugin else one.definition()
    return config.line(name) if kind == "lines" else dig(config.data, (kind, name))


def as_ones_own(kind: str, name: str, owner: str | None = None) -> str:
    """A built-in's name becomes one's own. So does a preset's, which the next one would remove."""
    is_own_look = kind in ("styles", "themes") and name not in {*STYLES, *THEMES}
    if is_own_look and not owner and not name.startswith(presets.OWNER):
        return name
    first, _, rest = name.partition(":") if ":" in name else ("me", "", name)
    new = f"{owner or first}:"
    return ("me:" if new == presets.OWNER else new) + rest
