"""Convert another tool's layout."""

import time
from argparse import ArgumentParser, Namespace

from slotline import harnesses
from slotline.backends.importers.base import importer_of
from slotline.backends.importers.placing import convert
from slotline.backends.preview.bar import SlotPreview, session_to_draw
from slotline.backends.preview.trial import mask_commands
from slotline.backends.slots.commands.owners import importable_tools
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_allow_commands, add_dry_run
from slotline.cli.bar_changes import agree_to, open_config
from slotline.config.config import Config
from slotline.config.file import parse
from slotline.harnesses.base import Harness
from slotline.system import paths
from slotline.text.diff import diff


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("tool", type=str.lower, choices=importable_tools())
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: the one that it uses")
    add_allow_commands(parser)
    add_dry_run(parser)


def run(args: Namespace) -> int:
    importer, file = importer_of(args.tool), open_config(args)
    source, revision, report, commands = convert(importer, file, args.file)
    source, target = paths.tilde(source), paths.tilde(file.path)
    if revision.before != revision.after:
        agree_to(commands, args.allow_commands or args.dry_run)
    if revision.before == revision.after:
        output.say(f"{source} is in {target} already. Nothing was changed.")
    elif args.dry_run:
        output.say(f"Importing {source} into {target} (dry run: nothing was written)")
    else:
        file.write(revision)
        output.say(f"Imported {source} into {target}.")
    for entry in report:
        output.say(f"  {entry}")
    if args.dry_run:
        output.say(f"\n{diff(file.path, *revision)}")
        print(_bar(harnesses.get(importer.harness), parse(revision.after, file.path)))
    return 0


def _bar(harness: Harness, config: Config) -> str:
    session = session_to_draw(harness, project_folder(None), time.time())
    shown = SlotPreview.in_this_terminal(None, config, session)
    blueprint = shown.blueprint()
    # A dry run is how a person looks at a stranger's file, so it runs none of its commands.
    mask_commands(blueprint)
    return shown.draw(blueprint=blueprint).text
