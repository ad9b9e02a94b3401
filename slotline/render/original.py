"""The original: the command that the harness would run without us, run while we render."""

from __future__ import annotations

import os
import time

from slotline import paths
from slotline.jobs.job import Job
from slotline.render import slot_lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.jobs.outcome import Outcome
    from slotline.render.slot_lookup import ActiveSlot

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
    """Making one starts the command."""

    def __init__(
        self,
        slot: ActiveSlot,
        command: str,
        payload: bytes,
        session: str,
        deadline: float,
        *,
        cwd: str | None = None,
        environment: dict[str, str] | None = None,
    ) -> None:
        self._deadline = deadline
        try:
            argv = slot.harness.argv(command)
        except ValueError:  # Its quotes are unbalanced, so the harness could not start it either.
            argv = []
        previewed = session.startswith("preview")
        self._job = Job(
            f"original {session} {slot.token} {command}",
            argv,
            patience=deadline - time.time(),
            cwd=cwd,
            stdin=payload,
            environment={
                **(environment or {}),
                slot_lookup.VISITED: "\n".join([*slot_lookup.visited(), slot.token]),
                DEADLINE: f"{deadline - _HANDOVER_S:.3f}",
            },
            tag=paths.digest(payload),
            slow_key=f"original {slot.harness.id} {previewed} {command}",
            keeps_errors=previewed,
        )
        self._job.start()

    def outcome(self) -> Outcome | None:
        return self._job.wait(self._deadline)

    def output(self) -> bytes:
        return printed(self.outcome())


def printed(outcome: Outcome | None) -> bytes:
    """What a run printed, whatever its exit status. Nothing if it was too slow."""
    return outcome["output"] if outcome and outcome["code"] is not None else b""
