"""How long a render waits for a git that is slow, or that never answers."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import replace
from statistics import median

from benchmarks import BenchError, fixtures, isolation, markers
from benchmarks.bench import TRANSCRIPT_SIZE, Bench
from benchmarks.contender import Contender
from benchmarks.install import program
from benchmarks.report import Section, time_target
from benchmarks.timing import Sampler, Samples, interleave

FILES = 100_000
MAX_RUNS = 10
LIMIT_MS = 100
CACHED = "slotline, git facts cached"
WAITING = "slotline, git must run"

# One stub for both moods, in case the path of git is remembered.
STUB = """#!/bin/sh
[ -e "$HOME/hang" ] || exec {git} "$@"
: > "$HOME/hung"
exec sleep 60
"""


def large_repository(bench: Bench) -> list[Section]:
    repo = fixtures.repository(bench.scratch / "large", FILES)
    session = fixtures.Session(bench.scratch, repo, TRANSCRIPT_SIZE)
    slotline = bench.slotline(session=session)
    git = replace(bench.git_status(), session=session)
    samplers = {
        CACHED: slotline.cached,
        WAITING: slotline.uncached,
        "`git status`": lambda: git.run().ms,
    }
    title, samples = f"A repository of {FILES:,} files", _sample(bench, samplers)
    added = samples[WAITING].median - samples[CACHED].median - samples["`git status`"].median
    target = time_target(f"{title.lower()}: the wait beyond git's own time", added, LIMIT_MS)
    return [Section(title, samples, [target], "Each render waited for git.", baseline=CACHED)]


def hanging(bench: Bench) -> list[Section]:
    home = bench.home_with_slotline()
    stub = home.write("bin/git", STUB.format(git=shlex.quote(program("git"))))
    stub.chmod(0o755)
    env = home.env | {"PATH": f"{stub.parent}{os.pathsep}{home.env['PATH']}"}
    slotline = Contender(home.slot_command(), env, bench.session, markers.SESSION)
    later: list[float] = []

    def first_render_of_a_hang() -> float:
        slotline.refresh()
        hang = home.write("hang", "")
        slotline.session.outdate_git()
        ms = slotline.run().ms
        later.append(slotline.run().ms)
        isolation.end_descendants()
        hang.unlink()
        try:
            (home.path / "hung").unlink()
        except FileNotFoundError:
            raise BenchError("the render never started the git that hangs") from None
        return ms

    samples = _sample(bench, {CACHED: slotline.cached, WAITING: first_render_of_a_hang})
    cached = samples[CACHED].median
    targets = [
        time_target("a git that hangs: the first wait", samples[WAITING].median - cached, 2100),
        time_target("a git that hangs: the next wait", median(later) - cached, 500),
    ]
    note = "A wait is the difference from the cached render. Each showed the old mark as doubtful."
    return [Section("A git that hangs", samples, targets, note, baseline=CACHED)]


def _sample(bench: Bench, samplers: Mapping[str, Sampler]) -> dict[str, Samples]:
    return interleave(samplers, min(bench.runs, MAX_RUNS))
