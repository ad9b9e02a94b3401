"""config.toml on disk: read, edited on its text, and replaced."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from slotline.config.builtin import SCHEMA_FILE, STARTER
from slotline.config.config import Config
from slotline.config.document import ConfigDocument
from slotline.config.history import ConfigHistory, EarlierText
from slotline.config.keys import VERSION
from slotline.config.text import ConfigText
from slotline.system import cache, files, paths
from slotline.system.errors import ConfigError, SlotlineError


class Revision(NamedTuple):
    """One change to the config. None is no file."""

    before: bytes | None
    after: bytes | None


def _decode(data: bytes | None, path: str) -> tuple[str, str]:
    return ("", STARTER) if data is None else files.decode(data, path)


def parse(data: bytes | None, path: str) -> Config:
    """The config that `data` holds. With no file, the starter is in force."""
    value = ConfigDocument(text := _decode(data, path)[1], path).value
    check_version(value, path)
    return Config(value, path, text)


def check_version(value: dict[str, Any], path: str) -> None:
    version = value.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise ConfigError(f"{paths.tilde(path)}: version: must be a whole number, such as 1.")
    if version > VERSION:
        raise ConfigError(
            f"{paths.tilde(path)} has version {version}, and this slotline knows {VERSION}.",
            "Upgrade slotline; the file is left alone.",
        )


class ConfigFile:
    """Before each write, the text that it replaces goes to the history.

    Attributes:
        on_change: Called after every write, while the lock is still held.
        writer: What the history says has replaced a text.
    """

    _lock: Callable[[], AbstractContextManager[object]] = staticmethod(files.locked)

    def __init__(
        self,
        path: str | None = None,
        on_change: Callable[[], object] | None = None,
        writer: str = "a script",
    ) -> None:
        self.path = path or paths.config_file()
        self.on_change = on_change
        self.writer = writer
        self.history = ConfigHistory(self.path)

    def read(self) -> bytes | None:
        return files.read(self.path, paths.MOST_CONFIG_BYTES)

    def load(self) -> Config:
        return parse(self.read(), self.path)

    def prepare_for_editor(self) -> None:
        """Write the starter, if there is no file yet, and the schema that it names."""
        with files.locked():
            if (data := self.read()) is None:
                self.write(Revision(None, STARTER.encode()), keep=False)
            else:
                self._keep_schema(data)

    @contextmanager
    def editing(self) -> Iterator[tuple[ConfigText, Config]]:
        """Gives the text and its meaning, and then writes what was done to the text."""
        with self._lock():
            before = self.read()
            config, (bom, old) = parse(before, self.path), _decode(before, self.path)
            text = ConfigText(ConfigDocument(old, self.path, bom))
            yield text, config
            if text.document.text == old:
                return
            refusal = f"{paths.tilde(self.path)} was not changed:"
            try:
                after = text.document.encode()
            except UnicodeError:  # Bytes from a command line can be anything.
                raise ConfigError(f"{refusal} the new text is not UTF-8.") from None
            if len(after) > paths.MOST_CONFIG_BYTES:
                most = f"{paths.MOST_CONFIG_BYTES >> 20} MiB, the most that is read"
                raise ConfigError(f"{refusal} it would pass {most}.")
            # A mistake that was there already must not block other changes, or its own repair.
            if new := parse(after, self.path).causes_beyond(config):
                raise ConfigError(f"{refusal} {new[0]}")
            self.write(Revision(before, after))

    def restore(self, text: EarlierText) -> None:
        """Put back an earlier text, whatever the file holds now."""
        with self._lock():
            self.write(Revision(self.read(), text.data))

    def write(self, revision: Revision, keep: bool = True) -> None:
        """Raises ChangedError, and writes nothing, unless the file still holds `before`.

        With `keep` false, the replaced text does not go to the history.
        """
        if revision.before == revision.after:
            return
        with files.locked():
            if obstacle := files.why_read_only(self.path, "Make it writable, or edit it by hand."):
                raise ConfigError(obstacle.message, obstacle.remedy)
            if keep and self.read() == revision.before:
                replaced = STARTER.encode() if revision.before is None else revision.before
                self.history.keep(replaced, self.writer)
            files.replace(self.path, *revision)
            self._keep_schema(revision.after)
            if self.on_change:
                self.on_change()

    def _keep_schema(self, data: bytes | None) -> None:
        """Keep the schema current for a config that names it, and remove it with the config."""
        if data is not None and SCHEMA_FILE.encode() not in data:
            return
        from slotline.config import json_schema

        path = os.path.join(os.path.dirname(self.path), SCHEMA_FILE)
        wanted = None if data is None else json_schema.as_text().encode()
        with suppress(SlotlineError):  # Only an editor's hints depend on it.
            if (found := files.read(path)) != wanted:
                files.replace(path, found, wanted)


class Draft(ConfigFile):
    """A config that is edited in memory, so that many calls of the lines API make one revision."""

    _lock = nullcontext

    def __init__(self, file: ConfigFile) -> None:
        super().__init__(file.path)
        self.revision = Revision(data := file.read(), data)

    def read(self) -> bytes | None:
        return self.revision.after

    def write(self, revision: Revision, keep: bool = True) -> None:
        self.revision = self.revision._replace(after=revision.after)


def load_or_last_good(path: str) -> tuple[Config, SlotlineError | None]:
    """The file's config or, while the file is broken, the last one that parsed and the error."""
    # The text is kept rather than its meaning, so that it outlives an upgrade.
    copy = cache.path(f"last-good-{paths.digest(path)}.toml")
    try:
        data = ConfigFile(path).read()
        config = parse(data, path)
    except SlotlineError as error:
        try:
            return parse(cache.read_bytes(copy), path).forget_text(), error
        except SlotlineError:
            return parse(None, path), error
    if data is None:
        cache.remove(copy)
    elif data != cache.read_bytes(copy):
        cache.write_bytes(copy, data)
    return config, None
