"""Results, and the Markdown that shows them."""

import os
import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.bench import FILES, PYTHON, TRANSCRIPT_SIZE, Bench
from benchmarks.fixtures import MB
from benchmarks.install import program
from benchmarks.timing import Samples


@dataclass(frozen=True)
class Target:
    case: str
    target: str
    figure: str
    met: bool


@dataclass(frozen=True)
class Section:
    """Cases that were interleaved, and so can be compared."""

    title: str
    samples: Mapping[str, Samples]
    targets: Sequence[Target] = ()
    note: str = ""
    baseline: str = PYTHON
    unit: str = "ms"


def ratio_target(case: str, ratio: float, limit: float, of: str = PYTHON) -> Target:
    return Target(case, f"at most {limit:g} × {of}", f"{ratio:.2f} ×", ratio <= limit)


def flat_target(case: str, ratios: Sequence[float]) -> Target:
    spread = max(ratios) / min(ratios) - 1
    return Target(case, "flat within 10 %", f"{spread * 100:.1f} %", spread <= 0.1)


def time_target(case: str, ms: float, limit: float) -> Target:
    return Target(case, f"at most {limit:g} ms", f"{ms:.1f} ms", ms <= limit)


def setup(bench: Bench) -> dict[str, str]:
    def printed(*argv: str) -> str:
        return bench.other(*argv).run().text.strip()

    python = str(bench.tool.python)
    packages = "from importlib.metadata import version as v; "
    packages += "print(f\"slotline {v('slotline')}, Textual {v('textual')}\")"
    versions = [printed(python, "-c", packages), printed(python, "--version")]
    versions.append(printed(program("git"), "--version"))
    if bench.with_peers:
        versions.append(printed(program("jq"), "--version"))
        versions.append("node " + printed(program("node"), "--version"))
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return {
        "hardware": f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB",
        "system": f"Linux {platform.release()}, load {os.getloadavg()[0]:.1f} at the start",
        "versions": ", ".join(versions),
        "install": "the wheel, by `uv tool install --compile-bytecode`",
        "session": f"a repository of {FILES:,} files, a transcript of {TRANSCRIPT_SIZE // MB} MB",
    }


def markdown(facts: Mapping[str, str], sections: Sequence[Section], failed: Sequence[str]) -> str:
    verdicts = [
        [target.case, target.target, target.figure, "met" if target.met else "**missed**"]
        for section in sections
        for target in section.targets
    ]
    verdicts += [[f"group `{name}`", "", "", "**not measured**"] for name in failed]
    parts = ["## Targets", _table(["case", "target", "figure", "result"], verdicts)]
    for section in sections:
        parts += [f"## {section.title}", _samples_table(section), section.note]
    parts += ["## Setup", "\n".join(f"- {name}: {fact}" for name, fact in facts.items())]
    return "\n\n".join(filter(None, parts))


def _samples_table(section: Section) -> str:
    baseline = section.samples[section.baseline]
    rows = []
    for name, samples in section.samples.items():
        lower, upper = samples.quartiles
        figures = [f"{samples.median:.1f}", f"{lower:.1f} to {upper:.1f}"]
        rows.append([name, *figures, f"{samples.over(baseline):.2f}", str(len(samples.values))])
    return _table(["case", f"median, {section.unit}", "middle half", "ratio", "runs"], rows)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
