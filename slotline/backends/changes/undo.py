"""Undo and redo, for changes to the config and to slots alike."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from slotline.backends.changes.config_changes import config_file
from slotline.backends.slots import actions
from slotline.backends.slots.files.write import Write
from slotline.backends.slots.plans.plan import Plan, apply, carry_out
from slotline.config.edits.api import Lines
from slotline.config.file import Draft, Revision
from slotline.config.overrides import Target
from slotline.system import files, paths
from slotline.system.errors import ChangedError, SlotlineError


class Step(NamedTuple):
    """What one key has done: a revision of the config, or a plan for each of some slots."""

    summary: str
    revision: Revision | None = None
    plans: tuple[Plan, ...] = ()
    alone: bool = False


class UndoStack:
    """The app's changes, in the order in which they were made.

    Attributes:
        warnings: Why the latest call could not change some slots.
        remarks: What it has written to slots because the config had changed.
    """

    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.warnings: list[SlotlineError] = []
        self.remarks: list[str] = []
        self._file = config_file("the app", self.warnings.append, self.remarks.append)
        self._run_left: Revision | None = None  # The latest write of the current run of edits.

    def change(
        self,
        summary: str,
        target: Target | str | None,
        edit: Callable[[Lines], object],
        alone: bool = False,
    ) -> None:
        """However many calls `edit` makes, they are one write and one step.

        In the config's history a run of changes counts as one, except for one that stands `alone`.
        """
        with files.locked():
            edit(Lines(draft := Draft(self._file), target))
            step = Step(summary, draft.revision, alone=alone)
            self._write(step, draft.revision, "changed")
        if draft.revision.before != draft.revision.after:
            self._push(step)

    def record(self, summary: str, applied: Iterable[Plan]) -> None:
        """Note plans that have been applied, as one step."""
        if plans := tuple(plan for plan in applied if plan.changes):
            self._push(Step(summary, plans=plans))

    def undo(self, redo: bool = False) -> str | None:
        """Undo the latest step, or redo the latest undone. Returns its summary, if any."""
        source, target = (self.undone, self.done) if redo else (self.done, self.undone)
        if not source:
            return None
        step, verb = source[-1], "redone" if redo else "undone"
        if step.revision:
            self._write(step, step.revision if redo else Revision(*step.revision[::-1]), verb)
        else:
            self._replay(step.plans, redo, verb)
        target.append(source.pop())
        return step.summary

    def _push(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def _write(self, step: Step, revision: Revision, verb: str) -> None:
        self.warnings.clear()
        self.remarks.clear()
        if revision.before == revision.after:
            return
        continues = self._run_left is not None and self._run_left.after == revision.before
        what = step.summary if verb == "changed" else f"{verb}: {step.summary}"
        self._file.writer = f"the app: {what}" if step.alone else f"edits in the app, first: {what}"
        try:
            self._file.write(revision, keep=step.alone or not continues)
        except ChangedError:
            raise ChangedError(f"Nothing was {verb}: {_edited(self._file.path)}") from None
        self._run_left = None if step.alone else revision

    def _replay(self, plans: tuple[Plan, ...], redo: bool, verb: str) -> None:
        """One slot's refusal does not keep the others from being served."""
        self.warnings.clear()
        self.remarks.clear()
        for plan in plans:
            try:
                _replay(plan, redo)
            except SlotlineError as error:
                self.warnings.append(error)
        if len(self.warnings) == len(plans):
            raise SlotlineError(" ".join([f"Nothing was {verb}:", *map(str, self.warnings)]))


def _replay(plan: Plan, redo: bool) -> None:
    if plan.takes_slot:
        # `off` gives the slot back whatever the harness has saved beside it since.
        selection = actions.Selection("on" if redo else "off", [plan.slot])
        carry_out(lambda: actions.plan(selection, plan.slot))
        return
    # The optional write is to the history, which other slots add to as well.
    # A file that the plan only looked at beside its slot may have been saved since.
    writes = [
        one
        for one in plan.writes
        if not one.optional and (one.before != one.after or one.path == plan.slot.path)
    ]
    if not redo:
        writes = [one._replace(before=one.after, after=one.before) for one in reversed(writes)]
    try:
        apply(plan._replace(writes=tuple(writes)))
    except ChangedError:
        edited = (one.path for one in writes if not one.is_record and _is_stale(one))
        raise ChangedError(_edited(next(edited, plan.slot.path))) from None


def _is_stale(write: Write) -> bool:
    return files.read(write.path) != write.before


def _edited(path: str) -> str:
    return f"{paths.tilde(path)} has been edited elsewhere since, and that edit would be lost."
