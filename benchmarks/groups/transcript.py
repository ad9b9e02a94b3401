"""Components that read the transcript, as the transcript grows."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from benchmarks import isolation, markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.fixtures import MB, Session
from benchmarks.report import Section, flat_target, ratio_target, time_target
from benchmarks.timing import Sampler, interleave

SIZES_MB = (2, 20, 200)
CASE = f"transcripts of {', '.join(map(str, SIZES_MB))} MB"
CONFIG = """
stack = ["session", "me:tokens"]
lines."me:tokens" = ["tokens/in", "tokens/out", "tokens/cached"]
"""
ACTIVITY = 'stack = ["session", "activity", "subagents", "todos"]'
AGENTS, MANY_AGENTS = 3, 10
RICHEST = "hud"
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
        catch_up(slotline)
        waited = time.perf_counter() - started
        notes.append(f"{size} MB, {first_ms[-1]:.0f} ms and {waited:.1f} s")
        samplers[f"{size} MB"] = partial(_after_a_turn, slotline)
    samples = interleave(samplers, bench.runs)
    ratios = [samples[f"{size} MB"].over(samples[PYTHON]) for size in SIZES_MB]
    targets = [
        flat_target(f"{CASE}: later renders", ratios),
        time_target(f"{CASE}: slowest first render", max(first_ms), DEADLINE_MS),
    ]
    note = (
        "A turn is appended before each sample. The first render in a new home, and the time"
        f" until the token counts showed (one run each): {'; '.join(notes)}."
    )
    return [Section("Transcript size", samples, targets, note)]


def activity(bench: Bench) -> list[Section]:
    def contender(session: Session) -> Contender:
        session.get_busy(AGENTS)
        shows = [*markers.SESSION, *markers.ACTIVITY]
        return bench.slotline(ACTIVITY, session=session, shows=shows)

    note = f"Under the `session` line, with {AGENTS} subagents, a command and a todo in progress."
    return [_busy(bench, "the three activity lines", contender, note)]


def richest_preset(bench: Bench) -> list[Section]:
    def contender(session: Session) -> Contender:
        session.get_busy(MANY_AGENTS)
        session.add_rate_limits()
        home = bench.home_with_slotline()
        bench.command_line(home, "preset", RICHEST)
        shows = [*markers.UNCHANGING, markers.DIRTY_BRANCH, "71%", *markers.ACTIVITY, r" \+[789]\b"]
        return Contender(home.slot_command(), home.env, session, shows)

    note = f"The preset `{RICHEST}`, with a quota, a command and a todo in progress."
    return [_busy(bench, f"the richest preset, with {MANY_AGENTS} subagents", contender, note)]


def _busy(bench: Bench, title: str, make: Callable[[Session], Contender], note: str) -> Section:
    samplers: dict[str, Sampler] = {PYTHON: bench.python().cached}
    for size in SIZES_MB:
        slotline = make(bench.new_session(size * MB))
        catch_up(slotline)
        samplers[f"{size} MB, no new row"] = slotline.cached
        samplers[f"{size} MB, new rows"] = partial(_after_a_call, slotline)
    samples = interleave(samplers, bench.runs)
    targets = []
    for news in ("no new row", "new rows"):
        ratios = [samples[f"{size} MB, {news}"].over(samples[PYTHON]) for size in SIZES_MB]
        case = f"{title}, {news}, {CASE}"
        targets += [ratio_target(f"{case}: slowest", max(ratios), 1.4), flat_target(case, ratios)]
    note += " The new rows are a call's end, the next call, and a turn of one subagent."
    return Section(title.capitalize(), samples, targets, note)


def _after_a_call(slotline: Contender) -> float:
    slotline.refresh()
    slotline.session.next_command()
    slotline.session.add_agents_turn(0)
    return slotline.run().ms


def catch_up(slotline: Contender) -> None:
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
