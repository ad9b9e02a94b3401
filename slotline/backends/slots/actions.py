"""Deeds: which slots each one touches, and doing it. The app, the commands and the SDK all use it.

A project's shared file is other people's too, so it is written only when asked for by its scope.
The one exception is undoing that: turning all off gives back a shared file that was taken here.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from slotline import harnesses
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.plans import on_off_heal, restore_discard
from slotline.backends.slots.plans.our_contents import our_contents
from slotline.backends.slots.plans.plan import Note, Plan, carry_out
from slotline.backends.slots.plans.stash_writes import record_write
from slotline.backends.slots.reading import checks, originals, still_running
from slotline.backends.slots.reading.originals import StashedOriginal
from slotline.backends.slots.reading.state import SlotState, read_state
from slotline.backends.slots.reading.status import recorded_slots, slot_of, survey
from slotline.backends.slots.slot import Folder, Slot, locate, project_folder
from slotline.config.config import Config
from slotline.config.file import ConfigFile
from slotline.harnesses.base import Harness
from slotline.stash import location
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_argument
from slotline.stash.record import every_record
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig

Deed = Literal["on", "off", "flip", "heal", "restore", "discard"]


class Selection(NamedTuple):
    """An error stands in `slots` for a slot that could not be found or read."""

    deed: Deed
    slots: Sequence[Slot | SlotlineError]
    by_name: Sequence[Harness] = ()  # Detected, and passed over.
    shared: Sequence[Slot] = ()  # Ours, and passed over.
    # With all turned off: the other files that must not be left running slotline unsaid.
    must_be_off: Sequence[Slot] | None = None
    original: StashedOriginal | None = None  # To restore or discard, if not the newest waiting.
    host: str | None = None  # The host to turn off, if not slotline.


def detected(by_name: bool = False) -> list[Harness]:
    """The usual harnesses that are installed or, with `by_name`, the others."""
    return [one for one in harnesses.every() if bool(one.caveat) is by_name and one.detected()]


def candidates() -> list[Harness]:
    """The harnesses that a command which names none may mean.

    Beside a harness that runs a command, one that needs a bridge counts only once it is on. A
    script's bare `on` or `off` thus keeps its meaning on a machine that has both.
    """
    found, held = [one for one in harnesses.every() if one.detected()], held_by(OUR_HOST, "user")
    usual = [one for one in found if one.slot.takes_commands]
    return [one for one in found if one in usual or one in held] if usual else found


def held_by(host: str, scope: str) -> list[Harness]:
    """The harnesses in which the stash has `host` at that scope."""
    return [slot.harness for slot in recorded_slots(host)[0] if slot.scope == scope]


def select(deed: Deed, named: Iterable[Harness], scope: str, project: Folder = None) -> Selection:
    """One slot of each harness."""
    slots: list[Slot | SlotlineError] = []
    for harness in dict.fromkeys(named):
        try:
            gone = deed in ("off", "discard") and _in_deleted_project(harness, scope, project)
            slots.append(gone or locate(harness, scope, project))
        except SlotlineError as error:
            slots.append(error)
    return Selection(deed, slots)


def select_all(
    deed: Deed, named: Sequence[Harness] = (), scope: str | None = None, project: Folder = None
) -> Selection:
    """For "on", the `named` and the usual harnesses. Otherwise our slots, narrowed by the rest."""
    if deed == "on":
        usual = [one for one in detected() if (scope or "user") in one.scopes]
        selection = select(deed, [*named, *usual], scope or "user", project)
        return selection._replace(by_name=[one for one in detected(True) if one not in named])
    found = survey(folder := project_folder(project))
    if deed == "flip" and not found.all_on:
        off = [one.slot for one in found.usual if not one.on]
        on = [one.slot.harness for one in found.statuses if one.on]
        return Selection("on", off, [one for one in detected(True) if one not in on])

    held = [one for one in found.statuses if one.on]
    records = {one.state.record.path for one in held if one.state and one.state.record}
    recorded, errors = recorded_slots()

    def narrowed(slots: list[Slot]) -> list[Slot]:
        return [
            slot
            for slot in slots
            if scope in (None, slot.scope)
            and (not project or slot.project == folder)
            and (not named or slot.harness in named)
        ]

    slots = narrowed(
        [one.slot for one in held] + [one for one in recorded if one.path not in records]
    )
    deed = "off" if deed == "flip" else deed
    shared = [] if scope or project else [slot for slot in slots if _needs_asking(deed, slot)]
    selection = Selection(deed, [*(one for one in slots if one not in shared), *errors], (), shared)
    if deed != "off":
        return selection
    others = [one.slot for one in found.statuses]
    others += [
        slot for one in harnesses.every() for slot in still_running.files_read_by(one, folder)
    ]
    by_file = {os.path.realpath(slot.path): slot for slot in reversed(narrowed(others))}
    for slot in slots:
        by_file.pop(os.path.realpath(slot.path), None)
    return selection._replace(must_be_off=[*by_file.values()])


def select_original(deed: Deed, original_id: str) -> Selection:
    """An original in `slotline stash list`, and its slot."""
    for original in originals.every(survey(project_folder(None)).statuses):
        if original.id == original_id.lower():
            return Selection(deed, [original.slot], original=original)
    raise SlotlineError(f'No line has the id "{original_id}".', "`slotline stash list` shows them.")


def select_outdated(config: Config) -> Selection:
    """Our slots that `config` would write differently, to be healed."""
    slots = []
    for record in every_record()[0].values():
        slot, link = slot_of(record), record.chains[-1][-1]
        if slot and not slot.shared and link.host == OUR_HOST:
            connector = our_argument(link.command, "--connector")
            wanted = SlotContents(
                OUR_HOST, link.command, config.options(slot.harness.id, connector)
            )
            keys = slot.kind.differences(wanted.keys_for(slot, link.inherited), link.written)
            if keys and "refresh_interval" not in wanted.options:
                keys = [key for key in keys if key != _interval_set_by_hand(slot, link.written)]
            slots += [slot] if keys or record.config != config.path else []
    return Selection("heal", slots)


def still_on(given_back: Slot) -> list[Slot]:
    """The harness's other slots that slotline holds."""
    return [
        slot
        for slot in recorded_slots()[0]
        if slot.harness is given_back.harness
        and os.path.realpath(slot.path) != os.path.realpath(given_back.path)
        and isinstance(state := read_state(slot), SlotState)
        and state.link()
    ]


