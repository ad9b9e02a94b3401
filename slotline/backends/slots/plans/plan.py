"""A plan: the exact writes of one change, which can be shown as a diff or applied."""

import os
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Literal, NamedTuple

from slotline.backends.slots.files.write import Write
from slotline.backends.slots.slot import Slot
from slotline.system import cache, files, paths
from slotline.system.errors import ChangedError, SlotlineError

_ATTEMPTS = 8


class Note(NamedTuple):
    """Something to tell the person once a plan is applied. `code` says what it is about."""

    text: str
    code: Literal["result", "stash_file", "undo", "refresh", "reload", "discarded"] = "result"


class Plan(NamedTuple):
    """`writes` are in the order that is safe to be cut short at any point."""

    slot: Slot
    summary: str
    writes: tuple[Write, ...] = ()
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()
    made: tuple[str, ...] = ()  # Paths that we made, to go if they are empty folders or dead links.
    takes_slot: bool = False  # Whether the host did not hold the slot before.

    @property
    def changes(self) -> list[Write]:
        return [write for write in self.writes if write.before != write.after]

    @property
    def changes_settings(self) -> bool:
        return any(not write.is_record for write in self.changes)

    @property
    def refusal(self) -> SlotlineError | None:
        """Why it can be shown, but not applied."""
        return next((write.refusal for write in self.writes if write.refusal), None)

    def diff(self) -> str:
        """Edits come first: a whole plugin file would push them out of sight."""
        ordered = sorted(self.changes, key=lambda write: None in (write.before, write.after))
        return "".join(write.diff() for write in ordered if not write.is_record)


def apply(plan: Plan) -> None:
    """Raises ChangedError if a file is no longer what the plan was made from."""
    if plan.refusal:
        raise plan.refusal
    # Keys that are removed are nowhere but in the history, so then that write is needed too.
    may_skip = not any(write.removes for write in plan.writes)
    with files.locked():
        for write in plan.changes:  # Beforehand, or it could end with only some of them written.
            if not (write.optional and may_skip):
                files.await_closed(write.path)
        for write in {write.path: write for write in reversed(plan.writes)}.values():
            if files.read(write.path) != write.before:
                raise ChangedError(
                    f"{paths.tilde(write.path)} has changed in the meantime. Try again."
                )
        done: list[Write] = []
        try:
            for write in plan.changes:
                if write.is_record and write.after is None:  # It alone knows which folders we made.
                    _sweep(plan)
                with suppress(SlotlineError) if write.optional and may_skip else nullcontext():
                    files.replace(*write[:3])
                    done += [] if write.optional else [write]
        except SlotlineError:
            # A record of a change that was never made is harmless, but it need not stay.
            if len(done) == 1 and done[0].is_record:
                _sweep(plan)
                with suppress(SlotlineError):
                    files.replace(done[0].path, done[0].after, done[0].before)
            raise
        _sweep(plan)


def _sweep(plan: Plan) -> None:
    for write in plan.writes:
        files.remove_temporary(write.path)
    for path in plan.made:
        with suppress(OSError):
            os.rmdir(os.path.realpath(path))
        # A dotfile manager moves what it adopts, and leaves a link in its place.
        if os.path.islink(path) and not os.path.exists(path):
            cache.remove(path)


def carry_out(planner: Callable[[], Plan]) -> Plan:
    """Plan and apply, and plan again if a harness saves the file in between."""
    with files.locked():
        for _ in range(_ATTEMPTS - 1):
            with suppress(ChangedError):
                apply(plan := planner())
                return plan
        apply(plan := planner())
        return plan
