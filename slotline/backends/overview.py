"""Everything on disk that the app shows, read in one go, and the paths whose change outdates it."""

from __future__ import annotations

import os
from typing import NamedTuple

from slotline import cache, files, harnesses, paths
from slotline.backends.slots import owners
from slotline.backends.slots.status import Status, recorded_slots, survey
from slotline.errors import ConfigError
from slotline.harnesses.unsupported import NO_SLOT, NoSlot
from slotline.lines.config import Config
from slotline.lines.last_good import load_or_last_good
from slotline.stash import location


class Overview(NamedTuple):
    project: str
    statuses: list[Status]  # Those of harnesses that are not installed too.
    config: Config  # The last good one, if there is a `config_error`.
    config_error: ConfigError | None
    no_slot: list[NoSlot]
    damaged_records: list[str]  # Those that no slot's row reports.
    read_only: frozenset[str]
    watched: tuple[str, ...]

    @property
    def listed(self) -> list[Status]:
        return [one for one in self.statuses if one.relevant]

    @property
    def usual(self) -> list[Status]:
        """The slots that "all" means. An unverified harness is taken only by name."""
        return [
            one
            for one in self.statuses
            if one.detected and one.slot.scope == "user" and one.slot.harness.verified
        ]

    @property
    def all_on(self) -> bool:
        """Whether nothing is left to take. A file that must be refused would never let it be so."""
        wanting = [one for one in self.usual if not one.on and one.state]
        takeable = [one for one in wanting if one.slot.path not in self.read_only]
        return not takeable and any(one.on for one in self.statuses)

    @property
    def offers_import(self) -> bool:
        return any(map(has_ccstatusline, self.statuses))

    def status_at(self, path: str | None) -> Status:
        """The slot in that file or, if there is none now, the first that is worth showing."""
        listed = self.listed or self.statuses
        return next((one for one in listed if one.slot.path == path), listed[0])


def has_ccstatusline(status: Status) -> bool:
    original = status.state and status.state.original
    return "ccstatusline" in (status.owner, original and owners.owner(original["value"]))


def read_overview(project: str) -> Overview:
    config, error = load_or_last_good(paths.config_file())
    statuses = survey(project, config.options)
    said = {str(finding) for one in statuses for finding in one.findings}
    listed_files = [one.slot.path for one in statuses if one.relevant]

    watched = [config.path, os.path.join(os.path.dirname(config.path), "plugins"), *listed_files]
    watched += [location.folder(), cache.path("sessions")]
    watched += [os.path.expanduser(other.marker) for other in NO_SLOT]
    for harness in harnesses.every():
        watched += [os.path.normpath(f"{harness.folder()}/{name}") for name in harness.markers]
        watched += [os.path.normpath(path) for _, path in harness.layers(project)]
    return Overview(
        project,
        statuses,
        config,
        error,
        [other for other in NO_SLOT if other.detected()],
        [str(one) for one in recorded_slots()[1] if str(one) not in said],
        frozenset(filter(files.why_read_only, listed_files)),
        tuple(dict.fromkeys(watched)),
    )


def reread_config(overview: Overview) -> Overview:
    """After a change to the config. The slots are read too only if it can have reached them."""
    config, error = load_or_last_good(overview.config.path)
    ids = [one.slot.harness.id for one in overview.statuses]
    if any(
        config.arrangement(one).options != overview.config.arrangement(one).options for one in ids
    ):
        return read_overview(overview.project)
    return overview._replace(config=config, config_error=error)
