"""One key of the config, as a person types it: where it is, what it holds, and changing it."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.config import folders, keys, overrides
from slotline.config.config import Config
from slotline.config.edits import items, rearrange
from slotline.config.edits.api import Lines, own_copy
from slotline.config.edits.rearrange import Spot
from slotline.config.keys import Key
from slotline.config.model import IMPLIED, ConfiguredComponent, Line, why_not_owned
from slotline.config.overrides import Target
from slotline.config.text import ConfigText
from slotline.formats.document import Path
from slotline.formats.toml.parsing import read_value
from slotline.formats.toml.scanner import KEY, KEY_PART, key_path
from slotline.formats.toml.spelling import spell_key
from slotline.looks.themes import THEMES
from slotline.system.errors import ConfigError, SlotlineError
from slotline.system.quickjson import dig
from slotline.text.suggest import meant, unknown

ROOT = Key("table", keys=keys.ROOT)
_MISTAKE = Key("text")  # A key that the file has and should not. It can be read and removed.
# What makes a component of one's own.
_DEFINING = dict.fromkeys(("use", *IMPLIED), Key("text"))


class Setting(NamedTuple):
    """`item` is the line and the spot of the one item, for an option in place."""

    path: Path
    key: Key
    item: tuple[Line, Spot] | None = None

    def __str__(self) -> str:
        return spell_key(self.path) + (f" in {self.item[0].name}" if self.item else "")


def find(config: Config, typed: str, line: str | None = None, to_set: bool = False) -> Setting:
    """With a `line`, it is a component's option in that line's item alone."""
    parts = _parts(typed)
    path: Path = ()
    key, item = ROOT, None
    written: Any = config.data
    if line is not None:
        if len(parts) != 3 or parts[0].lower() != "components":
            raise ConfigError("An item's option is named as components.model.color is.")
        edited = items.line_to_edit(config, line)
        item = edited, items.find(config, edited, parts[1])
        written = rearrange.item_at(*item)
        path, parts = ("components", parts[1]), parts[2:]
        key = Key("table", keys=_options(config.component(written)) | keys.ITEM)
    for part in parts:
        try:
            name, key = _below(config, path, key, part)
        except SlotlineError:
            if to_set or dig(written, [part]) is None:
                raise
            name, key = part, _MISTAKE
        path, written = (*path, name), dig(written, [name])
    return Setting(path, key, item)


def _parts(typed: str) -> list[str]:
    """A part such as git/branch needs no quotes, which a shell would take away."""
    with suppress(SlotlineError):
        if re.fullmatch(KEY, typed):
            return [key_path(part)[0] for part in re.findall(KEY_PART, typed)]
    raise ConfigError(f'"{typed}" is no key. A key is written as components.model.color is.')


def _below(config: Config, path: Path, table: Key, typed: str) -> tuple[str, Key]:
    """The name that the file has or would have for an entry of the table, and what it may hold."""
    entry = Key("table", keys=table.keys)
    match table.kind:
        case "table" if name := meant(typed, table.keys):
            return name, table.keys[name]
        case "table" if not path and (typed in keys.SLOT_OPTIONS or config.component(typed)):
            right = "options" if typed in keys.SLOT_OPTIONS else "components"
            raise ConfigError(f'unknown key "{typed}"; did you mean "{right}.{typed}"?')
        case "table":
            cause = unknown("key", typed, table.keys)
            raise ConfigError(f"{spell_key(path)}: {cause}" if path else cause)
        case "texts":
            return typed, Key("text")
        case "tables":
            return _table_name(config, path[0], typed), entry
        case "lines" if config.line(typed) or why_not_owned(typed):
            return items.line_to_edit(config, typed).name, entry
        case "lines":
            return typed, entry
        case "components":
            one = config.component(typed)
            if one is None and why_not_owned(typed):
                raise ConfigError(unknown("component", typed, config.components()))
            is_own = one is None or one.name != one.use
            options = (_DEFINING if is_own else {}) | _options(one)
            return config.component_key(one.name if one else typed)[1], Key("table", keys=options)
    raise ConfigError(f'{spell_key(path)} is no table, so it has no key "{typed}".')


def _options(component: ConfiguredComponent | None) -> dict[str, Key]:
    return {name: component.key(name) for name in component.options} if component else {}


def _table_name(config: Config, kind: str, typed: str) -> str:
    if kind == "harness":
        return config.tables.key_of(Target(harnesses.get(typed).id))[1]
    if kind not in folders.KINDS:
        return meant(typed, getattr(config, kind)) or typed
    return config.tables.table_to_edit(kind, typed)[1]


def read(key: Key, typed: str) -> Any:
    """The value that `typed` is for such a key. A wrong one is left for the reader to refuse."""
    match key.kind:
        case "text" | "icon" | "colour" | "hex" | "style" | "theme":
            return typed
        case "choice" if not isinstance(key.default, int):
            return meant(typed, key.choices) or typed
        case "glyphs":  # A bracket may be a glyph.
            with suppress(SlotlineError):
                if isinstance(pair := read_value(typed), list) and len(pair) == 2:
                    return pair
            return typed
    if typed.lstrip().startswith(("[", "{")):
        return read_value(typed)
    if key.kind in ("stack", "side", "hues"):
        return typed.replace(",", " ").split()
    with suppress(SlotlineError):
        return read_value(typed.lower())
    return typed


def written(config: Config, setting: Setting) -> Any:
    """What the file has for it, or None."""
    if setting.item:
        return dig(rearrange.item_at(*setting.item), setting.path[2:])
    return dig(config.data, setting.path)


def in_force(config: Config, setting: Setting) -> Any:
    """What the file has for it or else what holds instead, which may be None."""
    if (value := written(config, setting)) is not None:
        return value
    match setting.path:
        case ("lines", name, *rest) if line := config.line(name):
            return dig(line.definition(), rest)
        case ("components", _, option):
            one = component_of(config, setting)
            return one and one.options.get(option)
        case ("themes" | "styles" as kind, name, field):
            return getattr(getattr(config, kind).get(name), field, None)
        case (kind, _, *rest) if kind in overrides.KINDS and rest:
            table = config.tables.key_of(target_of(config, setting.path).weaker)
            return in_force(config, setting._replace(path=(*table, *rest)))
    return setting.key.default


def component_of(config: Config, setting: Setting) -> ConfiguredComponent | None:
    """The component whose option it is, with the item's own options if it is one in place."""
    if setting.path[0] != "components" or len(setting.path) != 3:
        return None
    item = setting.item and rearrange.item_at(*setting.item)
    return config.component(item or setting.path[1])


