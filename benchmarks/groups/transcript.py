"""Components that read the transcript, as the transcript grows."""

import time
from dataclasses import replace
from functools import partial

from benchmarks import isolation, markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.fixtures import MB
from benchmarks.report import Section, Target, ratio_target, time_target
from benchmarks.timing import Sampler, interleave

SIZES_MB = (2, 20, 200)
CASE = f"transcripts of {', '.join(map(str, SIZES_MB))} MB"
CONFIG = """
stack = ["session", "me:tokens"]
lines."me:tokens" = ["tokens/in", "tokens/out", "tokens/cached"]
"""
ACTIVITY = 'stack = ["session", "activity", "subagents", "todos"]'
AGENTS = 3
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
    targets = [
        _flat(f"{CASE}: later renders", ratios),
        time_target(f"{CASE}: slowest first render", max(first_ms), DEADLINE_MS),
    ]
    note = (
        "A turn is appended before each sample. The first render in a new home, and the time"
        f" until the token counts showed (one run each): {'; '.join(notes)}."
    )
    return [Section("Transcript size", samples, targets, note)]


def activity(bench: Bench) -> list[Section]:
    samplers: dict[str, Sampler] = {PYTHON: bench.python().cached}
    for size in SIZES_MB:
        session = bench.new_session(size * MB)
        session.get_busy(AGENTS)
        slotline = bench.slotline(
            ACTIVITY, session=session, shows=[*markers.SESSION, *markers.ACTIVITY]
        )
        _catch_up(slotline)
        samplers[f"{size} MB, no new row"] = slotline.cached
        samplers[f"{size} MB, a new call"] = partial(_after_a_call, slotline)
    samples = interleave(samplers, bench.runs)
    targets = []
    for news in ("no new row", "a new call"):
        ratios = [samples[f"{size} MB, {news}"].over(samples[PYTHON]) for size in SIZES_MB]
        case = f"the three activity lines, {news}, {CASE}"
        targets += [ratio_target(f"{case}: slowest", max(ratios), 1.4), _flat(case, ratios)]
    note = f"Under the `session` line, with {AGENTS} subagents, a command and a todo in progress."
    return [Section("Activity", samples, targets, note)]


def _flat(case: str, ratios: list[float]) -> Target:
    spread = max(ratios) / min(ratios) - 1
    return Target(case, "flat within 10 %", f"{spread * 100:.1f} %", spread <= 0.1)


def _after_a_call(slotline: Contender) -> float:
    slotline.refresh()
    slotline.session.next_command()
    return slotline.run().ms


def _catch_up(slotline: Contender) -> None:
    """Render until the transcript's figures show, which may take more than one background job."""
    for _ in range(CATCH_UP_RENDERS):
        isolation.settle()
        if not slotline.faults(slotline.run_unchecked()):
            return
    slotline.run()  # Fails, and says what is missing.


def _after_a_turn(slotline: Contender) -> float:
    slotline.refresh()
    slotline.session.add_turns(1)
    return slotline.run().ms
