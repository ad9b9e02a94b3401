"""The `stash list` command."""

import time
from argparse import Namespace

from slotline.backends.slots.reading import originals
from slotline.backends.slots.reading.status import survey
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.system import paths


def list_lines(args: Namespace) -> int:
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
