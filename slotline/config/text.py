"""The config's text while it is being edited. Each call changes only the key that it names."""

from typing import Any

from slotline.formats.document import Path, same
from slotline.formats.toml.document import TomlDocument
from slotline.formats.toml.spelling import spell_key
from slotline.system import paths
from slotline.system.errors import ConfigError
from slotline.system.quickjson import dig


class ConfigText:
    """Its values are as they are written, with their unknown keys and mistakes."""

    def __init__(self, document: TomlDocument) -> None:
        self.document = document

    def get(self, path: Path) -> Any:
        return dig(self.document.value, path)

    def table(self, path: Path) -> dict[str, Any]:
        """The table at `path`. Anything else counts as an empty one."""
        return value if isinstance(value := self.get(path), dict) else {}

    def require(self, path: Path, kind: type[list[Any] | dict[str, Any]]) -> None:
        """Refuse if `path` holds another kind of value, which an edit would have to overwrite."""
        if (value := self.get(path)) is not None and not isinstance(value, kind):
            raise ConfigError(
                f"{paths.tilde(self.document.file)} was not changed: {spell_key(path)} must be "
                f"{'a table' if kind is dict else 'an array'}.",
                "Mend it, and try again.",
            )

    def put(self, path: Path, value: Any) -> None:
        """Set one key, or with None remove it and any table that is left with nothing in it."""
        if value is not None:
            self._require_parents(path)
            self._accept(self.document.update(path, value), path, value)
        elif self.document.has(path):
            new = self.document.remove(path)
            for parent in (path[:depth] for depth in range(len(path) - 1, 0, -1)):
                if dig(new.value, parent) == {} and not new.comments(new.excerpt(parent) or ""):
                    new = new.remove(parent)
            self._accept(new, path, None)

    def put_table(self, path: Path, table: dict[str, Any]) -> None:
        """As `put`, but a new table gets a header of its own."""
        if self.document.has(path):
            self.put(path, table)
        else:
            self._require_parents(path)
            self._accept(self.document.add_table(path, table), path, table)

    def rename(self, path: Path, name: str) -> None:
        """Give the last key of `path` another name."""
        table = {name if key == path[-1] else key: one for key, one in self.get(path[:-1]).items()}
        self._accept(self.document.rename(path, name), path[:-1], table)

    def _require_parents(self, path: Path) -> None:
        for depth in range(1, len(path)):
            self.require(path[:depth], dict)

    def _accept(self, new: TomlDocument, path: Path, value: Any) -> None:
        self.document.prove(new, path, same(dig(new.value, path), value))
        self.document = new
