"""A command under test, and the ways in which one is sampled."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmarks import BenchError, isolation, markers
from benchmarks.fixtures import Session
from benchmarks.timing import Run, spawn


@dataclass(frozen=True)
class Contender:
    argv: Sequence[str]
    env: Mapping[str, str]
    session: Session
    shows: Sequence[str] = ()  # Patterns that every timed run must print.

    def run_unchecked(self) -> Run:
        return spawn(self.argv, self.env, self.session.repo, self.session.payload())

    def faults(self, run: Run) -> list[str]:
        faults = [f"lacks /{shown}/" for shown in self.shows if not re.search(shown, run.text)]
        return [*faults, "reports trouble"] if re.search(markers.TROUBLE, run.text) else faults

    def run(self) -> Run:
        """Run once. A bar with something missing is an error, however fast it came."""
        run = self.run_unchecked()
        if faults := self.faults(run):
            printed = run.text + run.errors
            raise BenchError(f"{shlex.join(self.argv)} {', '.join(faults)}:\n{printed}")
        return run

    def warm_up(self) -> None:
        """Every contender gets this, cache or none, since it also warms the processor's caches."""
        self.run_unchecked()
        isolation.settle()

    def refresh(self) -> None:
        """Leave git facts that are new; a mere warm-up could find some about to expire."""
        self.session.outdate_git()
        self.warm_up()

    def warm(self) -> float:
        self.warm_up()
        return self.run().ms

    def cached(self) -> float:
        self.refresh()
        return self.run().ms

    def uncached(self) -> float:
        self.warm_up()
        self.session.outdate_git()
        return self.run().ms
