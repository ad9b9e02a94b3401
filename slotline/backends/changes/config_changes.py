"""Changes to the config: each reaches the slots that we hold."""

import os
from collections.abc import Callable

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.backends.slots.slot import project_folder
from slotline.config.config import Config
from slotline.config.edits.api import Lines
from slotline.config.file import ConfigFile
from slotline.config.overrides import Target
from slotline.harnesses.base import Harness
from slotline.system.errors import SlotlineError


def config_file(
    writer: str,
    warn: Callable[[SlotlineError], object],
    tell: Callable[[str], object] | None = None,
) -> ConfigFile:
    """The config, set up so that each change reaches our slots.

    `writer` is for the history. `warn` hears where a change could not reach, and `tell` of a
    setting that it has brought with it.
    """

    def follow() -> None:
        try:
            config = file.load()
        except SlotlineError:  # A broken text was saved or restored. Whoever reads it says why.
            return
        for result in actions.perform(actions.select_outdated(config)):
            if isinstance(result, SlotlineError):
                warn(result)
            elif tell and any(note.code == "refresh" for note in result.notes):
                tell(" ".join(note.text for note in result.notes))

    file = ConfigFile(on_change=follow, writer=writer)
    return file


def open_lines(file: ConfigFile, kind: str, name: str | None) -> Lines:
    """The lines API for a "harness", "profile" or "project", by a name that a person typed.

    With no name it is for the shared stack.
    """
    if name is None or kind == "harness":
        return Lines(file, name and harnesses.get(name).id)
    folder, config = os.path.abspath(os.path.expanduser(name)), file.load()
    table = config.tables.table_to_edit(kind, folder)
    if kind == "project":
        return Lines(file, config.project_target(None, _profiles(), folder))
    # The harness, where it can be told, gives the stack that a new one starts from.
    harness = next((one.id for one in harnesses.every() if _folder_of(one) == folder), None)
    return Lines(file, Target(harness, (table,)))


def in_this_shell(config: Config) -> Config:
    """The config as it is in the current folder, with the profiles that variables have chosen."""
    return config.here(_profiles(), project_folder(None))


def _profiles() -> list[str]:
    every = harnesses.every()
    return [_folder_of(one) for one in every if one.user_file() != one.usual_file()]


def _folder_of(harness: Harness) -> str:
    return os.path.abspath(harness.folder())
