"""Opening the config in the person's own editor."""

import os
import shlex
import subprocess
from collections.abc import Callable

from slotline import files
from slotline.backends import config_changes
from slotline.errors import SlotlineError
from slotline.lines.config import Config
from slotline.system import WINDOWS, shells

_USUAL_EDITORS = ("notepad",) if WINDOWS else ("editor", "nano", "vim", "vi")


def edit_config(warn: Callable[[SlotlineError], object]) -> Config:
    """Wait for the editor, and return the config that it left. Raises if that does not parse."""
    editor, file = _editor(), config_changes.config_file(warn)
    file.prepare_for_editor()
    before = file.read()
    try:
        status = subprocess.call([*editor, file.path])
    except OSError as cause:
        raise SlotlineError(*files.explain(f"{editor[0]} cannot be started", cause)) from cause
    if status:
        warn(SlotlineError(f"{os.path.basename(editor[0])} ended with status {status}."))
    config = file.load()
    if file.on_change and file.read() != before:
        with files.locked():
            file.on_change()
    return config


def _editor() -> list[str]:
    """The editor's program, by its full path, and its arguments."""
    variable = next((one for one in ("VISUAL", "EDITOR") if os.environ.get(one, "").strip()), None)
    if variable is None:
        if program := next(filter(None, map(shells.which, _USUAL_EDITORS)), None):
            return [program]
        raise SlotlineError("No editor was found.", "Name one in the variable EDITOR.")
    command = os.environ[variable]
    try:
        words = shlex.split(command.replace(os.sep, "/"))
    except ValueError:
        words = []
    # The whole value may be one path with spaces in it.
    for name, *arguments in filter(None, ([command], words)):
        if program := shells.which(os.path.expanduser(name)):
            return [program, *arguments]
    raise SlotlineError(
        f"{variable} is `{command}`, which is no program on PATH.", "Name another editor there."
    )
