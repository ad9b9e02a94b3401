"""Changes to the config: each reaches the slots that we hold."""

from collections.abc import Callable

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.errors import SlotlineError
from slotline.lines.api import Lines
from slotline.lines.config_file import ConfigFile


def config_file(warn: Callable[[SlotlineError], object]) -> ConfigFile:
    """The config, set up so that each change reaches our slots. `warn` hears where it could not."""

    def follow() -> None:
        for result in actions.perform(actions.select_outdated(file.load())):
            if isinstance(result, SlotlineError):
                warn(result)

    file = ConfigFile(on_change=follow)
    return file


def open_lines(harness: str | None, warn: Callable[[SlotlineError], object]) -> Lines:
    """The lines API for a harness's id, as a person typed it, or for the shared stack."""
    return Lines(config_file(warn), harness and harnesses.get(harness).id)
