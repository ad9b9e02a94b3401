"""What the commands that change the config share: which table they edit, and what they say."""

import json
import shlex
from argparse import Namespace
from collections.abc import Callable

from slotline import harnesses
from slotline.backends.changes import config_changes
from slotline.cli import output
from slotline.config import overrides
from slotline.config.config import Config
from slotline.config.edits.api import Lines
from slotline.config.file import ConfigFile
from slotline.config.overrides import Target
from slotline.system.errors import SlotlineError


def open_config(args: Namespace) -> ConfigFile:
    """The config, for a command that may change it."""
    return config_changes.config_file(
        shlex.join(["slotline", *args.words]), output.warn, output.say
    )


def lines_for(args: Namespace, key: str | None = "stack") -> Lines:
    """For the table that a flag names or else the one that gives this folder its `key`.

    With no `key` it is for reading, and sees every table that holds here.
    """
    file = open_config(args)
    named = [(kind, name) for kind in overrides.KINDS if (name := getattr(args, kind)) is not None]
    if len(named) + args.shared > 1:
        args.usage_error("give only one of --harness, --profile, --project and --shared")
    if named:
        return config_changes.open_lines(file, *named[0])
    if args.shared:
        return Lines(file)
    here = config_changes.in_this_shell(file.load())
    return Lines(file, here.owner(None, key) if key else Target(None, here.applying))


def report(lines: Lines, key: str, text: str) -> int:
    """Say what became of the config's `key`, and where that will not be followed."""
    config, target = lines.file.load(), lines.target
    whose = target.title if target.folders else target.harness
    output.say(text + (f" for {whose}" if whose else ""))
    noun = overrides.noun_of(key)
    own = [one.id for one in harnesses.every() if config.overrides(one.id, key)]
    if own and not whose:
        output.say(
            f"This is the shared {noun}. With one of their own (--harness): {', '.join(own)}"
        )
    winner = config_changes.in_this_shell(config).owner(None, key)
    if winner and not target.folders:
        output.say(f"It does not show here, where {winner.title} has its own {noun}.")
    for problem in config.problems:
        output.warn(problem)
    return 0


def list_or_choose(
    args: Namespace, key: str, header: tuple[str, str], choices: Callable[[Config], dict[str, str]]
) -> int:
    """Set the config's `key` to the name that is given or, with none, list its `choices`."""
    lines = lines_for(args, key if args.name else None)
    setting = getattr(lines, key)  # The lines API sets and reads it by a call of the same name.
    if args.name:
        return report(lines, key, f"The {overrides.noun_of(key)} is {setting(args.name)}")
    current, listed = setting(), choices(lines.file.load()).items()
    rows = ((name, about, "in use" if name == current else "") for name, about in listed)
    output.table((*header, ""), rows)
    return 0


def agree_to(commands: list[str], allowed: bool) -> None:
    """Show the commands of someone else's file, and refuse them unless they are `allowed`."""
    if commands:
        output.say("Once it is on, it runs these commands as you, in every project:")
    for command in commands:
        # In quotes and on one line, so that no part of it can pass for something else.
        output.say(f"  {json.dumps(command, ensure_ascii=False)}")
    if commands and not allowed:
        raise SlotlineError("Nothing was added.", "If you trust them, add --allow-commands.")
