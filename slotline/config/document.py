"""config.toml as a document in which slotline's own keys may be written in any letter case."""

from functools import cache, cached_property
from typing import Any

from slotline import components
from slotline.config import keys
from slotline.formats.document import Path
from slotline.formats.toml.document import TomlDocument
from slotline.formats.toml.scanner import Statement
from slotline.system.quickjson import dig

_NAMED = ("tables", "lines", "components", "lists")  # The kinds whose entries the person names.


class ConfigDocument(TomlDocument):
    """Its value and its paths have those keys in lower case. Its text keeps them as they are."""

    def _parse(self) -> dict[str, Any]:
        value: dict[str, Any] = self._lowered(self._as_written, ())
        return value

    @cached_property
    def _as_written(self) -> dict[str, Any]:
        return super()._parse()

    def _scan(self) -> list[Statement]:
        return [
            one._replace(path=self._path(one.path), table=self._path(one.table))
            for one in super()._scan()
        ]

    def _lowered(self, value: Any, path: Path) -> Any:
        if isinstance(value, list):
            return [self._lowered(item, path) for item in value]
        if not isinstance(value, dict):
            return value
        names = {key: _lowered_key(path, key, value) for key in value}
        return {name: self._lowered(value[key], (*path, name)) for key, name in names.items()}

    def _path(self, written: Path) -> Path:
        path: Path = ()
        for depth, key in enumerate(written):
            siblings = () if key.islower() else dig(self._as_written, written[:depth])
            path += (_lowered_key(path, key, siblings if isinstance(siblings, dict) else {}),)
        return path


def _lowered_key(table: Path, key: str, siblings: dict[str, Any]) -> str:
    """A name of the person's own stays as it is. So does a key that is there in two spellings."""
    if key.islower() or (lower := key.lower()) not in _our_keys():
        return key
    holds_names = len(table) == 1 and table[0] in keys.ROOT and keys.ROOT[table[0]].kind in _NAMED
    is_twice = sum(one.lower() == lower for one in siblings) > 1
    return key if holds_names or is_twice or table[-1:] == ("aliases",) else lower


@cache
def _our_keys() -> set[str]:
    tables = (keys.ROOT, keys.LINE, keys.PLACEMENT, keys.ITEM, keys.THEME, keys.STYLE)
    options = (one.options for one in components.every().values())
    return set().union(*tables, keys.SLOT_OPTIONS, keys.SHARED_OPTIONS, *options)
