"""The plans of on, off and heal, for one slot and one host. Planning writes nothing."""

import copy
import os

from slotline.backends.slots.commands import owners
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.files.slot_file import Change
from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans import messages, symlink_targets
from slotline.backends.slots.plans.plan import Note, Plan
from slotline.backends.slots.plans.stash_writes import history_write, keeping_removed, record_write
from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.state import SlotState
from slotline.formats.document import Document
from slotline.formats.settings import parse_settings
from slotline.stash import carried
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Chain, Displaced, Link, link_of, original_of
from slotline.system import files, paths


def plan_on(state: SlotState, wanted: SlotContents) -> Plan:
    slot, harness = state.slot, state.slot.harness
    if state.link(wanted.host):
        plan = plan_heal(state, wanted)
        summary = "on, and brought up to date" if plan.changes_settings else "already on"
        return plan._replace(summary=summary)
    found = state.to_displace
    displaced, change = state.file.displace(), state.file.take(wanted.keys_for(slot, found))
    note = messages.replaced(state, displaced)
    if emptied := state.emptied:
        displaced = original_of(emptied)
        note = messages.drawn_again(state, displaced)
    elif state.data is None:
        displaced["created_file"] = True
        displaced["created_folders"] = files.missing_folders(slot.path)
    if not (state.file.present or slot.kind.takes_commands):
        _keep_what_was_made(displaced, state.last_displaced)
    displaced = _with_beside(displaced, change)
    link = Link(wanted.host, wanted.command, change.value, displaced, state.target)
    # An empty slot's chain is worth keeping only while it says which file to clean.
    older = [one for one in state.waiting if one in state.waiting_with_original or one[0].target]
    older = [one for one in older if one is not emptied]
    record = record_write(state, [*state.chain, link], older, wanted.config)

    notes = [
        note,
        *messages.beside(state, change),
        *messages.refreshes(state, wanted, found),
        Note(f"Stash: {paths.tilde(state.record_file)}", "stash_file"),
    ]
    if wanted.host == OUR_HOST:
        notes.append(Note(f"Undo: {slot.command_line('off')}", "undo"))
    warnings = []
    if slot.shared:
        program = owners.program_of(carried.split(wanted.command)[0]) or wanted.host
        warnings.append(
            f"{paths.tilde(slot.path)} is shared with everyone who has the project, and each of "
            f"them needs `{program}` on their PATH."
        )
    # The stash is durable before the slot is touched.
    writes = (record, *change.writes)
    made = tuple(files.missing_folders(slot.path))  # They stay empty if the write fails.
    notes += messages.reload(harness)
    return Plan(slot, "on", writes, tuple(notes), tuple(warnings), made, takes_slot=True)


def plan_off(state: SlotState, host: str = OUR_HOST) -> Plan:
    slot, harness, link = state.slot, state.slot.harness, state.link(host)
    if link is None:
        return _plan_not_held(state, host)
    index, displaced = state.chain.index(link), link.displaced
    chain = [one for one in state.chain if one is not link]
    notes, writes, made = [], [], []
    if index < len(chain):  # The host above takes over what this one displaced.
        chain[index] = chain[index]._replace(displaced=displaced)
        notes.append(Note(f"{chain[-1].host} still holds the slot."))
        writes.append(state.file.unchanged)
    else:
        change = state.file.restore(displaced)
        writes += change.writes
        made = _made(state, writes, [state.chain[index:]])
        notes += [
            messages.came_back(state, displaced),
            *messages.beside(state, change),
            *map(Note, change.remarks),
            *messages.reload(harness),
        ]
    cleaned, said = symlink_targets.clean(state, host)
    writes, notes = writes + cleaned, notes + said
    # The stash goes last.
    writes += history_write(state, link._replace(displaced=original_of(state.chain)), optional=True)
    waiting = state.waiting if chain else state.waiting_with_original
    writes.append(record_write(state, chain, waiting))
    return keeping_removed(Plan(slot, "off", tuple(writes), tuple(notes), made=tuple(made)))


