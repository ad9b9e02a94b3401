"""Changes to the config: each reaches the slots that we hold, and can be undone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from slotline import files, harnesses, paths
from slotline.backends.slots import actions
from slotline.errors import ChangedError, SlotlineError
from slotline.lines.api import Lines
from slotline.lines.config_file import ConfigFile, Revision


def config_file(
    warn: Callable[[SlotlineError], object], changed: Callable[[Revision], object] | None = None
) -> ConfigFile:
    """The config, set up so that each change reaches our slots. `warn` hears where it could not."""

    def follow(revision: Revision) -> None:
        if changed:
            changed(revision)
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
        self._written: list[Revision] = []
        self._file = config_file(self.warnings.append, self._written.append)

    def change(self, summary: str, harness: str | None, edit: Callable[[Lines], object]) -> None:
        """However many writes `edit` makes, they are one step."""
        with files.locked():
            self.warnings.clear()
            self._written.clear()
            try:
                edit(Lines(self._file, harness))
            finally:
                self._remember(summary)

    def undo(self) -> str:
        step = self.done[-1]
        self._write(Revision(step.revision.after, step.revision.before), "undone")
        self.undone.append(self.done.pop())
        return step.summary

    def redo(self) -> str:
        step = self.undone[-1]
        self._write(step.revision, "redone")
        self.done.append(self.undone.pop())
        return step.summary

    def _remember(self, summary: str) -> None:
        if not self._written:
            return
        whole = self._written[0]
        for revision in self._written[1:]:
            # An editor that saved between two of our writes must not be undone with them.
            whole = (
                Revision(whole.before, revision.after)
                if revision.before == whole.after
                else revision
            )
        self.done.append(Step(summary, whole))
        self.undone.clear()

    def _write(self, revision: Revision, verb: str) -> None:
        self.warnings.clear()
        try:
            self._file.write(revision)
        except ChangedError:
            raise ChangedError(
                f"Nothing was {verb}: {paths.tilde(self._file.path)} has been edited elsewhere "
                "since, and that edit would be lost."
            ) from None
