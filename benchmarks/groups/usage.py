"""Recording and reporting, after two years of 50 sessions a day."""

import json
import random
import subprocess
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import BenchError, markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.report import Section, ratio_target
from benchmarks.timing import Sampler, interleave

DAYS, SESSIONS = 730, 50
# The installed slotline records each session, in one of 20 projects and with one of 3 models.
FILL = f"""
import random, time
from slotline import harnesses
from slotline.system import cache
from slotline.usage.frame import Frame
from slotline.usage.spending import record

chosen, start = random.Random(0), time.time() - {DAYS - 1} * 86400
for number in range({DAYS * SESSIONS}):
    facts = dict(
        session_id=str(number), model_id=f"claude-model-{{number % 3}}",
        cost_usd=1 + chosen.random(), tokens_in=chosen.randrange(10**7), inherited_usd=0,
    )
    frame = Frame(harnesses.get("claude"), facts, {{}}, start + number // {SESSIONS} * 86400)
    assert record(frame, f"/home/user/work/project-{{chosen.randrange(20)}}")
    if number >= {(DAYS - 7) * SESSIONS}:  # The cache keeps a week's sessions.
        cache.store(f"sessions/{{frame.session}}", dict(facts=facts))
"""
RECORD = ".local/state/slotline/spending-2"


def measure(bench: Bench) -> list[Section]:
    full, empty = (
        bench.slotline(shows=markers.UNCHANGING, session=bench.new_session()) for _ in "ab"
    )
    subprocess.run([bench.tool.python, "-c", FILL], env=full.env, cwd=bench.scratch, check=True)
    return [_recording(bench, full, empty), _reporting(bench, full)]


def _recording(bench: Bench, full: Contender, empty: Contender) -> Section:
    cases: dict[str, Callable[[Contender], float]] = {
        "a render that records": _next_reply,
        "a session's first": partial(_first, bench),
        "a session's second": partial(_second, bench),
    }
    records = {"two years": full, "empty": empty}
    samplers: dict[str, Sampler] = {PYTHON: bench.python().warm}
    for case, sample in cases.items():
        samplers |= {f"{case}, {name}": partial(sample, one) for name, one in records.items()}
    samplers = {name: partial(_with_little_in, empty, one) for name, one in samplers.items()}
    before = _spent(bench, full)
    samples = interleave(samplers, bench.runs)
    if _spent(bench, full) < before + 2 * bench.runs:
        raise BenchError("the renders did not record what they spent")
    ratios = {case: samples[f"{case}, two years"].over(samples[f"{case}, empty"]) for case in cases}
    targets = [
        ratio_target(
            f"{case}, after two years of 50 sessions a day", ratio, 1.05, "an empty record"
        )
        for case, ratio in ratios.items()
    ]
    note = "The first render has a cost already, so that a session that it continues is looked for."
    return Section("Recording", samples, targets, note)


def _with_little_in(empty: Contender, sample: Sampler) -> float:
    """Keep the empty record so: its files stay, with no more than their first line."""
    for file in Path(empty.env["HOME"], RECORD).glob("*/*.jsonl"):
        file.write_bytes(file.read_bytes().splitlines(keepends=True)[0])
    return sample()


def _next_reply(slotline: Contender) -> float:
    slotline.session.spend(0.5)
    slotline.refresh()
    slotline.session.spend(0.5)
    return slotline.run().ms


def _first(bench: Bench, slotline: Contender) -> float:
    return _in_new_session(bench, slotline).run().ms


def _second(bench: Bench, slotline: Contender) -> float:
    """Work that a first render leaves to the next would otherwise fall in a warm-up."""
    slotline = _in_new_session(bench, slotline)
    slotline.run()
    slotline.session.spend(0.5)
    return slotline.run().ms


def _in_new_session(bench: Bench, slotline: Contender) -> Contender:
    slotline.refresh()
    session = bench.new_session(transcript_size=0)
    session.spend(1 + random.random())
    return replace(slotline, session=session)


def _spent(bench: Bench, slotline: Contender) -> float:
    usage = replace(
        slotline, argv=[str(bench.tool.launcher), "usage", "--json", "--days", "2"], shows=()
    )
    return float(json.loads(usage.run().text)["usd"])


def _reporting(bench: Bench, full: Contender) -> Section:
    launcher, name, other = str(bench.tool.launcher), "`usage --days 365`", "`slotline status`"
    usage = replace(
        full, argv=[launcher, "usage", "--days", "365"], shows=[r"365 days +\$2\d,\d{3}"]
    )
    status = replace(full, argv=[launcher, "status"], shows=[markers.STATUS])
    samples = interleave(
        {PYTHON: bench.python().warm, other: status.warm, name: usage.warm}, bench.runs
    )
    target = ratio_target(f"{name} on that record", samples[name].over(samples[other]), 1.5, other)
    return Section("Reporting", samples, [target])
