"""The original: the command that the harness would run without us, run while we render."""

from __future__ import annotations

import os
import time

from slotline.jobs.job import Job
from slotline.render import slot_lookup
from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.jobs.outcome import Outcome
    from slotline.render.slot_lookup import ActiveSlot
    from slotline.session.sources import Sources

DEADLINE = "SLOTLINE_DEADLINE"
# What a host further down is asked to leave us, for printing and exiting.
_HANDOVER_S = 0.06


def deadline_after(patience: float) -> float:
    """When to stop waiting: after `patience`, or when the host that started us needs its answer."""
    now = time.time()
    try:
        shared = float(os.environ.get(DEADLINE, ""))
    except ValueError:
        return now + patience
    return shared if now - 60 < shared < now + patience else now + patience


class Original:
    """Starts the command at once. A run waits only for earlier ones of the same `runner`."""

    def __init__(
        self,
        slot: ActiveSlot,
        command: str,
        sources: Sources,
        deadline: float,
        runner: str = "",
        environment: dict[str, str] | None = None,
    ) -> None:
        self._deadline = deadline
        try:
            argv = slot.harness.argv(command)
        except ValueError:  # Its quotes are unbalanced, so the harness could not start it either.
            argv = []
        self._job = Job(
            f"original {sources.key}{runner} {slot.token} {command}",
            argv,
            patience=deadline - time.time(),
            cwd=sources.cwd if sources.preview else None,
            stdin=sources.payload,
            environment={
                **sources.variables(),
                **(environment or {}),
                slot_lookup.VISITED: "\n".join([*slot_lookup.visited(), slot.token]),
                DEADLINE: f"{deadline - _HANDOVER_S:.3f}",
            },
            tag=paths.digest(sources.payload),
            slow_key=f"original {slot.harness.id} {sources.preview} {command}",
            keeps_errors=sources.preview,
            secret=sources.secret,
        )
        self._job.start()

    def outcome(self) -> Outcome | None:
        return self._job.wait(self._deadline)

    def output(self) -> bytes:
        return printed(self.outcome())


def printed(outcome: Outcome | None) -> bytes:
    """What a run printed, whatever its exit status. Nothing if it was too slow."""
    return outcome["output"] if outcome and outcome["code"] is not None else b""
