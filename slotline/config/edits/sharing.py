"""Sharing a line: it travels as TOML, with all that it needs and nothing that is placed."""

from typing import Any, NamedTuple

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.document import ConfigDocument
from slotline.config.edits import presets
from slotline.config.file import ConfigFile, check_version
from slotline.config.model import (
    ConfiguredComponent,
    Item,
    Line,
    component_name,
    why_not_owned,
    with_options,
)
from slotline.config.text import ConfigText
from slotline.formats.toml.document import TomlDocument
from slotline.looks.styles import STYLES
from slotline.system import files
from slotline.system.errors import ConfigError
from slotline.text.suggest import meant

_TABLES = ("lines", "components", "styles")


class Export(NamedTuple):
    """Lines, and the tables that they need, by name. None of it changes any other line.

    Attributes:
        notes: What is not in it, a sentence each.
    """

    lines: list[Line]
    components: dict[str, dict[str, Any]]
    styles: dict[str, dict[str, Any]]
    notes: list[str]


def export(config: Config, name: str) -> tuple[str, list[str]]:
    """The line as TOML, and what could not go with it."""
    line = config.line_meant(name)
    if line.name == ORIGINAL or line.source == "connector":
        raise ConfigError(f'"{line.name}" is drawn by another program, so it cannot be exported.')
    exported, text = _pack(config, [line], None), ConfigText(TomlDocument("", config.path))
    _write(text, exported)
    return text.document.text, exported.notes


def unpack(data: bytes, source: str, config_path: str, owner: str | None = None) -> Export:
    """The lines in an export. With `owner`, they and all that they need are named `owner:…`."""
    text = files.decode(data, source)[1]
    value = ConfigDocument(text, source).value
    check_version(value, source)
    # With the person's own path, since plugins are loaded from beside it: never a stranger's.
    config = Config({key: value[key] for key in _TABLES if key in value}, config_path, text)
    if problems := config.problems_in(source):
        raise ConfigError("\n".join(problems), "Nothing was added.")
    lines = [config.line_meant(name) for name in value.get("lines", ())]
    if not lines:
        raise ConfigError(f"{source} has no line.", "`slotline lines export NAME` prints one.")
    exported = _pack(config, lines, owner)
    if others := [key for key in value if key not in (*_TABLES, "version")]:
        exported.notes.append(f"Only lines are added, so this is left out: {', '.join(others)}.")
    return exported


def add(file: ConfigFile, exported: Export) -> None:
    """Write it to the config. A component or style that is there already, and alike, is shared."""
    with file.editing() as (text, config):
        taken = [line.name for line in exported.lines if config.line(line.name)]
        components, styles = dict(exported.components), dict(exported.styles)
        for name, table in exported.components.items():
            if known := config.component(name):
                taken += [name] if known.plugin or _table_of(known) != table else []
                del components[name]
        for name, table in exported.styles.items():
            if name in config.data.get("styles", ()):
                taken += [name] if config.data["styles"][name] != table else []
                del styles[name]
        if taken:
            raise ConfigError(
                f"Nothing was added, since the config has {' and '.join(taken)} already.",
                "`--as OWNER` adds everything under names that start with OWNER.",
            )
        _write(text, exported._replace(components=components, styles=styles))


def _pack(config: Config, lines: list[Line], owner: str | None) -> Export:
    exported, given = Export([], {}, {}, []), set[str]()

    def owned(name: str) -> str:
        """A name that no other part of the export has."""
        if problem := why_not_owned(new := _renamed(name, owner)):
            raise ConfigError(f"{problem}.")
        while new in given:
            new += "-2"
        given.add(new)
        return new

    renamed: dict[str, str] = {}

    def packed(item: Item) -> Item:
        if not (component := config.component(component_name(item))):
            raise ConfigError(
                f'"{line.name}" holds "{component_name(item)}", which is no component. Mend it.'
            )
        if component.plugin:
            note = f"{component.name} comes from a plugin: it and its options are not in it."
            exported.notes.extend({note} - {*exported.notes})
            return with_options(item, {})
        own = item if isinstance(item, dict) else {}
        if component.name == component.use:
            # As [components.NAME], a built-in's options would change the receiver's other lines.
            return with_options(item, component.chosen | own)
        if component.name not in renamed:
            renamed[component.name] = owned(component.name)
            exported.components[renamed[component.name]] = _table_of(component)
        return with_options(renamed[component.name], own | {"use": renamed[component.name]})

    for line in lines:
        given.difference_update(renamed.values())  # A line may have a component's name.
        name, new = owned(line.name), line.replacing(packed)
        for table in (*new.items(), *exported.components.values()):
            if isinstance(table, dict) and (anchor := meant(table.get("only_with"), renamed)):
                table["only_with"] = renamed[anchor]
        style = line.style
        if style and config.styles[style] is not STYLES.get(style):
            table = config.data["styles"][style]
            if style in STYLES:  # A built-in that is changed goes as a copy, for that reason too.
                table, style = {"base": style} | table, f"{name.partition(':')[0]}:{style}"
            elif owner or style.startswith(presets.OWNER):
                style = _renamed(style, owner)
            exported.styles[style] = table
        exported.lines.append(new._replace(name=name, style=style))
    return exported


def _renamed(name: str, owner: str | None) -> str:
    """A built-in's name becomes one's own. So does a preset's, which the next one would remove."""
    first, _, rest = name.partition(":") if ":" in name else ("me", "", name)
    new = f"{owner or first}:"
    return ("me:" if new == presets.OWNER else new) + rest


def _table_of(component: ConfiguredComponent) -> dict[str, Any]:
    return {"use": component.use, **component.chosen}


def _write(text: ConfigText, exported: Export) -> None:
    lines = {line.name: line.definition() for line in exported.lines}
    for kind, tables in zip(_TABLES, (lines, exported.components, exported.styles), strict=True):
        for name, table in tables.items():
            text.put_table((kind, name), table)
