"""Changes to the config: each reaches the slots that we hold, and can be undone."""

from collections.abc import Callable
from typing import NamedTuple

from slotline import files, harnesses, paths
from slotline.backends.slots import actions
from slotline.errors import ChangedError, SlotlineError
from slotline.lines.api import Lines
from slotline.lines.config_file import ConfigFile, Draft, Revision


def config_file(warn: Callable[[SlotlineError], object]) -> ConfigFile:
    """The config, set up so that each change reaches our slots. `warn` hears where it could not."""

    def follow() -> None:
        for result in actions.perform(actions.select_outdated(file.load())):
            if isinstance(result, SlotlineError):
                warn(result)

    file = ConfigFile(on_change=follow)
    return file


def open_lines(harness: str | None, warn: Callable[[SlotlineError], object]) -> Lines:
    """The lines API for a harness's id, as a person typed it, or for the shared stack."""
    return Lines(config_file(warn), harness and harnesses.get(harness).id)


class Step(NamedTuple):
    summary: str
    revision: Revision


class History:
    """`warnings` is what the latest call could not carry over to the slots that we hold."""

    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.warnings: list[SlotlineError] = []
        self._file = config_file(self.warnings.append)

    def change(self, summary: str, harness: str | None, edit: Callable[[Lines], object]) -> None:
        """However many calls `edit` makes, they are one write and one step."""
        with files.locked():
            edit(Lines(draft := Draft(self._file), harness))
            self._write(draft.revision, "changed")
        if draft.revision.before != draft.revision.after:
            self.done.append(Step(summary, draft.revision))
            self.undone.clear()

    def undo(self, redo: bool = False) -> str | None:
        """Undo the latest step, or redo the latest undone. Returns its summary, if any."""
        source, target = (self.undone, self.done) if redo else (self.done, self.undone)
        if not source:
            return None
        summary, revision = source[-1]
        self._write(revision if redo else Revision(*revision[::-1]), "redone" if redo else "undone")
        target.append(source.pop())
        return summary

    def _write(self, revision: Revision, verb: str) -> None:
        self.warnings.clear()
        try:
            self._file.write(revision)
        except ChangedError:
            raise ChangedError(
                f"Nothing was {verb}: {paths.tilde(self._file.path)} has been edited elsewhere "
                "since, and that edit would be lost."
            ) from None
