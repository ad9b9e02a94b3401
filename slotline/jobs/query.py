"""A read-only command, such as `git status`, whose answer is cached for a moment."""

from __future__ import annotations

from slotline.jobs.outcome import is_fresh, name_of
from slotline.system import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.jobs.job import Job
    from slotline.jobs.outcome import Outcome

FRESH_S = 1.9


def outdated(argv: list[str], tag: Any) -> Outcome | None:
    """The command's last answer, if it is too old to be used or has another tag."""
    last: Outcome | None = cache.load(name_of(str(argv)))
    return last if last and last["code"] == 0 and not is_fresh(last, tag, FRESH_S) else None


class Query:
    """Starts the command at once, unless its cached answer is still fresh.

    An answer is fresh for longer, `lasts` seconds, where the tag has all that it depends on.
    """

    def __init__(
        self, argv: list[str], tag: Any, summarise: str | None, deadline: float, lasts: float = 0
    ) -> None:
        self._tag = tag
        self._deadline = deadline
        self._outcome: Outcome | None = cache.load(name_of(str(argv)))
        self._run: Job | None = None
        lasting = lasts and self._outcome and self._outcome["code"] == 0
        if not is_fresh(self._outcome, tag, lasts if lasting else FRESH_S):
            from slotline.jobs.query_run import QueryRun

            self._run = QueryRun(argv, tag, summarise, self._outcome)

    def answer(self, *, exact: bool = False) -> Any:
        """The command's output or, if it is slow, that of its previous run. None if it failed.

        With `exact`, the previous run counts only if it had the same tag.
        """
        if self._run:
            self._outcome, self._run = self._run.wait(self._deadline) or self._outcome, None
        outcome = self._outcome
        if outcome is None or (exact and outcome["tag"] != self._tag):
            return None
        return outcome["output"] if outcome["code"] == 0 else None
