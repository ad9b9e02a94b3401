"""A working session, replayed for one contender: its steps, and what its bar must then say."""

import itertools
import re
import time
from pathlib import Path

from benchmarks import BenchError, fixtures, markers
from benchmarks.contender import Contender

# Longer than slotline keeps an answer of git's.
APART_S = 2.1
# A harness lets at least this long go by between an event and the render for it.
LEAST_PAUSE_S = 0.1
# What the agent does before each render. It starts and ends with a clean tree, and is repeated.
STEPS = (
    *("read", "edit", "edit again", "read", "edit", "create", "edit again"),
    *("read", "edit", "read", "edit again", "edit", "status", "read"),
    *("edit again", "add", "commit", "read", "edit", "undo"),
)


class Spaced:
    """Runs a contender as a harness does, with seconds between one render and the next."""

    def __init__(self, contender: Contender) -> None:
        self.contender = contender
        self._due = 0.0

    def render(self) -> tuple[float, str]:
        time.sleep(max(self._due - time.monotonic(), LEAST_PAUSE_S))
        run = self.contender.run()
        self._due = time.monotonic() + APART_S
        return run.ms, run.text


class Replay(Spaced):
    """The contender must have a repository of its own, since some write to the index."""

    def __init__(self, contender: Contender) -> None:
        super().__init__(contender)
        self.verdicts: list[bool] = []  # Whether each bar was true.
        self._repo = contender.session.repo
        self._steps = itertools.cycle(STEPS)
        self._numbers = itertools.count(2)
        self._edited, self._before = Path(), ""
        fixtures.commit_all(self._repo)

    def sample(self) -> float:
        self._take(next(self._steps))
        self.contender.session.add_turns(1)
        cost = self.contender.session.spend(0.02)
        ms, bar = self.render()
        is_dirty = bool(fixtures.git(self._repo, "--no-optional-locks", "status", "--porcelain"))
        has_mark = bool(re.search(markers.DIRTY_BRANCH, bar))
        self.verdicts.append(fixtures.BRANCH in bar and has_mark == is_dirty and cost in bar)
        return ms

    def _take(self, step: str) -> None:
        match step:
            case "edit":
                self._edited = fixtures.source_file(self._repo, next(self._numbers))
                self._before = self._edited.read_text()
                fixtures.edit(self._edited)
            case "edit again":
                fixtures.edit(self._edited)
            case "undo":
                self._edited.write_text(self._before)
            case "create":
                fixtures.edit(self._edited.with_name(f"new{next(self._numbers)}.py"))
            case "status":  # Unlike a status line's, the agent's may rewrite the index.
                fixtures.git(self._repo, "status")
            case "add":
                fixtures.git(self._repo, "add", ".")
            case "commit":
                fixtures.commit_all(self._repo)
            case _ if step != "read":
                raise BenchError(f"there is no step {step!r}")
