"""Starts every contender the same way, and takes their samples in turn."""

import os
import random
import re
import select
import shlex
import signal
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from benchmarks import BenchError, isolation

TIMEOUT_S = 60
COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
# Python ignores these, and its children would inherit that.
IGNORED_SIGNALS = (signal.SIGPIPE, signal.SIGXFSZ)

Sampler = Callable[[], float]


@dataclass(frozen=True)
class Run:
    ms: float
    text: str  # Its stdout, without colours.
    errors: str


@dataclass(frozen=True)
class Samples:
    values: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def over(self, *baselines: "Samples") -> float:
        """The median, over the rounds, of this case's ratio to the sum of `baselines`.

        A machine's speed can jump by half between rounds, and two medians then fall on either side.
        """
        rounds = zip(self.values, *(each.values for each in baselines), strict=True)
        return statistics.median(own / sum(others) for own, *others in rounds)

    def minus(self, *others: "Samples") -> "Samples":
        rounds = zip(self.values, *(each.values for each in others), strict=True)
        return Samples([own - sum(rest) for own, *rest in rounds])

    @property
    def quartiles(self) -> tuple[float, float]:
        if len(self.values) == 1:
            return self.median, self.median
        lower, _, upper = statistics.quantiles(self.values, method="inclusive")
        return lower, upper


def spawn(argv: Sequence[str], env: Mapping[str, str], cwd: Path, stdin: bytes = b"") -> Run:
    """Time a command from spawn to exit. Its input and output must each fit in a pipe.

    The clock covers posix_spawn alone: the work that `subprocess` does would be added to
    both sides of every ratio, and flatter it.
    """
    child_stdin, feed = os.pipe()
    os.write(feed, stdin)
    os.close(feed)
    stdout, child_stdout = os.pipe()
    stderr, child_stderr = os.pipe()
    ends = (child_stdin, child_stdout, child_stderr)
    actions = [(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(ends)]
    with chdir(cwd):
        started = time.perf_counter()
        pid = os.posix_spawn(
            argv[0], [*argv], env, file_actions=actions, setsid=True, setsigdef=IGNORED_SIGNALS
        )
        process = os.pidfd_open(pid)
        exited, _, _ = select.select([process], [], [], TIMEOUT_S)
        elapsed = time.perf_counter() - started
    if not exited:
        os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    for descriptor in (process, *ends):
        os.close(descriptor)
    run = Run(elapsed * 1000, COLOUR.sub("", _drain(stdout)), _drain(stderr))
    if status:
        outcome = f"exited {status}" if exited else f"ran for over {TIMEOUT_S} s"
        raise BenchError(f"{shlex.join(argv)} {outcome}:\n{run.text}{run.errors}")
    return run


def _drain(descriptor: int) -> str:
    os.set_blocking(descriptor, False)  # A background job may hold the other end open.
    with open(descriptor, "rb", buffering=0) as pipe:
        # ccstatusline prints every space as a no-break space.
        return (pipe.read() or b"").decode(errors="replace").replace("\xa0", " ")


def interleave(samplers: Mapping[str, Sampler], runs: int) -> dict[str, Samples]:
    """Sample each case once a round, so that a change in the machine's load falls on all alike.

    The order is shuffled, so that no case always follows the same other. One extra round
    comes first, to fill caches, and is dropped.
    """
    values: dict[str, list[float]] = {name: [] for name in samplers}
    shuffler = random.Random(0)
    for _ in range(1 + runs):
        for name in shuffler.sample(list(samplers), len(samplers)):
            values[name].append(samplers[name]())
            isolation.settle()
    return {name: Samples(taken[1:]) for name, taken in values.items()}
