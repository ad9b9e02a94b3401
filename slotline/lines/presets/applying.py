"""Applying a preset. It takes the place of the built-in lines and of any preset before it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from slotline.formats import toml_edits
from slotline.lines import ORIGINAL, presets
from slotline.lines.api import Lines, write_stack
from slotline.lines.config import Config
from slotline.lines.model import Line, Placement
from slotline.lines.presets import OWNER, Preset
from slotline.lines.rearrange import free_name

_DEFINITIONS = ("lines", "components", "styles", "themes")


def apply_preset(lines: Lines, preset: Preset, light: bool) -> list[str]:
    """Returns the names under which the preset lines that the person had edited are kept.

    It makes several edits, so `lines` should be on a `Draft`.
    """
    kept = [_keep(lines, line) for line in edited(lines.file.load())]

    def replaced(config: Config, placement: Placement) -> bool:
        name = placement.line
        built_in = name != ORIGINAL and ":" not in name and config.line(name) is not None
        return built_in or name.startswith(OWNER) or name in kept

    if (top := lines.top()) and replaced(lines.file.load(), top):
        lines.top(None)
    data = preset.data(light)
    with lines.editing() as (document, config):
        table_key = config.tables.key_of(lines.target)
        old = config.arrangement(lines.harness).stack
        at = next((index for index, one in enumerate(old) if replaced(config, one)), 0)
        stack = [one for one in old if not replaced(config, one)]
        stack[at:at] = preset.config(config.path).arrangement().stack
        write_stack(document, table_key, stack)
        for key in presets.LOOKS:
            toml_edits.put(document, (*table_key, key), data[key])
        for kind in _DEFINITIONS:
            for name, table in data.get(kind, {}).items():
                for key in (*table, *_defined(config.data, kind).get(name, ())):
                    toml_edits.put(document, (kind, name, key), table.get(key))
        for path in _unused(document.unwrap()):
            toml_edits.put(document, path, None)
    return kept


def _defined(data: dict[str, Any], kind: str) -> dict[str, Any]:
    """The lines, components, styles or themes in `data` that are a preset's."""
    table = data.get(kind)
    named = table.items() if isinstance(table, dict) else ()
    return {name: value for name, value in named if name.startswith(OWNER)}


def edited(config: Config) -> Iterator[Line]:
    """The preset lines in the config that are not as any preset has them."""

    def whole(config: Config, name: str) -> object:
        line, tables = config.line(name), _defined(config.data, "components")
        return line and (line, [tables.get(one) for one in line.components()])

    for name in _defined(config.data, "lines"):
        source = next((one for one in presets.every().values() if name in one.table["lines"]), None)
        unchanged = source and whole(source.config(config.path), name) == whole(config, name)
        if not unchanged and (line := config.line(name)):
            yield line


def _keep(lines: Lines, line: Line) -> str:
    """Make a preset's line, with its components, the person's own. Returns its new name."""
    config = lines.file.load()
    tables, copies = _defined(config.data, "components"), {}
    for name in filter(tables.__contains__, dict.fromkeys(line.components())):
        copies[name] = free_name(name, config.components())
        lines.set_component(copies[name], tables[name])
    name = free_name(line.name, config.lines())
    lines.fork(line.name, name, line.renaming(copies).definition())
    return name


def _unused(data: dict[str, Any]) -> list[tuple[str, str]]:
    """The preset definitions that no stack, and nothing of the person's, leads to."""
    unused = {
        (kind, name): data[kind].pop(name) for kind in _DEFINITIONS for name in _defined(data, kind)
    }
    named = set(_texts(data))
    while reached := [path for path in unused if path[1] in named]:
        named.update(text for path in reached for text in _texts(unused.pop(path)))
    return [*unused]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
