"""What on, off and heal come to for one slot and one host. Planning writes nothing."""

from __future__ import annotations

import copy
import os

from slotline import files
from slotline import paths as places
from slotline.backends.slots import messages as wording
from slotline.backends.slots import owners, splice
from slotline.backends.slots import symlinks as targets
from slotline.backends.slots.drift import drift, inherited
from slotline.backends.slots.messages import describe
from slotline.backends.slots.plan import Plan, Write
from slotline.backends.slots.state import Holding
from slotline.backends.slots.wanted import Claim
from slotline.errors import SettingsError, SlotlineError
from slotline.formats.document import Document
from slotline.formats.settings import parse_settings
from slotline.quickjson import dig
from slotline.stash.location import OUR_HOST
from slotline.stash.record import Chain, Displaced, Link


def plan_on(holding: Holding, claim: Claim) -> Plan:
    slot, harness = holding.slot, holding.slot.harness
    if holding.link(claim.host):
        plan = plan_heal(holding, claim)
        return plan._replace(
            summary="on, and brought up to date" if plan.changes_settings else "already on"
        )
    new, displaced = splice.take(holding.document, harness, claim.keys_for(slot, holding.value))
    if holding.data is None:
        displaced["created_file"] = True
        displaced["created_folders"] = files.missing_folders(slot.path)
    written = dig(new.value, harness.slot)
    link: Link = {
        "host": claim.host,
        "command": claim.command,
        "written": written,
        "displaced": displaced,
    }
    if holding.target:
        link["target"] = holding.target
    # An empty slot's chain is worth keeping only while it says which file to clean.
    older = [one for one in holding.stranded if one in holding.kept_stashes or "target" in one[0]]
    record = _record(holding, [*holding.chain, link], older, claim.config)

    notes = [wording.replaced(holding, displaced), f"Stash: {places.tilde(holding.record_file)}"]
    if claim.host == OUR_HOST:
        notes.append(f"Undo: {slot.command_line('off')}")
    warnings = []
    if slot.shared:
        warnings.append(
            f"{places.tilde(slot.path)} is shared with everyone who has the project, and each of "
            f"them needs `{owners.program_of(claim.command) or claim.host}` on their PATH."
        )
    if holding.data is not None and os.stat(slot.path).st_nlink > 1:
        warnings.append(
            f"{places.tilde(slot.path)} is replaced whole, which parts it from its hard links. "
            "A symlink would be kept."
        )
    # The stash is durable before the slot is touched.
    writes = (record, _settings(holding, new))
    return Plan(slot, "on", writes, (*notes, *wording.reload(harness)), tuple(warnings))


def plan_off(holding: Holding, host: str = OUR_HOST) -> Plan:
    slot, harness, link = holding.slot, holding.slot.harness, holding.link(host)
    if link is None:
        return _plan_not_held(holding, host)
    index, displaced = holding.chain.index(link), link["displaced"]
    chain = copy.deepcopy(holding.chain)
    del chain[index]
    notes, writes, folders = [], [], []
    if index < len(chain):  # The host above takes over what this one displaced.
        chain[index]["displaced"] = displaced
        notes.append(f"{chain[-1]['host']} still holds the slot.")
        writes.append(Write(slot.path, holding.data, holding.data))
    else:
        new = splice.restore(holding.document, harness, displaced)
        gone = displaced.get("created_file") and not new.text.strip()
        writes.append(_settings(holding, None if gone else new))
        folders = displaced.get("created_folders", []) if gone else []
        notes += [
            wording.came_back(holding, displaced),
            *wording.dropped(holding, new),
            *wording.reload(harness),
        ]
    for write in targets.clean(holding, host):
        writes.append(write)
        notes.append(wording.cleaned(write.path))
    # The stash goes last.
    writes.append(_record(holding, chain, holding.stranded if chain else holding.kept_stashes))
    return Plan(slot, "off", tuple(writes), tuple(notes), empty_folders=tuple(folders))


