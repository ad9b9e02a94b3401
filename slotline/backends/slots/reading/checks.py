"""Findings about a slot that come from reading files alone."""

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from slotline.backends.slots.commands import launcher, owners
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot
from slotline.formats.document import Document
from slotline.formats.settings import read_settings
from slotline.harnesses.base import Harness
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_argument
from slotline.stash.record import link_of, original_of
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig


class Layer(NamedTuple):
    scope: str
    path: str
    settings: dict[str, Any]


def check(
    state: SlotState,
    project: str,
    options: Callable[[str, str | None], dict[str, Any]] | None = None,
    host: str = OUR_HOST,
) -> list[Finding]:
    found = [*_about_the_stash(state, host)]
    for other in state.chain if host == OUR_HOST else ():
        if other.host != host and (cause := launcher.why_dead(other.command)):
            found.append(dead_host(state.slot, other.host, cause))
    link = state.link(host)
    if link is None:
        return found
    found += [*hiding(state, project)]
    if not state.file.shows_command:
        return found
    command = state.command_of(host)
    if cause := launcher.why_dead(command or ""):
        remedy = (
            "Put it on your PATH." if state.slot.shared else "`slotline heal` writes the new path."
        )
        remedy = remedy if host == OUR_HOST else f"Install {host} again."
        found.append(Finding("dead_launcher", f"The command's {cause}.", remedy))
    if host == OUR_HOST and our_argument(command, "render") != state.slot.harness.id:
        message = f"The command does not say `render {state.slot.harness.id}`."
        found.append(Finding("wrong_harness", message, f"`{_heal(state.slot)}` mends it.", "drift"))
    if options and command:
        chosen = options(state.slot.harness.id, our_argument(command, "--connector"))
        found += drifted(state, SlotContents(host, command, chosen))
    if link.is_lost:
        message = "The slot is ours, with no stash: it was lost, or the file came from elsewhere."
        found.append(Finding("no_stash", message, "`off` will remove our keys."))
    return found


def dead_host(slot: Slot, host: str, cause: str) -> Finding:
    command = f"{slot.command_line('off')} --host {host}"
    remedy = f"Install it again, or take it out of the slot: `{command}`"
    return Finding("dead_host", f"The host {host} cannot start: {cause}.", remedy, subject=host)


def drifted(state: SlotState, wanted: SlotContents) -> list[Finding]:
    keys = state.drift(wanted)
    if not keys:
        return []
    interval = state.slot.kind.options.get("refresh_interval")
    lacks_interval = keys == [interval] and dig(state.value, keys) is None
    if lacks_interval and wanted.options.get("live") and wanted.host == OUR_HOST:
        message = "The slot has no refresh interval, so activity can stay on show after it ends."
        return [Finding("drift", message, f"`{_heal(state.slot)}` adds one.")]
    message = f"The slot's {' and '.join(keys)} is not as {wanted.host} declares it."
    if keys[1:]:
        message = f"The slot's {' and '.join(keys)} are not as {wanted.host} declares them."
    remedy = f"`{_heal(state.slot)}` undoes that"
    if wanted.host != OUR_HOST:
        remedy = f"{wanted.host} puts it back when it heals itself"
    elif set(keys) & set(state.slot.kind.options.values()):
        remedy += "; to keep a value, set it under [options] in config.toml"
    return [Finding("drift", message, f"{remedy}.")]


def _heal(slot: Slot) -> str:
    return slot.command_line("on") if slot.shared else "slotline heal"


def why_rejected(harness: Harness, document: Document) -> str | None:
    refused = sorted(document.extensions - set(harness.accepts))
    return f"it has {' and '.join(refused)}" if refused else harness.rejects(document.value)


def rejected(state: SlotState) -> Iterator[Finding]:
    harness, path = state.slot.harness, paths.tilde(state.slot.path)
    if reason := why_rejected(harness, state.file.document):
        message = f"{harness.title} would reject {path}: {reason}."
        remedy = "Mend the file; slotline edits only the slot."
        yield Finding("rejected", message, remedy)


