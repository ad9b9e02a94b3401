"""Opening the config in the person's own editor."""

import os
import shlex
import subprocess
from collections.abc import Callable

from slotline.backends.changes import config_changes
from slotline.system import WINDOWS, files, shells
from slotline.system.errors import SlotlineError

_USUAL_EDITORS = ("notepad",) if WINDOWS else ("editor", "nano", "vim", "vi")


def edit_config(warn: Callable[[SlotlineError], object], tell: Callable[[str], object]) -> None:
    """Wait for the editor, and then let our slots follow what it has saved."""
    editor, file = _editor(), config_changes.config_file("your editor", warn, tell)
    file.prepare_for_editor()
    before = file.read()
    try:
        status = subprocess.call([*editor, file.path])
    except OSError as cause:
        raise SlotlineError(*files.explain(f"{editor[0]} cannot be started", cause)) from cause
    if status:
        warn(SlotlineError(f"{os.path.basename(editor[0])} ended with status {status}."))
    if before is not None and file.read() != before:
        with files.locked():
            file.history.keep(before, file.writer)
            if file.on_change:
                file.on_change()


def _editor() -> list[str]:
    """The editor's program, by its full path, and its arguments."""
    variable = next((one for one in ("VISUAL", "EDITOR") if os.environ.get(one, "").strip()), None)
    if variable is None:
        program = next(filter(None, map(shells.which, _USUAL_EDITORS)), None)
        if program is None:
            raise SlotlineError("No editor was found.", "Name one in the variable EDITOR.")
        if not (WINDOWS or os.isatty(0)):  # Vim would wait for keys for ever.
            raise SlotlineError(
                f"There is no terminal for {program}.",
                "Name another editor in the variable EDITOR, or see `slotline config path`.",
            )
        return [program]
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