def plan_heal(holding: Holding, claim: Claim) -> Plan:
    """Put the claim back where the host still holds the slot. It never takes one."""
    slot, harness, old = holding.slot, holding.slot.harness, holding.link(claim.host)
    if old is None:
        return Plan(slot, f"not ours ({holding.owner}), and left alone")
    chain, index = copy.deepcopy(holding.chain), holding.chain.index(old)
    link, new, changed = chain[index], holding.document, []
    if index + 1 < len(chain):
        if claim.command != link["command"]:
            _recommand(chain[index + 1]["displaced"], holding.document, claim.command)
            changed = ["command"]
    else:
        changed = drift(holding, claim)
        new = splice.write(holding.document, harness, claim.keys_for(holding.slot, inherited(link)))
        link["written"] = dig(new.value, harness.slot)
        if "command" in changed and holding.command:
            link["former_command"] = holding.command
    link["command"] = claim.command
    writes = (_record(holding, chain, holding.stranded, claim.config), _settings(holding, new))
    recorded = holding.record and holding.record.get("config")
    if claim.config and recorded and recorded != claim.config:
        changed = [*changed, "config"]
    if not changed:
        return Plan(slot, "nothing to heal", writes)
    return Plan(slot, f"healed {', '.join(changed)}", writes, wording.reload(harness))


def plan_restore(holding: Holding) -> Plan:
    """Put a stranded stash back in its slot. Whatever is there now is stashed in its stead."""
    slot, harness = holding.slot, holding.slot.harness
    *others, chain = _stranded(holding)
    if holding.chain:
        raise SlotlineError(f"{slot.title} is held by {holding.owner}. Turn that off first.")
    displaced = chain[0]["displaced"]
    new = splice.replace(holding.document, harness, displaced)
    notes = [f"Restored {describe(harness, displaced)} in {places.tilde(slot.path)}."]
    newcomer = splice.displace(holding.document, harness)
    # The person's own keys stay in the slot, so with nothing but those there is nothing to stash.
    bare = isinstance(holding.value, dict) and holding.value.keys() <= set(harness.kept)
    if newcomer["text"] is not None and not bare:
        aside: Link = {**chain[0], "displaced": newcomer, "set_aside": True}
        aside.pop("target", None)
        others.append([aside])
        notes.append(f"{describe(harness, newcomer)} is in the stash now, until you discard it.")
    # Both values are on record before the slot changes; the one that is back then drops out.
    both = _record(holding, [], [chain, *others])
    last = _record(holding, [], others)._replace(before=both.after)
    return Plan(
        slot, "restored", (both, _settings(holding, new), last), (*notes, *wording.reload(harness))
    )


def plan_discard(holding: Holding) -> Plan:
    """Forget the newest stranded stash."""
    *others, chain = _stranded(holding)
    note = f"It was: {chain[0]['displaced']['text']}"
    return Plan(
        holding.slot, "stash discarded", (_record(holding, holding.chain, others),), (note,)
    )


def _plan_not_held(holding: Holding, host: str) -> Plan:
    slot, summary, notes = holding.slot, "already off", []
    taken = [link for chain in holding.stranded for link in chain if link["host"] == host]
    if taken and holding.owner != "none":
        summary = f"held by {holding.owner} now, and left alone"
    if taken and holding.kept_stashes:
        kept = describe(slot.harness, holding.kept_stashes[-1][0]["displaced"])
        notes.append(f"The stash keeps {kept}: {wording.choices(slot)}")
    writes = targets.clean(holding, host)
    notes += [wording.cleaned(write.path) for write in writes]
    if holding.record:  # What a write that was cut short has left in it can go.
        writes.append(_record(holding, holding.chain, holding.kept_stashes))
    return Plan(slot, summary, tuple(writes), tuple(notes))


def _recommand(displaced: Displaced, like: Document, command: str) -> None:
    """Change the command of a host that is itself in another's stash."""
    holder = parse_settings(b"", like.file).put(("slot",), {"command": command})
    old, new = displaced["keys"]["command"], holder.source(("slot", "command")) or ""
    displaced["text"] = (displaced["text"] or "").replace(old, new)
    displaced["keys"]["command"] = new
    displaced["value"]["command"] = command


def _stranded(holding: Holding) -> list[Chain]:
    if not holding.kept_stashes:
        raise SlotlineError(f"{holding.slot.title} has no stash that is waiting for a decision.")
    return holding.kept_stashes


def _record(
    holding: Holding, chain: Chain, stranded: list[Chain], config: str | None = None
) -> Write:
    after = holding.record_with(chain, stranded, config)
    return Write(holding.record_file, holding.record_data, after, is_record=True)


def _settings(holding: Holding, new: Document | None) -> Write:
    slot, after = holding.slot, new.encode() if new else None
    if after != holding.data and (obstacle := files.why_read_only(slot.path)):
        key, excerpt = ".".join(slot.harness.slot), new and new.excerpt(slot.harness.slot)
        by_hand = f"set {key} by hand to:\n{excerpt}" if excerpt else f"remove {key} by hand."
        raise SettingsError(f"{obstacle}. Make it writable, or {by_hand}")
    return Write(slot.path, holding.data, after)