def plan_heal(state: SlotState, wanted: SlotContents) -> Plan:
    """Write again what a host that holds the slot wants in it."""
    slot, harness, link = state.slot, state.slot.harness, state.link(wanted.host)
    assert link is not None
    chain, index, changed = copy.deepcopy(state.chain), state.chain.index(link), []
    healed = link._replace(command=wanted.command)
    settings: tuple[Write, ...] = (state.file.unchanged,)
    if index + 1 < len(chain):
        if wanted.command != link.command:
            _change_command(chain[index + 1].displaced, state.file.document, wanted.command)
            changed = ["command"]
    else:
        changed = state.drift(wanted)
        change = state.file.write(wanted.keys_for(state.slot, link.inherited))
        settings, displaced = change.writes, _with_beside(link.displaced, change)
        healed = healed._replace(written=change.value, displaced=displaced)
        if "command" in changed and state.command:
            healed = healed._replace(former_command=state.command)
    chain[index] = healed
    writes = (record_write(state, chain, state.waiting, wanted.config), *settings)
    recorded = state.record and state.record.config
    if wanted.config and recorded and recorded != wanted.config:
        changed = [*changed, "config"]
    if not changed:
        return Plan(slot, "nothing to heal", writes)
    notes = (*messages.refreshes(state, wanted, link.inherited), *messages.reload(harness))
    return Plan(slot, f"healed {', '.join(changed)}", writes, notes)


def _plan_not_held(state: SlotState, host: str) -> Plan:
    slot, summary, notes = state.slot, "already off", []
    taken = any(link_of(chain, host) for chain in state.waiting)
    if taken and state.owner != "none":
        summary = f"held by {descriptions.holder(state)} now, and left alone"
    if taken and state.waiting_original:
        what = descriptions.describe(slot.harness, state.waiting_original)
        notes.append(Note(f"The stash keeps {what}: {descriptions.choices(slot)}"))
    writes, said = symlink_targets.clean(state, host)
    notes += said
    for write in state.file.tidy(state.last_displaced) if host == OUR_HOST else ():
        writes.append(write)
        if write.before != write.after:
            notes.append(Note(f"Removed what was left of slotline in {paths.tilde(write.path)}."))
    if state.record:  # What a write that was cut short has left in it can go.
        writes.append(record_write(state, state.chain, state.waiting_with_original))
    if all(write.path != slot.path for write in writes):
        writes.append(state.file.unchanged)
    made = _made(state, writes, state.recorded)
    return keeping_removed(Plan(slot, summary, tuple(writes), tuple(notes), made=tuple(made)))


def _made(state: SlotState, writes: list[Write], chains: list[Chain]) -> list[str]:
    """The files and folders that were made for `chains`, and that `writes` leave unused."""
    slot, links = state.slot, [chain[0] for chain in chains]
    # A symlink that was there before us is the person's. One that has come since stands for ours.
    persons = [slot.path for link in links if link.target]
    for link in links:
        beside = link.displaced.get("beside", {})
        persons += [
            os.path.join(slot.folder, name) for name in beside if "was_link" in beside[name]
        ]
    gone = [write.path for write in writes if write.after is None and not write.is_record]
    folders = [one for link in links for one in link.displaced.get("created_folders", [])]
    files_made = [path for path in gone if links and path not in persons]
    return files_made + (folders if slot.path in gone else [])


def _keep_what_was_made(displaced: Displaced, earlier: Displaced | None) -> None:
    """What was made for a bridge that has gone from its slot since is still ours to remove."""
    if earlier and earlier.get("created_file"):
        displaced["created_file"] = True
        folders = {*displaced.get("created_folders", []), *earlier.get("created_folders", [])}
        displaced["created_folders"] = sorted(folders, key=len, reverse=True)
    if earlier and "beside" in earlier:
        displaced["beside"] = earlier["beside"]


def _with_beside(displaced: Displaced, change: Change) -> Displaced:
    beside = {**displaced.get("beside", {}), **change.beside}
    return {**displaced, "beside": beside} if beside else displaced


def _change_command(displaced: Displaced, like: Document, command: str) -> None:
    """Change the command of a host that is itself in another's stash."""
    holder = parse_settings(b"", like.file).put(("slot",), {"command": command})
    old, new = displaced["keys"]["command"], holder.source(("slot", "command")) or ""
    displaced["text"] = (displaced["text"] or "").replace(old, new)
    displaced["keys"]["command"] = new
    displaced["value"]["command"] = command
