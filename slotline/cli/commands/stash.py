"""List, restore or discard the lines that were displaced."""

import time
from argparse import ArgumentParser, Namespace

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.backends.slots.reading import originals
from slotline.backends.slots.reading.status import survey
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_action, add_json, add_which_slot
from slotline.cli.slot_changes import perform, scope_of
from slotline.system import paths


def declare(parser: ArgumentParser) -> None:
    choices = parser.add_subparsers(metavar="ACTION", required=True)
    add_json(add_action(choices, "list", _list, "list them, present and past"))
    for name, text in (("restore", "put one back in its slot"), ("discard", "drop one")):
        choice = add_action(choices, name, _restore_or_discard, text)
        which = choice.add_mutually_exclusive_group(required=True)
        which.add_argument("harness", nargs="?", metavar="HARNESS", help="its newest waiting line")
        which.add_argument("--id", help="any line of `stash list`")
        choice.set_defaults(deed=name)
        add_which_slot(choice)


def _list(args: Namespace) -> int:
    found = survey(project_folder(None))
    lines, unread = originals.every(found.statuses), originals.history_findings()
    if args.json:
        output.as_json([line.as_json() for line in lines])
    elif lines:
        output.table(("ID", "HARNESS", "STATE", "LINE", "FILE"), map(_row, lines))
        output.say("\n`slotline stash restore --id ID` brings one back.")
    elif not unread:
        output.say("slotline has displaced no line.")
    broken = [one for status in found.statuses for one in status.findings if one.code == "broken"]
    return output.problems([*dict.fromkeys(broken), *found.damaged_records, *unread])


def _row(line: originals.StashedOriginal) -> tuple[str, ...]:
    state = time.strftime("until %Y-%m-%d", time.localtime(line.time)) if line.time else line.state
    return line.id, line.slot.harness.id, state, line.summary, paths.tilde(line.slot.path)


def _restore_or_discard(args: Namespace) -> int:
    if args.id:
        return perform(args, actions.select_original(args.deed, args.id))
    harness = harnesses.get(args.harness)
    return perform(args, actions.select(args.deed, [harness], scope_of(args), args.project))
