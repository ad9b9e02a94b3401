"""List each slot, its owner and its stash."""

import time
from argparse import ArgumentParser, Namespace
from typing import Any

from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.status import Status, survey
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_json
from slotline.harnesses.unsupported import NO_SLOT
from slotline.render import blueprint_cache
from slotline.system import paths


def declare(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    problems: list[object] = []

    def options(harness_id: str, connector: str | None) -> dict[str, Any]:
        # From the render's cache, which spares loading every component to read the config.
        path = paths.config_file()
        blueprint = blueprint_cache.load(harness_id, path, connector, time.time())
        if blueprint["troubled"] and not problems:
            from slotline.config.file import load_or_last_good

            config, error = load_or_last_good(path)
            problems.extend([error] if error else config.problems)
        return blueprint["options"]

    found = survey(project_folder(None), options)
    if args.json:
        output.as_json([one.as_json() for one in found.statuses])
    else:
        _print_statuses(found.listed)
    broken = [f for one in found.statuses for f in one.findings if f.code == "broken"]
    return output.problems([*dict.fromkeys(broken), *found.damaged_records, *problems])


def _print_statuses(statuses: list[Status]) -> None:
    rows = []
    for one in statuses:
        original = one.state and one.state.original
        stashed = descriptions.describe(one.slot.harness, original) if original else "-"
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
        f"{one.slot.title}: {f}" for one in statuses for f in one.findings if f.code != "broken"
    ]
    notes += [f"{one.title} has no slot: {one.reason}." for one in NO_SLOT if one.detected()]
    if notes:
        output.say("\n" + "\n".join(notes))
