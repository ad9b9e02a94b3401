"""The `config` command."""

from argparse import Namespace

from slotline import paths
from slotline.app import output


def path(args: Namespace) -> int:
    print(paths.config_file())
    return 0


def edit(args: Namespace) -> int:
    from slotline.backends.editing import edit_config
    from slotline.lines.config_file import ConfigFile

    edit_config(output.warn, output.say)
    return output.problems(ConfigFile().load().problems)


def schema(args: Namespace) -> int:
    from slotline.lines import json_schema

    print(json_schema.as_text(), end="")
    return 0
