"""Convert another tool's layout."""

from argparse import ArgumentParser, Namespace

from slotline.backends.importers.base import importer_of
from slotline.backends.importers.placing import convert
from slotline.backends.slots.commands.owners import importable_tools
from slotline.cli import output
from slotline.cli.arguments import add_allow_commands, add_dry_run
from slotline.cli.bar_changes import open_config, show_revision
from slotline.cli.others_files import agree_to
from slotline.config.overrides import Target
from slotline.system import paths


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
        show_revision(revision, Target(importer.harness))
    return 0
