"""Find, edit, describe or restore the config file."""

from argparse import ArgumentParser, Namespace

from slotline.backends.changes.external_editor import edit_config
from slotline.cli import output
from slotline.cli.arguments import add_action, add_dry_run, add_json
from slotline.cli.bar_changes import open_config
from slotline.config import json_schema
from slotline.config.file import ConfigFile
from slotline.system import paths
from slotline.system.errors import SlotlineError
from slotline.text.diff import diff


def declare(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    add_action(actions, "path", path, "print where it is")
    add_action(actions, "edit", edit, "open it in your editor, then check it")
    add_action(actions, "schema", schema, "print its JSON Schema")
    add_json(add_action(actions, "history", history, "list its earlier texts"))
    back = add_action(actions, "restore", restore, "put an earlier text back")
    back.add_argument("id", nargs="?", metavar="ID", help="default: the newest")
    add_dry_run(back)


def path(args: Namespace) -> int:
    print(paths.config_file())
    return 0


def edit(args: Namespace) -> int:
    edit_config(output.warn, output.say)
    return output.problems(ConfigFile().load().problems)


def schema(args: Namespace) -> int:
    print(json_schema.as_text(), end="")
    return 0


def history(args: Namespace) -> int:
    texts = ConfigFile().history.texts()
    if args.json:
        output.as_json([text.as_json() for text in texts])
    elif texts:
        rows = ((text.id, text.until, text.replaced_by) for text in texts)
        output.table(("ID", "UNTIL", "REPLACED BY"), rows)
        output.say("\n`slotline config restore ID` puts one back; --dry-run shows the diff.")
    else:
        output.say("The config has no earlier text, since slotline has not changed it.")
    return 0


def restore(args: Namespace) -> int:
    file = open_config(args)
    text, now, name = file.history.find(args.id), file.read(), paths.tilde(file.path)
    if text.data == now:
        output.say(f"{name} has that text already. Nothing was changed.")
    elif args.dry_run:
        output.say(diff(file.path, now, text.data).rstrip("\n"))
    else:
        file.restore(text)
        output.say(f"{name} is as it was until {text.until}, before {text.replaced_by}.")
        output.say("`slotline config restore` undoes that.")
        try:
            problems: list[object] = [*file.load().problems]
        except SlotlineError as error:
            problems = [error]
        for problem in problems:
            output.warn(problem)
    return 0