def hiding(state: SlotState, project: str) -> Iterator[Finding]:
    """Why the harness would not run the command in this slot, when started in `project`."""
    slot, harness = state.slot, state.slot.harness
    yield from rejected(state)
    yield from state.file.findings()

    found = layers(state, project)
    hiding_keys: dict[str, Layer] = {}
    for layer in found:
        # A stronger file that says otherwise lifts a weaker one's key.
        hiding_keys = {
            k: v for k, v in hiding_keys.items() if dig(layer.settings, k.split(".")) is None
        }
        hiding_keys |= dict.fromkeys(harness.blockers(layer.settings, layer.scope), layer)
    for key, layer in hiding_keys.items():
        value = str(dig(layer.settings, key.split("."))).lower()
        message = f"{key}: {value} in {paths.tilde(layer.path)} hides the bar."
        mine = "That setting is yours: change it there or in the harness."
        policy = layer.scope == "managed"
        yield Finding(
            "policy" if policy else "switched_off",
            message,
            "Ask your administrator." if policy else mine,
        )

    top = winner(state, found)
    if (
        top
        and top.path != slot.path
        and owners.owner(dig(top.settings, harness.slot.key)) != state.owner
    ):
        message = f"Here {paths.tilde(top.path)} ({top.scope}) wins, with its own status line."
        scope = "local" if "local" in harness.scopes else "project"
        remedy = "Remove the status line from that file."
        if top.scope == "managed":
            remedy = "Ask your administrator."
        elif top.scope in harness.scopes:
            remedy = f"`slotline on {harness.id} --scope {scope}` composes with that one."
        yield Finding("overridden", message, remedy, f"{top.scope} wins")


def layers(state: SlotState, project: str) -> list[Layer]:
    """The settings files that the harness reads in `project`, weakest first."""
    slot, found = state.slot, []
    own_user_file = os.path.realpath(slot.harness.user_file())
    for scope, path in slot.harness.layers(project):
        if scope == slot.scope:
            found.append(Layer(scope, slot.path, state.file.document.value))
        elif os.path.exists(path) and (scope == "user" or os.path.realpath(path) != own_user_file):
            try:
                document = read_settings(path)
            except SlotlineError:
                continue  # The harness skips it too, and it has a row of its own.
            if not why_rejected(slot.harness, document):
                found.append(Layer(scope, os.path.normpath(path), document.value))
    return found


def winner(state: SlotState, found: list[Layer]) -> Layer | None:
    """The file whose slot is in force."""
    harness = state.slot.harness
    for layer in found[::-1] if harness.slot.takes_commands else ():
        parent = dig(layer.settings, harness.slot.key[:-1])
        if isinstance(parent, dict) and harness.slot.key[-1] in parent:
            value = parent[harness.slot.key[-1]]
            off = value is None or owners.is_switched_off(value)
            if owners.owner(value) != "none" or (harness.slot.merges and off):
                return layer
    return None


def _about_the_stash(state: SlotState, host: str) -> Iterator[Finding]:
    slot = state.slot
    was_ours = state.waiting and link_of(state.waiting[-1], host)
    waiting, choices = state.waiting_with_original, descriptions.choices(slot)
    what = waiting and descriptions.describe(slot.harness, original_of(waiting[-1]))
    if waiting and waiting[-1][0].set_aside and not state.link(host):
        message = f"The stash keeps {what}, which `stash restore` replaced."
        yield Finding("older_stash", message, choices)
    elif was_ours and not state.link(host) and (waiting or state.owner != "none"):
        taken = (
            "The slot has been emptied"
            if state.owner == "none"
            else f"The slot was taken by {descriptions.holder(state)}"
        )
        message = f"{taken}." + (f" The stash keeps {what}." if waiting else "")
        can_take = (state.emptied or state.owner != "none") and not slot.kind.is_file
        again = f"`on` {descriptions.on_again(slot)}; " if can_take else ""
        forget = f"`{slot.command_line('off')}` forgets it."
        yield Finding("taken", message, f"{again}{choices if waiting else forget}")
    elif waiting and state.link(host):
        yield Finding("older_stash", f"An older stash keeps {what}.", f"After `off`, {choices}")
    remedy = "`off` and `heal` need it writable."
    if state.link(host) and (obstacle := files.why_read_only(slot.path, remedy)):
        yield Finding("read_only", obstacle.message, obstacle.remedy, "read-only")
