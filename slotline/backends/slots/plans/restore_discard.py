"""The plans that restore or discard an original from the stash or the history."""

import copy
import os

from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans import messages
from slotline.backends.slots.plans.plan import Note, Plan
from slotline.backends.slots.plans.stash_writes import history_write, keeping_removed, record_write
from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.originals import StashedOriginal
from slotline.backends.slots.reading.state import SlotState
from slotline.stash import history
from slotline.stash.record import Chain, Link, original_of
from slotline.system import files, paths
from slotline.system.errors import SlotlineError


def plan_restore(state: SlotState, original: StashedOriginal | None = None) -> Plan:
    """Put an original, by default the newest waiting, in its slot. What is there is set aside."""
    slot = state.slot
    chain, others = _choose(state, original)
    if state.chain:
        raise SlotlineError(f"{slot.title} is held by {state.owner}.", "Turn that off first.")
    if slot.project and not os.path.isdir(slot.project):
        message = f"The project {paths.tilde(slot.project)} is not there."
        raise SlotlineError(message, "`slotline stash list --json` has the line's text.")
    displaced = original_of(chain)
    change = state.file.replace(displaced)
    notes = [messages.came_back(state, displaced)]
    newcomer = state.file.displace()
    # The person's own keys stay in the slot, so with nothing but those there is nothing to stash.
    if newcomer["text"] is not None and not state.is_bare and state.value != displaced["value"]:
        others.append([chain[0]._replace(displaced=newcomer, set_aside=True, target=None)])
        what = descriptions.describe(slot.harness, newcomer)
        notes.append(Note(f"{what} is in the stash now, until you discard it."))
    # Both values are on record before the slot changes; the one that is back then drops out.
    both = record_write(state, [], [chain, *others])
    last = record_write(state, [], others)._replace(before=both.after)
    remembered = history_write(state, chain[0], optional=True) if chain[0].host else []
    writes = (both, *change.writes, *remembered, last)
    return keeping_removed(Plan(slot, "restored", writes, (*notes, *messages.reload(slot.harness))))


def put_under_hosts(state: SlotState, original: StashedOriginal) -> list[Write]:
    """Swap the original in `state`, whose slot is held. The one before joins the history."""
    if original.state == "held":
        remedy = f"`{state.slot.command_line('off')}` gives it the slot back."
        raise SlotlineError(f"{original.summary} is in the bar already.", remedy)
    writes = history_write(state, state.chain[0])
    chosen, _ = _choose(state, original)
    state.waiting = [chain for chain in state.waiting if chain is not chosen]
    displaced = copy.copy(original.displaced)
    displaced.pop("beside", None)
    # What a bridge has added beside its slot belongs to the present host, and must go with it.
    if beside := original_of(state.chain).get("beside"):
        displaced["beside"] = beside
    state.chain = [state.chain[0]._replace(displaced=displaced), *state.chain[1:]]
    return writes


def plan_discard(state: SlotState, original: StashedOriginal | None = None) -> Plan:
    """Move a waiting original, by default the newest, to the history. A past one is forgotten."""
    if original and original.state == "held":
        remedy = "`slotline lines off original` hides it."
        raise SlotlineError(f"{original.summary} is what `off` will put back.", remedy)
    chain, others = _choose(state, original)
    note = Note(f"It was: {original_of(chain)['text']}", "discarded")
    if original and original.state == "past":
        before = files.read(history.file())
        write = Write(history.file(), before, history.updated(before, [], [original.id]), True)
        return Plan(state.slot, "forgotten", (write,), (note,))
    writes = (*history_write(state, chain[0]), record_write(state, state.chain, others))
    listed = Note("`slotline stash list` still has it.")
    return Plan(state.slot, "stash discarded", writes, (note, listed))


def _choose(state: SlotState, original: StashedOriginal | None) -> tuple[Chain, list[Chain]]:
    """The chain that has `original`, and the other waiting ones."""
    waiting = state.waiting_with_original
    if original is None:
        if not waiting:
            message = f"{state.slot.title} has no stash that is waiting for a decision."
            raise SlotlineError(message, "`slotline stash list` shows earlier lines.")
        return waiting[-1], waiting[:-1]
    same = (chain for chain in waiting if original_of(chain)["text"] == original.displaced["text"])
    past = Link(host="", command="", written={}, displaced=original.displaced, set_aside=True)
    chain = next(same, [past])
    return chain, [one for one in waiting if one is not chain]
