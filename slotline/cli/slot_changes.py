"""What the commands that change slots share: choosing them, and saying what came of each."""

from argparse import Namespace
from collections.abc import Callable

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.backends.slots.actions import Selection
from slotline.backends.slots.plans.plan import Plan
from slotline.cli import output
from slotline.harnesses.base import Harness
from slotline.system import paths
from slotline.system.errors import SlotlineError


def scope_of(args: Namespace) -> str:
    if args.project and args.scope in (None, "user"):
        args.usage_error("--project needs --scope project or --scope local")
    scope: str = args.scope or "user"
    return scope


def named_harnesses(args: Namespace) -> list[Harness]:
    """The harnesses that were named. With just one detected, it need not be."""
    if args.harnesses or args.all:
        try:
            return [*map(harnesses.get, args.harnesses)]
        except SlotlineError as error:
            args.usage_error(str(error))
    detected = actions.candidates()
    if len(detected) != 1 or detected[0].caveat:
        found = f" (detected: {', '.join(harness.id for harness in detected)})" if detected else ""
        args.usage_error(f"name a harness{found}, or use --all")
    return detected


def perform(
    args: Namespace, selection: Selection, then: Callable[[Plan], None] | None = None
) -> int:
    """Change the selected slots, and say what came of each. `then` adds to what is said."""
    for slot in selection.shared:
        by_name = slot.command_line("off" if selection.deed == "off" else "on")
        output.say(f"{slot.title}: left alone")
        output.say(f"  {paths.tilde(slot.path)} is shared. `{by_name}` changes it for everyone.")
    # A script that is about to uninstall slotline must hear that a file still runs it.
    status = int(bool(selection.shared) and selection.deed == "off")
    connector = getattr(args, "connector", None)
    for plan in actions.perform(selection, connector=connector, dry_run=args.dry_run):
        if isinstance(plan, SlotlineError):
            status = output.problems([plan])
            continue
        if args.dry_run:
            output.say(f"{plan.slot.title}: {plan.summary} (dry run: nothing was written)")
            output.say(plan.diff().rstrip("\n") or "  No settings would change.")
            if plan.refusal:
                status = output.problems([f"The write would be refused: {plan.refusal}"])
        else:
            output.say(f"{plan.slot.title}: {plan.summary}")
            for note in plan.notes:
                output.say(f"  {note.text}")
        for warning in plan.warnings:
            output.warn(warning)
        if then:
            then(plan)
    if not (selection.slots or selection.shared or status):
        output.say("slotline holds no slot.")
    return status