def plan(
    selection: Selection,
    slot: Slot,
    wanted: SlotContents | None = None,
    connector: str | None = None,
) -> Plan:
    """What the deed would write to one slot. `wanted` is for an SDK host's deed."""
    deed, original, state = selection.deed, selection.original, SlotState(slot, wanted)
    host = wanted.host if wanted else selection.host or OUR_HOST
    current = state.command_of(host)
    if deed == "restore" and original and original.displaced.get("removed"):
        remedy = "`slotline stash list --json` has the text, to paste where you want it."
        raise SlotlineError(f"{original.id} is {original.summary}, and no status line.", remedy)
    if deed == "restore" and original and state.chain:
        return _plan_other_original(state, original)
    if deed == "restore":
        return restore_discard.plan_restore(state, original)
    if deed == "discard":
        return restore_discard.plan_discard(state, original)
    # This needs neither the config nor a launcher, so that it works from any copy of slotline.
    if deed == "off" or (deed == "flip" and current):
        return on_off_heal.plan_off(state, host)
    if deed == "heal" and not current:
        return Plan(slot, f"not ours ({state.owner}), and left alone")
    if deed == "heal":
        return _plan_heal(state, wanted)
    return on_off_heal.plan_on(state, wanted or our_contents(state, ConfigFile().load(), connector))


def perform(
    selection: Selection,
    wanted: Callable[[Harness], SlotContents] | None = None,
    connector: str | None = None,
    dry_run: bool = False,
) -> Iterator[Plan | SlotlineError]:
    """Plan and apply for each slot. One refusal does not keep the others from being served."""
    served = []
    for slot in selection.slots:
        if isinstance(slot, SlotlineError):
            yield slot
            continue
        planner = partial(plan, selection, slot, wanted and wanted(slot.harness), connector)
        try:
            yield planner() if dry_run else carry_out(planner)
            served += [] if dry_run else [slot]
        except SlotlineError as error:
            yield error
    if selection.must_be_off is not None:
        yield from filter(None, map(still_running.why_still_on, [*served, *selection.must_be_off]))
        if not dry_run:
            files.remove_temporaries_in(location.folder())
            files.remove_temporaries_in(paths.folder("state"))


def _plan_heal(state: SlotState, wanted: SlotContents | None = None) -> Plan:
    connector = our_argument(state.command_of(), "--connector")
    wanted = wanted or our_contents(state, ConfigFile().load(), connector)
    return on_off_heal.plan_heal(state, wanted)


def _plan_other_original(state: SlotState, original: StashedOriginal) -> Plan:
    """The slot stays held, and `original` is what is drawn and what `off` puts back."""
    remembered = restore_discard.put_under_hosts(state, original)
    if state.link():
        writes = _plan_heal(state).writes
    else:
        writes = (record_write(state, state.chain, state.waiting),)
    note = Note(f"Your line is {original.summary} now, and `off` puts that one back.")
    return Plan(state.slot, "restored", (*remembered, *writes), (note,))


def _interval_set_by_hand(slot: Slot, written: object) -> str | None:
    """The key of the slot's refresh interval, if the person has changed it since we wrote it."""
    key, state = slot.kind.options.get("refresh_interval"), read_state(slot)
    if key and isinstance(state, SlotState) and dig(state.value, (key,)) != dig(written, (key,)):
        return key
    return None


def _needs_asking(deed: Deed, slot: Slot) -> bool:
    state = read_state(slot) if slot.shared else None
    link = isinstance(state, SlotState) and state.link()
    return bool(link and (deed != "off" or link.found or link.is_lost))


def _in_deleted_project(harness: Harness, scope: str, project: Folder) -> Slot | None:
    """Such a slot is known only by its stash."""
    folder = project and os.path.realpath(os.path.expanduser(project))
    slots = recorded_slots(host=None)[0] if folder and not os.path.isdir(folder) else []
    wanted = (harness, scope, folder)
    return next((one for one in slots if (one.harness, one.scope, one.project) == wanted), None)


def hiding_after(plan: Plan) -> Iterator[Finding]:
    """Why the bar would not be drawn here once `plan` is applied."""
    slot = plan.slot
    after = next(write.after for write in plan.writes if write.path == slot.path)
    return checks.hiding(SlotState(slot, planned=after), slot.project or project_folder(None))
