"""Bars with more in them: many components, or an original's rows."""

from benchmarks import markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.report import Section, ratio_target
from benchmarks.timing import interleave

TWENTY_COMPONENTS = """
stack = ["me:session", "me:git", "me:usage"]

[lines."me:session"]
left = [["model", "effort"], ["output-style"], ["dir"]]
right = [["session/duration", "session/cost"], ["clock"]]

[lines."me:git"]
left = [["git/branch", "git/dirty"], ["git/commit", "git/ahead-behind"]]
right = [["git/staged", "git/unstaged", "git/untracked"]]

[lines."me:usage"]
left = [["context/bar", "context/percent"], ["context/tokens", "context/size"]]
right = [["limits/five-hour"], ["limits/weekly"]]
"""
THREE_ROWS = r"\A.+\n.+\n.+\n?\Z"
RATE_LIMITS = ("71%", "33%")

# The quickest original is the hardest case: behind a slower one, our own work is hidden.
ORIGINAL_ROW = "the original row"
ORIGINAL = f"read -r payload; echo {ORIGINAL_ROW}"


def rows(bench: Bench) -> list[Section]:
    session = bench.new_session()
    session.add_rate_limits()
    shows = [*markers.SESSION, THREE_ROWS, *RATE_LIMITS]
    slotline = bench.slotline(TWENTY_COMPONENTS, session=session, shows=shows)
    samples = interleave({PYTHON: bench.python().cached, "slotline": slotline.cached}, bench.runs)
    ratio = samples["slotline"].over(samples[PYTHON])
    target = ratio_target("three rows, twenty components, cached", ratio, 1.4)
    return [Section("Three rows, twenty components", samples, [target])]


def original(bench: Bench) -> list[Section]:
    field = {
        PYTHON: bench.python(),
        "the original alone": bench.other("/bin/sh", "-c", ORIGINAL, shows=[ORIGINAL_ROW]),
        "slotline alone": bench.slotline(),
        "both": bench.slotline(original=ORIGINAL, shows=[*markers.SESSION, ORIGINAL_ROW]),
    }
    samples = interleave({name: each.cached for name, each in field.items()}, bench.runs)
    python, theirs, ours, both = samples.values()
    case = "a quick original adds, beyond its own time"
    target = ratio_target(case, both.minus(ours, theirs).over(python), 0.3)
    return [Section("With a quick original", samples, [target], f"The original is `{ORIGINAL}`.")]
