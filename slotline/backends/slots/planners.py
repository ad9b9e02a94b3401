"""The plans of on, off and heal, for one slot and one host. Planning writes nothing."""

from __future__ import annotations

import copy
import os

from slotline import files, paths
from slotline.backends.slots import messages, owners, splice, symlinks
from slotline.backends.slots.messages import describe
from slotline.backends.slots.plan import Note, Plan, Write
from slotline.backends.slots.state import SlotState, inherited
from slotline.backends.slots.wanted import Wanted
from slotline.backends.slots.writes import history_write, record_write, settings_write
from slotline.formats.document import Document
from slotline.formats.settings import parse_settings
from slotline.quickjson import dig
from slotline.stash import carried
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Displaced, Link


def plan_on(state: SlotState, wanted: Wanted) -> Plan:
    slot, harness = state.slot, state.slot.harness
    if state.link(wanted.host):
        plan = plan_heal(state, wanted)
        return plan._replace(
            summary="on, and brought up to date" if plan.changes_settings else "already on"
        )
    found = state.wiped[0]["displaced"]["value"] if state.wiped else state.value
    new, displaced = splice.take(state.document, harness.slot, wanted.keys_for(slot, found))
    note = messages.replaced(state, displaced)
    if wiped := state.wiped:
        displaced = wiped[0]["displaced"]
        note = messages.taken_up(state, displaced)
    elif state.data is None:
        displaced["created_file"] = True
        displaced["created_folders"] = files.missing_folders(slot.path)
    written = dig(new.value, harness.slot.key)
    link: Link = {
        "host": wanted.host,
        "command": wanted.command,
        "written": written,
        "displaced": displaced,
    }
    if state.target:
        link["target"] = state.target
    # An empty slot's chain is worth keeping only while it says which file to clean.
    older = [one for one in state.stranded if one in state.kept_stashes or "target" in one[0]]
    older = [one for one in older if one is not wiped]
    record = record_write(state, [*state.chain, link], older, wanted.config)

    notes = [
        note,
        Note("stash_file", f"Stash: {paths.tilde(state.record_file)}"),
    ]
    if wanted.host == OUR_HOST:
        notes.append(Note("undo", f"Undo: {slot.command_line('off')}"))
    warnings = []
    if slot.shared:
        program = owners.program_of(carried.split(wanted.command)[0]) or wanted.host
        warnings.append(
            f"{paths.tilde(slot.path)} is shared with everyone who has the project, and each of "
            f"them needs `{program}` on their PATH."
        )
    if state.data is not None and os.stat(slot.path).st_nlink > 1:
        warnings.append(
            f"{paths.tilde(slot.path)} is replaced whole, which parts it from its hard links. "
            "A symlink would be kept."
        )
    # The stash is durable before the slot is touched.
    writes = (record, settings_write(state, new))
    return Plan(slot, "on", writes, (*notes, *messages.reload(harness)), tuple(warnings))


def plan_off(state: SlotState, host: str = OUR_HOST) -> Plan:
    slot, harness, link = state.slot, state.slot.harness, state.link(host)
    if link is None:
        return _plan_not_held(state, host)
    index, displaced = state.chain.index(link), link["displaced"]
    chain = copy.deepcopy(state.chain)
    del chain[index]
    notes, writes, folders = [], [], []
    if index < len(chain):  # The host above takes over what this one displaced.
        chain[index]["displaced"] = displaced
        notes.append(Note("result", f"{chain[-1]['host']} still holds the slot."))
        writes.append(Write(slot.path, state.data, state.data))
    else:
        new = splice.restore(state.document, harness.slot, displaced)
        gone = displaced.get("created_file") and not new.text.strip()
        writes.append(settings_write(state, None if gone else new))
        folders = displaced.get("created_folders", []) if gone else []
        notes += [
            messages.came_back(state, displaced),
            *messages.dropped(state, new),
            *messages.reload(harness),
        ]
    for write in symlinks.clean(state, host):
        writes.append(write)
        notes.append(messages.cleaned(write.path))
    # The stash goes last.
    persons = state.chain[0]["displaced"]
    writes += history_write(state, {**link, "displaced": persons}, optional=True)
    writes.append(record_write(state, chain, state.stranded if chain else state.kept_stashes))
    return Plan(slot, "off", tuple(writes), tuple(notes), empty_folders=tuple(folders))


def plan_heal(state: SlotState, wanted: Wanted) -> Plan:
    """Write again what a host that holds the slot wants in it."""
    slot, harness, old = state.slot, state.slot.harness, state.link(wanted.host)
    assert old is not None
    chain, index = copy.deepcopy(state.chain), state.chain.index(old)
    link, new, changed = chain[index], state.document, []
    if index + 1 < len(chain):
        if wanted.command != link["command"]:
            _recommand(chain[index + 1]["displaced"], state.document, wanted.command)
            changed = ["command"]
    else:
        changed = state.drift(wanted)
        new = splice.write(
            state.document, harness.slot, wanted.keys_for(state.slot, inherited(link))
        )
        link["written"] = dig(new.value, harness.slot.key)
        if "command" in changed and state.command:
            link["former_command"] = state.command
    link["command"] = wanted.command
    writes = (record_write(state, chain, state.stranded, wanted.config), settings_write(state, new))
    recorded = state.record and state.record.get("config")
    if wanted.config and recorded and recorded != wanted.config:
        changed = [*changed, "config"]
    if not changed:
        return Plan(slot, "nothing to heal", writes)
    return Plan(slot, f"healed {', '.join(changed)}", writes, messages.reload(harness))


def _plan_not_held(state: SlotState, host: str) -> Plan:
    slot, summary, notes = state.slot, "already off", []
    taken = [link for chain in state.stranded for link in chain if link["host"] == host]
    if taken and state.owner != "none":
        summary = f"held by {state.owner} now, and left alone"
    if taken and state.kept_stashes:
        kept = describe(slot.harness, state.kept_stashes[-1][0]["displaced"])
        notes.append(Note("result", f"The stash keeps {kept}: {messages.choices(slot)}"))
    writes = symlinks.clean(state, host)
    notes += [messages.cleaned(write.path) for write in writes]
    if state.record:  # What a write that was cut short has left in it can go.
        writes.append(record_write(state, state.chain, state.kept_stashes))
    writes.append(Write(slot.path, state.data, state.data))
    made = [
        one for chain in state.recorded for one in chain[0]["displaced"].get("created_folders", [])
    ]
    folders = tuple(made) if state.data is None else ()
    return Plan(slot, summary, tuple(writes), tuple(notes), empty_folders=folders)


def _recommand(displaced: Displaced, like: Document, command: str) -> None:
    """Change the command of a host that is itself in another's stash."""
    holder = parse_settings(b"", like.file).put(("slot",), {"command": command})
    old, new = displaced["keys"]["command"], holder.source(("slot", "command")) or ""
    displaced["text"] = (displaced["text"] or "").replace(old, new)
    displaced["keys"]["command"] = new
    displaced["value"]["command"] = command
