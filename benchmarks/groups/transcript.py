"""Components that read the transcript, as the transcript grows."""

import time
from dataclasses import replace
from functools import partial

from benchmarks import isolation, markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.fixtures import MB
from benchmarks.report import Section, Target, time_target
from benchmarks.timing import Sampler, interleave

SIZES_MB = (2, 20, 200)
CONFIG = """
stack = ["session", "me:tokens"]
lines."me:tokens" = ["tokens/in", "tokens/out", "tokens/cached"]
"""
# Claude Code has no time limit, but its next trigger kills a render, and can come this soon.
DEADLINE_MS = 300
CATCH_UP_RENDERS = 20


def measure(bench: Bench) -> list[Section]:
    samplers: dict[str, Sampler] = {PYTHON: bench.python().cached}
    first_ms, notes = [], []
    for size in SIZES_MB:
        slotline = bench.slotline(CONFIG, session=bench.new_session(size * MB))
        started = time.perf_counter()
        first_ms.append(slotline.run().ms)
        slotline = replace(slotline, shows=[*slotline.shows, markers.THREE_TOKEN_COUNTS])
        _catch_up(slotline)
        waited = time.perf_counter() - started
        notes.append(f"{size} MB, {first_ms[-1]:.0f} ms and {waited:.1f} s")
        samplers[f"{size} MB"] = partial(_after_a_turn, slotline)
    samples = interleave(samplers, bench.runs)
    ratios = [samples[f"{size} MB"].over(samples[PYTHON]) for size in SIZES_MB]
    spread = max(ratios) / min(ratios) - 1
    case = f"transcripts of {', '.join(map(str, SIZES_MB))} MB"
    targets = [
        Target(
            f"{case}: later renders", "flat within 10 %", f"{spread * 100:.1f} %", spread <= 0.1
        ),
        time_target(f"{case}: slowest first render", max(first_ms), DEADLINE_MS),
    ]
    note = (
        "A turn is appended before each sample. The first render in a new home, and the time"
        f" until the token counts showed (one run each): {'; '.join(notes)}."
    )
    return [Section("Transcript size", samples, targets, note)]


def _catch_up(slotline: Contender) -> None:
    """Render until the token counts show, which may take more than one background job."""
    for _ in range(CATCH_UP_RENDERS):
        isolation.settle()
        if not slotline.faults(slotline.run_unchecked()):
            return
    slotline.run()  # Fails, and says what is missing.


def _after_a_turn(slotline: Contender) -> float:
    slotline.refresh()
    slotline.session.add_turns(1)
    return slotline.run().ms
