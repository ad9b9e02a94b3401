"""What the commands that change the config share: which table they edit, and what they say."""

import shlex
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable

from slotline.backends.changes import config_changes, unseen
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_dry_run, harness_to_draw
from slotline.config import overrides
from slotline.config.config import Config
from slotline.config.edits.api import Lines
from slotline.config.file import ConfigFile, Draft, Revision, load_or_last_good, parse
from slotline.config.model import Line
from slotline.config.overrides import Target
from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.text.diff import diff

# What `add_whose_bar` says for the commands that use `lines_for_an_item`.
FOR_ONE_BAR = "By default, all that have the line. A bar that is named gets a copy of its own."


def allow_dry_run(parser: ArgumentParser) -> None:
    """With --dry-run, the command's `open_config` is a draft, which is shown when it ends.

    A command that is asked for another bar than the one here names it in `args.target`.
    """
    add_dry_run(parser)
    run: Callable[[Namespace], int] = parser.get_default("run")

    def run_on_a_draft(args: Namespace) -> int:
        if not args.dry_run:
            return run(args)
        args.draft, args.target = Draft(ConfigFile()), Target()
        status = run(args)
        output.say("(dry run: nothing was written)")
        show_revision(args.draft.revision, args.target)
        return status

    parser.set_defaults(run=run_on_a_draft)


def show_revision(revision: Revision, target: Target) -> None:
    """Its diff, and the target's bar after it. A command that it brings is drawn, and not run."""
    # Only here, since they load the whole renderer.
    from slotline.backends.preview.bar import SlotPreview, session_to_draw
    from slotline.backends.preview.trial import mask_commands

    path = paths.config_file()
    output.say(f"\n{diff(path, *revision) or 'The config would stay as it is.'}")
    if revision.before != revision.after and (refusal := files.why_read_only(path)):
        output.warn(f"The write would be refused: {refusal}")
    try:
        config = parse(revision.after, path)
    except SlotlineError as error:  # An earlier text may be a broken one.
        output.warn(error)
        return
    session = session_to_draw(harness_to_draw(target.harness), project_folder(None), time.time())
    shown = SlotPreview.in_this_terminal(None, config, session)
    if target.folders:
        shown.config = config.at(target.folders)
    mask_commands(blueprint := shown.blueprint(), load_or_last_good(path)[0])
    print(shown.draw(blueprint=blueprint).text)


def open_config(args: Namespace) -> ConfigFile:
    """The config, for a command that may change it."""
    writer = shlex.join(["slotline", *args.words])
    return vars(args).get("draft") or config_changes.config_file(writer, output.warn, output.say)


def named_lines(args: Namespace) -> Lines | None:
    """For the table that a flag of `add_whose_bar` names, if one does."""
    named = [(kind, name) for kind in overrides.KINDS if (name := getattr(args, kind)) is not None]
    if len(named) + args.shared > 1:
        args.usage_error("give only one of --harness, --profile, --project and --shared")
    if not named:
        return Lines(open_config(args)) if args.shared else None
    lines = config_changes.open_lines(open_config(args), *named[0])
    args.target = lines.target
    return lines


def lines_for(args: Namespace, key: str | None = "stack") -> Lines:
    """For the table that a flag names or else the one that gives this folder its `key`.

    With no `key` it is for reading, and sees every table that holds here.
    """
    if lines := named_lines(args):
        return lines
    here = config_changes.in_this_shell((file := open_config(args)).load())
    return Lines(file, here.owner(None, key) if key else Target(None, here.applying))


def lines_for_an_item(args: Namespace) -> Lines:
    """For the one bar that a flag names. With none, a line changes in every bar that has it."""
    return named_lines(args) or Lines(open_config(args))


def report_line(lines: Lines, old: Line, name: str) -> int:
    """After an edit of `old`, which is now called `name`, say which bars will show it."""
    target = lines.target
    if target == Target():
        if name != old.name:
            output.say(f"{name} is your copy of {old.name}.")
        return remark(lines.file, lambda here: unseen.of_line(here, name))
    if name != old.name:
        output.say(f"{name} is a copy of {old.name}, for {target.title} alone.")
    return remark(lines.file, lambda here: unseen.of_arrangement(here, target, ("stack",)))


def report(lines: Lines, key: str, text: str) -> int:
    """Say what became of the config's `key`, and where that will not be followed."""
    target = lines.target
    whose = target.title if target.folders else target.harness
    output.say(text + (f" for {whose}" if whose else ""))
    return remark(lines.file, lambda here: unseen.of_arrangement(here, target, (key,)))


def remark(file: ConfigFile, why_unseen: Callable[[Config], Iterable[str]]) -> int:
    """After a change, say where it will not be seen, and what is wrong in the config."""
    here = config_changes.in_this_shell(file.load())
    for sentence in dict.fromkeys(why_unseen(here)):
        output.say(sentence)
    for problem in here.problems:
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
