"""The plan of each deed, for one slot and one host. Planning writes nothing."""

from __future__ import annotations

import copy
import os

from slotline import files, paths
from slotline.backends.slots import messages, owners, splice, symlinks
from slotline.backends.slots.messages import describe
from slotline.backends.slots.plan import Note, Plan, Write
from slotline.backends.slots.state import SlotState, inherited
from slotline.backends.slots.wanted import Wanted
from slotline.errors import SlotlineError
from slotline.formats.document import Document
from slotline.formats.settings import parse_settings
from slotline.quickjson import dig
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Chain, Displaced, Link


def plan_on(state: SlotState, wanted: Wanted) -> Plan:
    slot, harness = state.slot, state.slot.harness
    if state.link(wanted.host):
        plan = plan_heal(state, wanted)
        return plan._replace(
            summary="on, and brought up to date" if plan.changes_settings else "already on"
        )
    new, displaced = splice.take(state.document, harness.slot, wanted.keys_for(slot, state.value))
    if state.data is None:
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
    record = _record(state, [*state.chain, link], older, wanted.config)

    notes = [
        messages.replaced(state, displaced),
        Note("stash_file", f"Stash: {paths.tilde(state.record_file)}"),
    ]
    if wanted.host == OUR_HOST:
        notes.append(Note("undo", f"Undo: {slot.command_line('off')}"))
    warnings = []
    if slot.shared:
        warnings.append(
            f"{paths.tilde(slot.path)} is shared with everyone who has the project, and each of "
            f"them needs `{owners.program_of(wanted.command) or wanted.host}` on their PATH."
        )
    if state.data is not None and os.stat(slot.path).st_nlink > 1:
        warnings.append(
            f"{paths.tilde(slot.path)} is replaced whole, which parts it from its hard links. "
            "A symlink would be kept."
        )
    # The stash is durable before the slot is touched.
    writes = (record, _settings(state, new))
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
        writes.append(_settings(state, None if gone else new))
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
    writes.append(_record(state, chain, state.stranded if chain else state.kept_stashes))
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
    writes = (_record(state, chain, state.stranded, wanted.config), _settings(state, new))
    recorded = state.record and state.record.get("config")
    if wanted.config and recorded and recorded != wanted.config:
        changed = [*changed, "config"]
    if not changed:
        return Plan(slot, "nothing to heal", writes)
    return Plan(slot, f"healed {', '.join(changed)}", writes, messages.reload(harness))


def plan_restore(state: SlotState) -> Plan:
    """Put a stranded stash back in its slot. Whatever is there now is stashed in its stead."""
    slot, harness = state.slot, state.slot.harness
    *others, chain = _stranded(state)
    if state.chain:
        raise SlotlineError(f"{slot.title} is held by {state.owner}. Turn that off first.")
    displaced = chain[0]["displaced"]
    new = splice.replace(state.document, harness.slot, displaced)
    notes = [messages.came_back(state, displaced)]
    newcomer = splice.displace(state.document, harness.slot)
    # The person's own keys stay in the slot, so with nothing but those there is nothing to stash.
    bare = isinstance(state.value, dict) and state.value.keys() <= set(harness.slot.kept)
    if newcomer["text"] is not None and not bare:
        aside: Link = {**chain[0], "displaced": newcomer, "set_aside": True}
        aside.pop("target", None)
        others.append([aside])
        notes.append(
            Note(
                "result",
                f"{describe(harness, newcomer)} is in the stash now, until you discard it.",
            )
        )
    # Both values are on record before the slot changes; the one that is back then drops out.
    both = _record(state, [], [chain, *others])
    last = _record(state, [], others)._replace(before=both.after)
    return Plan(
        slot, "restored", (both, _settings(state, new), last), (*notes, *messages.reload(harness))
    )


def plan_discard(state: SlotState) -> Plan:
    """Forget the newest stranded stash."""
    *others, chain = _stranded(state)
    note = Note("discarded", f"It was: {chain[0]['displaced']['text']}")
    return Plan(state.slot, "stash discarded", (_record(state, state.chain, others),), (note,))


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
        writes.append(_record(state, state.chain, state.kept_stashes))
    return Plan(slot, summary, tuple(writes), tuple(notes))


def _recommand(displaced: Displaced, like: Document, command: str) -> None:
    """Change the command of a host that is itself in another's stash."""
    holder = parse_settings(b"", like.file).put(("slot",), {"command": command})
    old, new = displaced["keys"]["command"], holder.source(("slot", "command")) or ""
    displaced["text"] = (displaced["text"] or "").replace(old, new)
    displaced["keys"]["command"] = new
    displaced["value"]["command"] = command


def _stranded(state: SlotState) -> list[Chain]:
    if not state.kept_stashes:
        raise SlotlineError(f"{state.slot.title} has no stash that is waiting for a decision.")
    return state.kept_stashes


def _record(
    state: SlotState, chain: Chain, stranded: list[Chain], config: str | None = None
) -> Write:
    after = state.record_with(chain, stranded, config)
    return Write(state.record_file, state.record_data, after, is_record=True)


def _settings(state: SlotState, new: Document | None) -> Write:
    slot, after = state.slot, new.encode() if new else None
    if after != state.data and (obstacle := files.why_read_only(slot.path)):
        key, excerpt = ".".join(slot.kind.key), new and new.excerpt(slot.kind.key)
        by_hand = f"set {key} by hand to:\n{excerpt}" if excerpt else f"remove {key} by hand."
        raise SlotlineError(f"{obstacle}. Make it writable, or {by_hand}")
    return Write(slot.path, state.data, after)
