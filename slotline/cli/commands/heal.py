"""Repair drift and a moved launcher."""

from argparse import ArgumentParser, Namespace

from slotline.backends.slots import actions
from slotline.cli.arguments import add_dry_run
from slotline.cli.slot_changes import perform
from slotline.config.file import ConfigFile


def declare(parser: ArgumentParser) -> None:
    add_dry_run(parser)


def run(args: Namespace) -> int:
    ConfigFile().load()  # A broken config is one refusal, not one for each slot.
    return perform(args, actions.select_all("heal"))
