"""status, on, off, heal and stash."""

from __future__ import annotations

import os
import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import Any

from slotline import harnesses, paths
from slotline.app import output
from slotline.backends.slots import checks, messages, planners
from slotline.backends.slots.plan import Plan, carry_out
from slotline.backends.slots.slot import Slot, locate, project_folder
from slotline.backends.slots.state import SlotState, read_state
from slotline.backends.slots.status import Status, locate_recorded, recorded_slots, survey
from slotline.errors import SlotlineError
from slotline.harnesses.base import Harness
from slotline.harnesses.unsupported import NO_SLOT
from slotline.render import blueprint_cache


def status(args: Namespace) -> int:
    problems: list[object] = []

    def options(harness_id: str, connector: str | None) -> dict[str, Any]:
        # From the render's cache, which spares loading every component to read the config.
        path = paths.config_file()
        plan = blueprint_cache.load(harness_id, path, connector, time.time())
        if plan["troubled"] and not problems:
            from slotline.lines.last_good import load_or_last_good

            config, error = load_or_last_good(path)
            problems.extend([error] if error else config.problems)
        return plan["options"]

    statuses = survey(project_folder(None), options)
    if args.json:
        output.as_json([one.as_json() for one in statuses])
    else:
        _print_statuses([one for one in statuses if one.relevant])
    broken = [str(f) for one in statuses for f in one.findings if f.mark == "broken"]
    broken += map(str, recorded_slots()[1])
    return output.problems([*dict.fromkeys(broken), *problems])


def _print_statuses(statuses: list[Status]) -> None:
    rows = []
    for one in statuses:
        original = one.state and one.state.original
        stashed = messages.describe(one.slot.harness, original) if original else "-"
        owner = " over ".join(one.hosts) or one.owner
        state = "on" if one.on else "off" if one.state else "unknown"
        rows.append(
            (
                one.slot.harness.id,
                one.slot.scope,
                state,
                owner,
                stashed,
                paths.tilde(one.slot.path),
            )
        )
    if rows:
        output.table(("HARNESS", "SCOPE", "STATE", "OWNER", "STASHED", "FILE"), rows)
    else:
        output.say("No harness was detected. `slotline harnesses` lists those that have a slot.")
    notes = [
        f"{one.slot.title}: {f}" for one in statuses for f in one.findings if f.mark != "broken"
    ]
    notes += [f"{one.title} has no slot: {one.reason}." for one in NO_SLOT if one.detected()]
    if notes:
        output.say("\n" + "\n".join(notes))


def on(args: Namespace) -> int:
    from slotline.backends.slots import ours
    from slotline.lines.config_file import ConfigFile

    scope = _scope(args)
    detected = [harness for harness in harnesses.every() if harness.detected()]
    chosen = _chosen(args, detected)
    if args.all:
        for harness in detected:
            if not harness.verified and harness not in chosen:
                output.say(
                    f"{harness.title}: unverified, so taken only by `slotline on {harness.id}`"
                )
        chosen += [h for h in detected if h.verified and scope in h.scopes and h not in chosen]
    if not chosen:
        raise SlotlineError(
            "No harness was detected that can be taken. Name one of `slotline harnesses`."
        )
    config = ConfigFile().load()
    for problem in config.problems:
        output.warn(problem)

    def take(harness: Harness) -> None:
        slot = locate(harness, scope, args.project)
        plan = _run(args, lambda: ours.plan_on(slot, config, args.connector))
        after = next(write.after for write in plan.writes if write.path == slot.path)
        state = SlotState(slot, planned=after)
        for finding in checks.hiding(state, slot.project or project_folder(None)):
            output.warn(finding)

    return _each(take, chosen)


def off(args: Namespace) -> int:
    from slotline.backends.slots import ours

    def give_back(slot: Slot) -> None:
        _run(args, lambda: ours.plan_off(slot))

    def give_back_one(harness: Harness) -> None:
        slot = locate_recorded(harness, _scope(args), args.project)
        give_back(slot)
        for other in recorded_slots()[0]:
            if other.harness is harness and not _same_file(other, slot) and _is_on(other):
                path = paths.tilde(other.path)
                output.say(f"  Still on in {path}: `{other.command_line('off')}`")

    chosen = _chosen(args, [harness for harness in harnesses.every() if harness.detected()])
    if not args.all:
        return _each(give_back_one, chosen)
    slots, errors = _ours(args.project)
    slots = [slot for slot in slots if args.scope in (None, slot.scope)]
    if args.project:
        slots = [slot for slot in slots if slot.project == project_folder(args.project)]
    if chosen:
        slots = [slot for slot in slots if slot.harness in chosen]
    if not (slots or errors):
        output.say("slotline holds no slot.")
    if not (args.scope or args.project):
        slots = _without_others_files(slots, "off")
    return _each(give_back, slots) | output.problems(errors)


