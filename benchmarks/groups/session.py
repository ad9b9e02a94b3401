"""Renders that come seconds apart while files are edited, as they do in a working session."""

import statistics
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from benchmarks import fixtures, markers, peers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.replay import APART_S, STEPS, Replay, Spaced
from benchmarks.report import Section, Target, flat_target, ratio_target
from benchmarks.timing import Sampler, Samples, interleave

# By the number of files: the target, and the share of the fastest peer's time that meets it.
# To be ahead by less than 5 % could be the noise between runs.
REPLAYS = {
    2_000: ("ahead of every peer, by 5 %", 0.95),
    20_000: ("twice as fast as the fastest peer", 0.5),
}
MEAN_AT = 20_000  # Here the target holds for the mean too.
CHANGED_TREES = (2_000, 20_000, 100_000)
SLOTLINE = "slotline"


def replay(bench: Bench) -> list[Section]:
    replays: dict[int, dict[str, Replay]] = {}
    for files in REPLAYS:
        field = {SLOTLINE: bench.slotline(), **peers.everyone(bench, git=True)}
        replays[files] = {
            name: Replay(_in_own_repository(bench, replace(one, shows=markers.UNCHANGING), files))
            for name, one in field.items()
        }
    # All in the same rounds, so that one's wait for its next render is the others' turn.
    samplers = {f"{n} {name}": one.sample for n in replays for name, one in replays[n].items()}
    samples = interleave({PYTHON: _baseline(bench), **samplers}, bench.runs)
    return [
        _section(n, field, {name: samples[f"{n} {name}"] for name in field}, samples[PYTHON])
        for n, field in replays.items()
    ]


def _section(
    files: int, field: Mapping[str, Replay], samples: Mapping[str, Samples], python: Samples
) -> Section:
    case, ours = f"the replay at {files:,} files", samples[SLOTLINE]
    verdicts = {name: one.verdicts[1:] for name, one in field.items()}  # Less the dropped round.
    true = {name: f"{sum(each)} of {len(each)}" for name, each in verdicts.items()}
    targets = [Target(case, "every bar is true", true[SLOTLINE], all(verdicts[SLOTLINE]))]
    means = {name: statistics.mean(one.values) for name, one in samples.items()}
    if rivals := [name for name in field if name != SLOTLINE]:
        best = min(rivals, key=lambda name: samples[name].median)
        (target, most), share = REPLAYS[files], ours.over(samples[best])
        targets.append(Target(f"{case}, median", target, f"{share:.2f} × {best}", share < most))
        if files == MEAN_AT:
            best = min(rivals, key=means.__getitem__)
            share = means[SLOTLINE] / means[best]
            targets.append(Target(f"{case}, mean", target, f"{share:.2f} × {best}", share < most))
    note = (
        f"Renders are at least {APART_S} s apart. Before each, the transcript and the cost grow,"
        f" and the agent takes the next of these steps: {', '.join(STEPS)}. A bar is true if its"
        " branch, dirty mark and cost are right. True bars, and the mean: "
        + "; ".join(f"{name}, {true[name]}, {means[name]:.1f} ms" for name in field)
        + "."
    )
    return Section(case.capitalize(), {PYTHON: python, **samples}, targets, note)


def changed_tree(bench: Bench) -> list[Section]:
    samplers = {PYTHON: _baseline(bench)}
    for files in CHANGED_TREES:
        slotline = _in_own_repository(bench, bench.slotline(), files)
        fixtures.commit_all(slotline.session.repo)  # A staged change would be the easiest case.
        samplers[f"{files:,} files"] = partial(_after_an_edit, Spaced(slotline))
        fixtures.edit(fixtures.source_file(slotline.session.repo, 2))
        slotline.warm_up()
    samples = interleave(samplers, bench.runs)
    ratios = [samples[f"{files:,} files"].over(samples[PYTHON]) for files in CHANGED_TREES]
    case = f"a changed tree of {', '.join(f'{files:,}' for files in CHANGED_TREES)} files"
    targets = [ratio_target(f"{case}: slowest", max(ratios), 1.2), flat_target(case, ratios)]
    note = (
        f"Renders are at least {APART_S} s apart, and the one changed file is edited before each."
    )
    return [Section("A changed tree", samples, targets, note)]


def _after_an_edit(slotline: Spaced) -> float:
    fixtures.edit(fixtures.source_file(slotline.contender.session.repo, 2))
    return slotline.render()[0]


def _baseline(bench: Bench) -> Sampler:
    python = Spaced(bench.python())
    return lambda: python.render()[0]


def _in_own_repository(bench: Bench, contender: Contender, files: int) -> Contender:
    return replace(contender, session=bench.session_in_own_repository(files))
