"""The peak resident memory of a render."""

from collections.abc import Callable
from dataclasses import replace

from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.install import program
from benchmarks.report import Section, ratio_target
from benchmarks.timing import Sampler, interleave

MAX_RUNS = 5


def measure(bench: Bench) -> list[Section]:
    record = bench.scratch / "peak"

    def peak_mib(contender: Contender, sample: Callable[[Contender], float]) -> Sampler:
        # Linux starts a child's peak at its parent's, so the parent must be smaller than we are.
        argv = [program("time"), "--format=%M", f"--output={record}", *contender.argv]

        def sampler() -> float:
            sample(replace(contender, argv=argv))
            return int(record.read_text()) / 1024

        return sampler

    slotline = bench.slotline()
    samplers = {
        PYTHON: peak_mib(bench.python(), Contender.warm),
        "slotline, git facts cached": peak_mib(slotline, Contender.cached),
        "slotline, git must run": peak_mib(slotline, Contender.uncached),
    }
    samples = interleave(samplers, min(bench.runs, MAX_RUNS))
    python, *ours = (each.median for each in samples.values())
    target = ratio_target("peak memory", max(ours) / python, 1.3)
    return [Section("Peak memory", samples, [target], unit="MiB")]
