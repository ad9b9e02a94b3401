"""slotline as a host: its own claim, planned as any other host's is, and its config's effects."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from slotline.backends.slots import owners, planners
from slotline.backends.slots.drift import inherited
from slotline.backends.slots.plan import Plan, carry_out
from slotline.backends.slots.slot import Slot
from slotline.backends.slots.state import SlotState
from slotline.backends.slots.status import slot_of
from slotline.backends.slots.wanted import Wanted, our_wanted
from slotline.errors import SlotlineError
from slotline.lines.config import Config
from slotline.lines.config_file import ConfigFile, Revision
from slotline.stash.location import OUR_HOST
from slotline.stash.record import every_record

if TYPE_CHECKING:
    from slotline.lines.api import Lines


def plan_on(slot: Slot, config: Config, connector: str | None = None) -> Plan:
    state = SlotState(slot)
    return planners.plan_on(state, our_wanted(slot, config, connector, _our_command(state)))


def plan_off(slot: Slot) -> Plan:
    # It needs neither the config nor a launcher, so that it works from any copy of slotline.
    return planners.plan_off(SlotState(slot))


def plan_heal(slot: Slot, config: Config) -> Plan:
    state = SlotState(slot)
    if not (current := _our_command(state)):
        return planners.plan_heal(state, Wanted(OUR_HOST, "", {}))
    connector = owners.our_argument(current, "--connector")
    return planners.plan_heal(state, our_wanted(slot, config, connector, current))


def _our_command(state: SlotState) -> str | None:
    link = state.link()
    return link and (state.command if link is state.chain[-1] else link["command"])


def follow_config(config: Config) -> list[SlotlineError]:
    """Update the slots whose options the config has changed. Returns what could not be."""
    errors = []
    for record in every_record()[0].values():
        slot, link = slot_of(record), record["chain"][-1]
        # A project's shared file is written only when that is asked for.
        if slot is None or slot.shared or link["host"] != OUR_HOST:
            continue
        options = config.options(
            slot.harness.id, owners.our_argument(link["command"], "--connector")
        )
        wanted = Wanted(OUR_HOST, link["command"], options).keys_for(slot, inherited(link))
        if slot.kind.differences(wanted, link["written"]) or record.get("config") != config.path:
            try:
                carry_out(lambda slot=slot: plan_heal(slot, config))  # type: ignore[misc]
            except SlotlineError as error:
                errors.append(error)
    return errors


def config_file(
    warn: Callable[[SlotlineError], object], changed: Callable[[Revision], object] | None = None
) -> ConfigFile:
    """The config, wired so that each change reaches the slots that we hold."""

    def follow(revision: Revision) -> None:
        if changed:
            changed(revision)
        for error in follow_config(file.load()):
            warn(error)

    file = ConfigFile(on_change=follow)
    return file


def open_lines(harness: str | None, warn: Callable[[SlotlineError], object]) -> Lines:
    # Only now, since it brings tomlkit, which is slow to import.
    from slotline.lines.api import Lines

    return Lines(config_file(warn), harness)
