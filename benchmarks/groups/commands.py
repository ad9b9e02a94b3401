"""The command line: `status`, and `on` and `off` as the settings file grows."""

from functools import partial

from benchmarks import BenchError, fixtures, markers
from benchmarks.bench import PYTHON, SETTINGS, Bench, Home
from benchmarks.contender import Contender
from benchmarks.fixtures import KB, MB
from benchmarks.report import Section, ratio_target
from benchmarks.timing import Sampler, interleave

SIZES = {"1 kB": KB, "100 kB": 100 * KB, "1 MB": MB, "10 MB": 10 * MB}
MAX_SETTINGS_RUNS = 3
# Linear cost gives 1 and quadratic cost 10; the rest is room for noise and processor caches.
LINEAR_LIMIT = 1.5


def status(bench: Bench) -> list[Section]:
    argv = [str(bench.tool.launcher), "status"]
    slotline = Contender(argv, bench.home_with_slotline().env, bench.session, [markers.STATUS])
    name = "`slotline status`"
    samples = interleave({PYTHON: bench.python().warm, name: slotline.warm}, bench.runs)
    target = ratio_target(name, samples[name].over(samples[PYTHON]), 8)
    return [Section("Status", samples, [target])]


def settings(bench: Bench) -> list[Section]:
    samplers: dict[str, Sampler] = {}
    for name, size in SIZES.items():
        home = bench.home()
        home.write(SETTINGS, fixtures.settings(size))
        samplers[name] = partial(_on_and_off, bench, home)
    samples = interleave(samplers, min(bench.runs, MAX_SETTINGS_RUNS))
    fixed = samples["1 kB"].median
    at_one, at_ten = samples["1 MB"].median - fixed, (samples["10 MB"].median - fixed) / 10
    case = "`on` and `off` are linear: a MB of 10 MB settings"
    # Noise can put the 1 MB file level with the smallest.
    target = ratio_target(case, at_ten / max(at_one, 1), LINEAR_LIMIT, "a MB of 1 MB settings")
    note = (
        "`slotline on claude` plus `slotline off claude`, which gave back the same bytes each time."
        f" Beyond the smallest file's time, a MB costs {at_one:.0f} ms at 1 MB"
        f" and {at_ten:.0f} ms at 10 MB."
    )
    return [Section("Settings size", samples, [target], note, baseline="1 kB")]


def _on_and_off(bench: Bench, home: Home) -> float:
    path = home.path / SETTINGS
    before = path.read_bytes()
    on = bench.command_line(home, "on", "claude")
    if path.read_bytes() == before:
        raise BenchError("`on` did not change the settings")
    off = bench.command_line(home, "off", "claude")
    if path.read_bytes() != before:
        raise BenchError("`off` did not give back the same bytes")
    return on.ms + off.ms