def heal(args: Namespace) -> int:
    from slotline.backends.slots import ours
    from slotline.lines.config_file import ConfigFile

    config = ConfigFile().load()
    slots, errors = _ours(None)
    if not (slots or errors):
        output.say("slotline holds no slot.")
    slots = _without_others_files(slots, "on")
    failed = _each(lambda slot: _run(args, lambda: ours.plan_heal(slot, config)), slots)
    return failed | output.problems(errors)


def restore(args: Namespace) -> int:
    slot = locate(harnesses.get(args.harness), _scope(args), args.project)
    _run(args, lambda: planners.plan_restore(SlotState(slot)))
    return 0


def discard(args: Namespace) -> int:
    slot = locate_recorded(harnesses.get(args.harness), _scope(args), args.project)
    _run(args, lambda: planners.plan_discard(SlotState(slot)))
    return 0


def _scope(args: Namespace) -> str:
    if args.project and args.scope in (None, "user"):
        args.usage_error("--project needs --scope project or --scope local")
    scope: str = args.scope or "user"
    return scope


def _chosen(args: Namespace, detected: list[Harness]) -> list[Harness]:
    """The harnesses that were named. With just one detected, it need not be."""
    if args.harnesses or args.all:
        try:
            return [*map(harnesses.get, dict.fromkeys(args.harnesses))]
        except SlotlineError as error:
            args.usage_error(str(error))
    if len(detected) != 1 or not detected[0].verified:
        found = f" (detected: {', '.join(harness.id for harness in detected)})" if detected else ""
        args.usage_error(f"name a harness{found}, or use --all")
    return detected


def _ours(project: str | None) -> tuple[list[Slot], list[SlotlineError]]:
    """The slots that the stash has us in, anywhere, and those here that are ours without one."""
    slots, errors = recorded_slots()
    found = [one for one in survey(project_folder(project)) if one.on]
    moved = {one.state.record["path"] for one in found if one.state and one.state.record}
    return [one.slot for one in found] + [slot for slot in slots if slot.path not in moved], errors


def _is_on(slot: Slot) -> bool:
    state = read_state(slot)
    return isinstance(state, SlotState) and bool(state.link())


def _same_file(one: Slot, other: Slot) -> bool:
    return os.path.realpath(one.path) == os.path.realpath(other.path)


def _without_others_files(slots: list[Slot], action: str) -> list[Slot]:
    """A shared file that came with our command in it was never asked for here, so it is named."""
    mine = []
    for slot in slots:
        state = read_state(slot)
        link = isinstance(state, SlotState) and state.link()
        if slot.shared and link and link["displaced"].get("lost"):
            output.say(f"{slot.title}: left alone")
            output.say(
                f"  {paths.tilde(slot.path)} is shared, and was not turned on from here. "
                f"`{slot.command_line(action)}` changes it for everyone."
            )
        else:
            mine.append(slot)
    return mine


def _each(act: Callable[[Any], object], targets: Iterable[Any]) -> int:
    """One refusal does not keep the others from being served."""
    status = 0
    for target in targets:
        try:
            act(target)
        except SlotlineError as error:
            output.error(error)
            status = 1
    return status


def _run(args: Namespace, planner: Callable[[], Plan]) -> Plan:
    plan = planner() if args.dry_run else carry_out(planner)
    if args.dry_run:
        output.say(f"{plan.slot.title}: {plan.summary} (dry run: nothing was written)")
        output.say(plan.diff().rstrip("\n") or "  No settings would change.")
    else:
        output.say(f"{plan.slot.title}: {plan.summary}")
        for note in plan.notes:
            output.say(f"  {note}")
    for warning in plan.warnings:
        output.warn(warning)
    return plan
