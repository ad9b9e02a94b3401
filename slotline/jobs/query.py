"""A read-only command, such as `git status`, whose answer is cached for a moment."""

from __future__ import annotations

from slotline import jobs
from slotline.jobs.outcome import is_fresh, name_of
from slotline.system import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.jobs.outcome import Outcome
    from slotline.jobs.query_run import QueryRun


def last_run(argv: list[str]) -> Outcome | None:
    outcome: Outcome | None = cache.load(name_of(str(argv)))
    return outcome


def is_usable(last: Outcome, tag: Any, since: float) -> bool:
    return is_fresh(last, tag, jobs.FRESH_S, since)


class Query:
    """Starts the command at once, unless its cached answer is still fresh.

    An answer is fresh for longer, `lasts` seconds, where the tag has all that it depends on.
    None from before `since` is. `doubt` is called whenever an answer is given that is not.
    `last` is its `last_run`, if the caller has read that already.
    """

    def __init__(
        self,
        argv: list[str],
        tag: Any,
        summarise: str | None,
        deadline: float,
        doubt: Callable[[], None],
        lasts: float = 0,
        since: float = 0,
        last: Outcome | None = None,
    ) -> None:
        self._tag = tag
        self._doubt = doubt
        self._outcome = last or last_run(argv)
        self._is_late = False
        self._run: QueryRun | None = None
        lasting = lasts and self._outcome and self._outcome["code"] == 0
        if not is_fresh(self._outcome, tag, lasts if lasting else jobs.FRESH_S, since):
            from slotline.jobs import query_run

            self._run = query_run.QueryRun(argv, tag, summarise, self._outcome, deadline, since)

    @property
    def asked_at(self) -> float:
        """When the run began that `answer` is from. 0 if there is none, or it is out of date."""
        return self._outcome["started"] if self._outcome and not (self._run or self._is_late) else 0

    def answer(self, *, exact: bool = False) -> Any:
        """The command's output or, if it hangs, that of its previous run. None if it failed.

        With `exact`, the previous run counts only if it had the same tag, and is not doubted.
        """
        if self._run:
            ended = self._run.outcome()
            self._is_late = not self._run.is_current(ended)
            self._outcome, self._run = ended or self._outcome, None
        outcome = self._outcome
        if self._is_late and not exact:
            self._doubt()
        if outcome is None or (exact and outcome["tag"] != self._tag):
            return None
        return outcome["output"] if outcome["code"] == 0 else None
