"""Everything on disk that the app shows, and the paths to watch for changes to it."""

import os
from typing import NamedTuple

from slotline import harnesses
from slotline.backends.changes.answers import SEES_GLYPHS
from slotline.backends.slots.reading import originals
from slotline.backends.slots.reading.originals import StashedOriginal
from slotline.backends.slots.reading.status import Survey, survey
from slotline.config.config import Config
from slotline.config.file import load_or_last_good
from slotline.harnesses.unsupported import NO_SLOT, NoSlot
from slotline.stash import history, location
from slotline.system import cache, paths
from slotline.system.errors import SlotlineError


class DiskState(NamedTuple):
    project: str
    slots: Survey
    config: Config  # The last good one, if there is a `config_error`.
    config_error: SlotlineError | None
    config_stamp: object  # It changes with each write to the config.
    no_slot: list[NoSlot]
    stashed: list[StashedOriginal]
    watched: tuple[str, ...]
    sees_glyphs: bool | None


def read_disk_state(project: str) -> DiskState:
    config, error = load_or_last_good(paths.config_file())
    slots = survey(project, config.options)
    watched = [config.path, os.path.join(os.path.dirname(config.path), "plugins")]
    watched += [one.slot.path for one in slots.listed]
    watched += [location.folder(), history.file(), cache.path("sessions")]
    watched += [os.path.expanduser(other.marker) for other in NO_SLOT]
    for harness in harnesses.every():
        watched += [os.path.normpath(f"{harness.folder()}/{name}") for name in harness.markers]
        watched += [os.path.normpath(path) for _, path in harness.layers(project)]
    no_slot = [other for other in NO_SLOT if other.detected()]
    return DiskState(
        project,
        slots,
        config,
        error,
        cache.stamp(config.path),
        no_slot,
        originals.every(slots.statuses),
        tuple(dict.fromkeys(watched)),
        SEES_GLYPHS.read(),
    )


def reread_config(on_disk: DiskState) -> DiskState:
    """The state after a change to the config. Slots are read again only if options changed."""
    config, error = load_or_last_good(on_disk.config.path)
    ids = [one.slot.harness.id for one in on_disk.slots.statuses]
    if any(config.options(one) != on_disk.config.options(one) for one in ids):
        return read_disk_state(on_disk.project)
    return on_disk._replace(
        config=config, config_error=error, config_stamp=cache.stamp(config.path)
    )
