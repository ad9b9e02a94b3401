"""A session in which nothing happens, while its bar is drawn every 2 s."""

import json
import os
import resource
import statistics
import time

from benchmarks import fixtures, isolation, markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.groups.transcript import RICHEST, catch_up
from benchmarks.report import Section, Target, ratio_target
from benchmarks.timing import Samples

# By the number of files: the target, and the seconds within which an edit by hand must show.
TREES = {2_000: (1.7, 10), 20_000: (1.7, 30), 100_000: (2.2, 60)}
TICK_S = 2
MOST_TICKS = 32  # Over a minute, so that git must run in every tree.


class Ticks:
    """One contender's renders. Git is traced, to tell in which of them it has run."""

    def __init__(self, contender: Contender) -> None:
        self.contender = contender
        self.ms: list[float] = []
        self.with_git: list[int] = []  # The number of each such render, counting from 1.

    def take(self) -> None:
        traced, before = self._traced(), _processor_ms()
        self.contender.run()
        isolation.settle()
        self.ms.append(_processor_ms() - before)
        if self._traced() != traced:
            self.with_git.append(len(self.ms))

    def mean(self) -> float:
        """Up to the last render with git, so that no part of a cycle distorts git's share."""
        return statistics.mean(self.ms[: max(self.with_git, default=None)])

    def longest_gap_s(self) -> float:
        ends = [*self.with_git, len(self.ms)]
        return TICK_S * max(map(int.__sub__, ends, [0, *ends]))

    def _traced(self) -> int:
        file = self.contender.env.get("GIT_TRACE")
        return os.path.getsize(file) if file else 0


def measure(bench: Bench) -> list[Section]:
    trees = {files: Ticks(_idle_session(bench, files)) for files in TREES}
    python = Ticks(bench.python())
    everyone, due = [python, *trees.values()], time.monotonic()
    for tick in range(1 + min(bench.runs, MOST_TICKS)):
        for one in everyone:
            due += TICK_S / len(everyone)
            time.sleep(max(due - time.monotonic(), 0))
            if tick:
                one.take()
            else:  # Each cycle begins after a run of git.
                one.contender.refresh()
    targets = []
    for files, (most, delay) in TREES.items():
        case, gap = (
            f"idle `{RICHEST}` in a clean tree of {files:,} files",
            trees[files].longest_gap_s(),
        )
        targets.append(ratio_target(case, trees[files].mean() / python.mean(), most))
        targets.append(Target(case, f"git runs every {delay} s", f"{gap:g} s", gap <= delay))
    samples = {PYTHON: Samples(python.ms)}
    samples |= {f"{files:,} files": Samples(one.ms) for files, one in trees.items()}
    note = (
        f"Renders are {TICK_S} s apart, in real time. The times are processor time, with that of"
        " every child, detached or not. A target's figure is the mean over whole cycles of git."
    )
    return [Section("An idle session", samples, targets, note)]


def _idle_session(bench: Bench, files: int) -> Contender:
    session, home = bench.session_in_own_repository(files), bench.home_with_slotline()
    fixtures.commit_all(session.repo)
    session.add_rate_limits()
    bench.command_line(home, "preset", RICHEST)
    # Claude Code's word on its process, which has been idle for ten minutes.
    pid, since = os.getpid(), (time.time() - 600) * 1000
    said = {"pid": pid, "sessionId": session.id, "status": "idle", "statusUpdatedAt": since}
    home.write(f".claude/sessions/{pid}.json", json.dumps(said))
    env = home.env | {"GIT_TRACE": str(home.write("git-trace", ""))}
    shows = [*markers.UNCHANGING, fixtures.BRANCH, r"idle \d+m"]
    catch_up(slotline := Contender(home.slot_command(), env, session, shows))
    return slotline


def _processor_ms() -> float:
    """Of every child that has ended. Detached ones are our children too, since we adopt them."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (used.ru_utime + used.ru_stime) * 1000
