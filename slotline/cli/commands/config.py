"""Read, change, check or restore the config file."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from slotline.backends.changes import unseen
from slotline.backends.changes.config_changes import in_this_shell
from slotline.backends.changes.external_editor import edit_config
from slotline.cli import output
from slotline.cli.arguments import add_action, add_dry_run, add_json, add_whose_bar
from slotline.cli.bar_changes import (
    FOR_ONE_BAR,
    allow_dry_run,
    lines_for_an_item,
    open_config,
    remark,
    report_line,
    show_revision,
)
from slotline.config import json_schema
from slotline.config.definitions import Problem
from slotline.config.edits import settings
from slotline.config.edits.api import Lines
from slotline.config.edits.settings import Setting
from slotline.config.file import ConfigFile, Revision
from slotline.config.overrides import Target
from slotline.formats.toml.spelling import spell_key, spell_value
from slotline.system import paths
from slotline.system.errors import SlotlineError, TextError


def declare(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def add_for_a_key(name: str, run: Callable[[Namespace], int], text: str) -> ArgumentParser:
        action = add_action(actions, name, run, text)
        action.add_argument("key", metavar="KEY", help="as in TOML, such as components.model.color")
        action.add_argument(
            "--line", metavar="LINE", help="a component's option in this line alone"
        )
        return action

    add_json(add_for_a_key("get", get, "print a key's value, or its default"))
    setting = add_for_a_key("set", set_key, "set a key")
    text = "text as it is, after -- if it begins with a dash; a table or an array as TOML"
    setting.add_argument("value", metavar="VALUE", help=text)
    for action in (setting, add_for_a_key("unset", unset, "remove a key")):
        add_whose_bar(action, about=f"With --line. {FOR_ONE_BAR}")
        allow_dry_run(action)
    add_json(add_action(actions, "check", check, "list its mistakes"))
    add_action(actions, "path", path, "print where it is")
    add_action(actions, "edit", edit, "open it in your editor, then check it")
    add_action(actions, "schema", schema, "print its JSON Schema")
    add_json(add_action(actions, "history", history, "list its earlier texts"))
    back = add_action(actions, "restore", restore, "put an earlier text back")
    back.add_argument("id", nargs="?", metavar="ID", help="default: the newest")
    add_dry_run(back)


def get(args: Namespace) -> int:
    config = ConfigFile().load()
    setting = settings.find(config, args.key, args.line)
    value = settings.in_force(config, setting)
    if args.json:
        output.as_json(value)
    elif value is not None:
        output.say(value if isinstance(value, str) else spell_value(value))
    if settings.written(config, setting) is None:
        output.aside(f"not set; it is {setting.key.unset}" if setting.key.unset else "not set")
    for sentence in dict.fromkeys(unseen.of_setting(in_this_shell(config), setting)):
        output.aside(sentence)
    return 0


def set_key(args: Namespace) -> int:
    lines, old = _open(args, to_set=True)
    value = settings.read(old.key, args.value)
    new = settings.put(lines, old, value)
    output.say(f"{new} = {spell_value(value)}")
    for sentence in unseen.of_warning(lines.config(), new):
        output.say(sentence)
    return _report(lines, old, new)


def unset(args: Namespace) -> int:
    lines, old = _open(args, to_set=False)
    if settings.written(lines.config(), old) is None:
        output.say(f"{old} is not set. Nothing was changed.")
        return _report(lines, old, old)
    new = settings.put(lines, old, None)
    output.say(f"{new} is unset")
    return _report(lines, old, new)


def _open(args: Namespace, to_set: bool) -> tuple[Lines, Setting]:
    config = (lines := lines_for_an_item(args)).config()
    setting = settings.find(config, args.key, args.line, to_set)
    if not setting.item:
        if lines.target != Target():
            table = spell_key(config.tables.key_of(lines.target))
            args.usage_error(
                f"add --line LINE for a component's option, or name a key as {table}.theme is"
            )
        args.target = settings.target_of(config, setting.path)
    return lines, setting


def _report(lines: Lines, old: Setting, new: Setting) -> int:
    if old.item and new.item:
        return report_line(lines, old.item[0], new.item[0].name)
    return remark(lines.file, lambda here: unseen.of_setting(here, new))


def check(args: Namespace) -> int:
    file = ConfigFile()
    try:
        mistakes = file.load().mistakes()
        said = [f"{paths.tilde(file.path)}: {one}" for one in mistakes]
    except SlotlineError as error:
        line = error.line if isinstance(error, TextError) else None
        mistakes, said = [Problem(line, None, str(error))], [str(error)]
    if args.json:
        output.as_json([one._asdict() for one in mistakes])
    else:
        output.say("\n".join(said) or f"{paths.tilde(file.path)} has no mistake.")
    return 1 if mistakes else 0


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
        show_revision(Revision(now, text.data), Target())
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
