"""config.toml on disk: read, and edited with its comments and line ends kept."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from slotline import files, paths
from slotline.errors import ConfigError
from slotline.formats.toml_parsing import read_toml
from slotline.lines.builtin import STARTER
from slotline.lines.config import Config

VERSION = 1


class Revision(NamedTuple):
    """One change to the config. None is no file."""

    before: bytes | None
    after: bytes | None


def _decode(data: bytes | None, path: str) -> tuple[str, str]:
    return ("", STARTER) if data is None else files.decode(data, path, ConfigError)


def parse(data: bytes | None, path: str) -> Config:
    """The config that `data` holds. With no file, the starter is in force."""
    value = read_toml(_decode(data, path)[1], path, ConfigError)
    version = value.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise ConfigError(f"{paths.tilde(path)}: version: must be a whole number, such as 1.")
    if version > VERSION:
        raise ConfigError(
            f"{paths.tilde(path)} has version {version}, and this slotline knows {VERSION}.",
            "Upgrade slotline; the file is left alone.",
        )
    return Config(value, path)


class ConfigFile:
    """`on_change` is called after every write, while the lock is still held."""

    def __init__(
        self, path: str | None = None, on_change: Callable[[Revision], object] | None = None
    ) -> None:
        self.path = path or paths.config_file()
        self.on_change = on_change

    def read(self) -> bytes | None:
        return files.read(self.path, ConfigError)

    def load(self) -> Config:
        return parse(self.read(), self.path)

    def revise(self, change: Callable[[Any, Config], object]) -> Revision:
        """What `change`, given the tomlkit document and its meaning, would make of the file."""
        from slotline.formats import toml_edits  # Only now, since tomlkit is slow to import.

        before = self.read()
        config, (bom, text) = parse(before, self.path), _decode(before, self.path)
        edited = toml_edits.edit(text, self.path, lambda document: change(document, config))
        if edited == text:
            return Revision(before, before)
        after = (bom + edited).encode()
        changed = parse(after, self.path)
        # A mistake that was there already must not block other changes, or its own repair.
        if new := [cause for cause in changed.causes if cause not in config.causes]:
            raise ConfigError(f"{paths.tilde(self.path)} was not changed: {new[0]}")
        return Revision(before, after)

    def edit(self, change: Callable[[Any, Config], object]) -> Revision:
        with files.locked():
            revision = self.revise(change)
            self.write(revision)
            return revision

    def write(self, revision: Revision) -> None:
        """Raises ChangedError, and writes nothing, unless the file still holds `before`."""
        if revision.before == revision.after:
            return
        with files.locked():
            if obstacle := files.why_read_only(self.path):
                raise ConfigError(f"{obstacle}. Make it writable, or edit it by hand.")
            files.replace(self.path, *revision, ConfigError)
            if self.on_change:
                self.on_change(revision)
