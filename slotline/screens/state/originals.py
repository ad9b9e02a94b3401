"""Running the originals for the preview: when that is allowed, and what they last printed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from slotline.backends.preview.live import AppView, OriginalKey
from slotline.jobs.job import HARD_LIMIT_S
from slotline.render.original import printed
from slotline.screens.state.workers import BackgroundQuery, Spawn

if TYPE_CHECKING:
    from slotline.jobs.outcome import Outcome


class Originals:
    def __init__(self, spawn: Spawn, redraw: Callable[[], object]) -> None:
        self._asked: Counter[OriginalKey] = Counter()  # How often the person has said to run it.
        self._runs: dict[OriginalKey, BackgroundQuery[Outcome | None]] = defaultdict(
            lambda: BackgroundQuery(spawn, redraw)
        )

    @property
    def outcomes(self) -> dict[OriginalKey, Outcome | None]:
        """How each last ended. One that is on its first run is left out."""
        return {
            key: run.answer if isinstance(run.answer, dict) else None
            for key, run in self._runs.items()
            if run.answer or not run.running
        }

    @property
    def outputs(self) -> dict[OriginalKey, bytes]:
        return {key: printed(outcome) for key, outcome in self.outcomes.items()}

    def allowed(self, view: AppView) -> bool:
        return self.was_asked(view) or view.preview.may_run_original

    def was_asked(self, view: AppView) -> bool:
        return view.original in self._asked

    def run(self, view: AppView) -> None:
        """Run the original because the person asked. That allows this command in this slot."""
        if key := view.original:
            self._asked[key] += 1
            self.follow(view)

    def follow(self, view: AppView) -> None:
        """Run it again if what it would be given has changed."""
        key, preview = view.original, view.preview
        if key is None or not self.allowed(view):
            return
        given = (preview.session.real_facts, preview.columns, self._asked[key])
        # Nothing waits for it here, so it gets all the time that a supervisor would give it.
        self._runs[key].ask(
            given, partial(preview.run_original, HARD_LIMIT_S, " app", key in self._asked)
        )