def target_of(config: Config, path: Path) -> Target:
    """Whose table a path is in."""
    match path:
        case ("harness", name, *_) if harness := harnesses.named(name):
            return Target(harness.id)
        case ("project", name, *_):
            return config.project_target(None, (), name)
        case ("profile", name, *_):
            return Target(None, (("profile", name),))
    return Target()


def put(lines: Lines, setting: Setting, value: Any) -> Setting:
    """Set it, or with None remove it. The result is where it now is: a built-in line is copied."""
    path = setting.path
    if setting.item:
        line, spot = setting.item
        new = rearrange.configure(line, spot, {path[2]: value})[0]
        name = lines.rewrite(line, new, alone=True)
        return setting._replace(item=(new._replace(name=name), spot))
    with lines.editing() as (text, config):
        if value is not None and len(path) > 1:
            path = (path[0], _prepare_table(text, config, path), *path[2:])
        text.put(path, value)
        # The file's own check would let one wrong value take the place of another.
        if causes := Config(text.document.value, config.path).causes_at(path):
            raise ConfigError(causes[0])
    return setting._replace(path=path)


def _prepare_table(text: ConfigText, config: Config, path: Path) -> str:
    """Make the table that gets a key mean what it has meant so far. Returns its name."""
    kind, name = table = path[:2]
    if kind == "lines" and (line := config.line(name)) and line.source != "config":
        return own_copy(text, config, line)
    if kind == "lines" and len(path) > 2 and isinstance(left := text.get(table), list):
        text.put(table, {"left": left})
    elif kind == "themes" and name in THEMES and text.get(table) is None:
        text.put_table(table, {"base": name})
    return name
