"""The same bar from slotline and from its peers: git facts cached, not cached, and left out."""

from benchmarks import markers, peers
from benchmarks.bench import PYTHON, Bench
from benchmarks.report import Section, Target, ratio_target
from benchmarks.timing import interleave

GIT_STATUS = "`git status`"
SEGMENT_CACHE = "oh-my-posh with its optional segment cache"
GIT_OFF = """
stack = ["me:bar"]
lines."me:bar" = { left = [["model"], ["dir"]], right = [["context/percent"], ["session/cost"]] }
"""


def cached(bench: Bench) -> list[Section]:
    rivals = peers.everyone(bench, git=True)
    field = {PYTHON: bench.python(), "slotline": bench.slotline(), **rivals}
    if rivals:
        field[SEGMENT_CACHE] = peers.oh_my_posh(bench, git=True, segment_cache=True)
    samples = interleave({name: each.cached for name, each in field.items()}, bench.runs)
    ours = samples["slotline"]
    targets = [ratio_target("git facts cached", ours.over(samples[PYTHON]), 1.2)]
    note = "Each sample follows an untimed run of the same command."
    if rivals:
        best = min(rivals, key=lambda name: samples[name].median)
        share = ours.over(samples[best])
        figure = f"{share:.2f} × {best}"
        targets.append(Target("git facts cached", "ahead of every peer", figure, share < 1))
        note += (
            " Of the peers only ccstatusline caches git facts by default. oh-my-posh's segment"
            " cache (2 s here) is shown but is no part of the target, since it keeps the old"
            " dirty mark after a commit."
        )
    return [Section("Git facts cached", samples, targets, note)]


def uncached(bench: Bench) -> list[Section]:
    field = {PYTHON: bench.python(), GIT_STATUS: bench.git_status(), "slotline": bench.slotline()}
    field |= peers.everyone(bench, git=True)
    samples = interleave({name: each.uncached for name, each in field.items()}, bench.runs)
    ratio = samples["slotline"].over(samples[PYTHON], samples[GIT_STATUS])
    target = ratio_target("git must run", ratio, 1.2, f"({PYTHON} + {GIT_STATUS})")
    note = "The index and the branch are touched before each sample, as by a commit."
    return [Section("Git must run", samples, [target], note)]


def git_off(bench: Bench) -> list[Section]:
    field = {PYTHON: bench.python(), "slotline": bench.slotline(GIT_OFF, shows=markers.WITHOUT_GIT)}
    field |= peers.everyone(bench, git=False)
    samples = interleave({name: each.warm for name, each in field.items()}, bench.runs)
    note = (
        "The bar without branch and dirty mark. It has no target, but shows the cost of starting."
    )
    return [Section("Git off", samples, note=note)]
