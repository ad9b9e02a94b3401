"""Made-up sessions, for a preview before there is a real one and for trying a bar's extremes."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from slotline import harnesses
from slotline.config.model import ConfiguredComponent
from slotline.harnesses.base import Harness
from slotline.harnesses.facts import Facts
from slotline.session.context import Context
from slotline.session.live import LiveSession, sample_sessions
from slotline.session.memory import SAMPLE
from slotline.session.sources import Sources
from slotline.vcs.git.output import summarise_status
from slotline.vcs.git.proof.checking import value_in
from slotline.vcs.git.repository import Repository

SCENARIOS = ("busy", "new session", "context nearly full", "quota nearly spent")
_WINDOW = 200_000
_EARNED = (
    "context_",
    "last_",
    "reported_",
    "tokens_",
    "cache_",
    "five_hour",
    "weekly",
    "lines_",
    "spend_",
    "other_quotas",
    "compactions",
)


class SampleRepository(Repository):
    """Stands in for a repository where a sample's folder has none."""

    branch, name = "main", "sample"
    detached_at = None
    worktree: str | None = None
    operation: str | None = None
    is_shared_with_jj = False
    status = summarise_status(b"") | {"staged": 1, "unstaged": 2, "ahead": 1, "commit": "3f9c2ab"}
    lines_changed = 42, 7

    def __init__(self, root: str) -> None:
        self.root = root

    def prepare(self, names: Sequence[str]) -> None:
        return None

    def status_of(self, name: str) -> Any:
        return value_in(self.status, name)

    def remote(self, name: str) -> tuple[str, str]:
        return "", "you/sample"


class SampleSources(Sources):
    def repository(self) -> Repository:
        return super().repository() or SampleRepository(self.cwd or "sample")


def _context(harness: Harness, percent: int, size: int) -> Facts:
    tokens = size * percent // 100
    return {
        "context_size": size,
        "compacts_at": size if harness.size_is_limit else size * 84 // 100,
        "context_percent": percent,
        "context_left": 100 - percent,
        "context_fraction": percent / 100,
        "context_text": f"{percent}%",
        "context_tokens": tokens,
        "reported_in": tokens,
        "reported_tokens": tokens,
        "reported_size": size,
        "reported_percent": percent,
        "reported_left": 100 - percent,
        "last_fresh": tokens // 20,
        "last_cache_write": 0,
        "last_cache_read": tokens - tokens // 20,
    }


def _given_by(harness: Harness, facts: Facts) -> Facts:
    given = {*harness.facts, *harness.derived} - {*harness.seldom}
    return {name: value for name, value in facts.items() if name in given}


def sample(harness: Harness, folder: str, now: float) -> Facts:
    """A session in full swing, with only the facts that this harness gives."""
    facts: Facts = {
        **_context(harness, 42, _WINDOW),
        "session_id": SAMPLE,
        "session_name": "tidy the parser",
        "version": "1.0",
        "cwd": folder,
        "launch_dir": folder,
        "project_dir": folder,
        "added_dirs": [f"{folder}/../docs"],
        "model_id": "sample-model",
        "model_name": "Sample Model",
        "effort": "high",
        "thinking": True,
        "output_style": "default",
        "cost_usd": 1.84,
        "duration_ms": 2_520_000,
        "api_ms": 310_000,
        "lines_added": 128,
        "lines_removed": 31,
        "last_out": 900,
        "reported_out": 900,
        "cache_hit": 0.91,
        "cache_miss_causes": ["tools_changed"],
        "cache_expires": now + 270,
        "five_hour_used": 38,
        "five_hour_resets": now + 8130,
        "weekly_used": 21,
        "weekly_resets": now + 361_800,
    }
    totals: Facts = {"tokens_in": 1_240_000, "tokens_out": 18_600, "tokens_cached": 1_130_000}
    # A sample has no transcript to add up, so it states what one would come to.
    return (
        _given_by(harness, facts | totals)
        | (totals if "tokens_in" in harness.recorded else {})
        | {"made_up": "sample"}
    )


def in_scenario(harness: Harness, facts: Facts, scenario: str, now: float) -> Facts:
    """`facts`, changed to be in one of `SCENARIOS`."""
    size = int(facts.get("context_size") or _WINDOW)
    # Under another id and without its transcript, so that nothing remembered of it applies.
    facts = {name: value for name, value in facts.items() if name != "transcript"}
    changes: Facts = {"session_id": SAMPLE}
    facts["made_up"] = scenario
    if scenario == "new session":
        facts = {name: value for name, value in facts.items() if not name.startswith(_EARNED)}
        changes |= {"context_size": size, "cost_usd": 0, "duration_ms": 2000, "api_ms": 0}
    elif scenario == "context nearly full":
        changes |= _context(harness, 94, size)
    elif scenario == "quota nearly spent":
        changes |= {"five_hour_used": 96, "five_hour_resets": now + 5430}
        changes |= {"weekly_used": 88, "weekly_resets": now + 181_800}
    return facts | _given_by(harness, changes)


class _FullRepository(SampleRepository):
    operation, worktree = "rebase 2/5", "fix-login"
    status = SampleRepository.status | {"untracked": 3, "conflicts": 1, "stashes": 2, "behind": 2}

    def remote(self, name: str) -> tuple[str, str]:
        return "", "you/sample" if name == "origin" else "them/sample"


class _FullSources(Sources):
    def repository(self) -> Repository:
        return _FullRepository("sample")

    def jj_change(self) -> list[str]:
        return ["kxqpzmso", "main", "Tidy the parser"]

    def spent(self, days: int) -> float:
        return 12.4 * days

    def transcript(self) -> Any:
        summary = SimpleNamespace(compactions=2)
        return SimpleNamespace(summary=summary, totals=lambda: [1_240_000, 18_600, 1_130_000, 9000])


class FullContext(Context):
    """A session in which every built-in has something to show. Nothing in it is the person's."""

    def __init__(self, now: float) -> None:
        harness = harnesses.get("claude")  # Its transcript tells everything that any other's does.
        rarer: Facts = {
            "last_cache_write": 2400,
            "output_style": "Explanatory",
            "permission": "plan",
            "vim": "NORMAL",
            "agent": "reviewer",
            "fast": True,
            "sandbox": True,
            "spend_used": 64,
            "spend_usd": 128,
            "spend_limit_usd": 200,
            "other_quotas": [("month", 12, now + 1_800_000, 2_592_000)],
            "worktree_origin": "main",
            "pr_number": 128,
            "pr_state": "approved",
        }
        facts = sample(harness, "/sample", now) | rarer
        super().__init__(_FullSources(harness, facts, b"{}", now, preview=True), 120)
        self.sources.harness_folder = f"{harness.default_folder}-work"

    @property
    def others(self) -> list[LiveSession]:
        return sample_sessions(self.now)

    @property
    def machine(self) -> Any:
        return SimpleNamespace(user="you", host="laptop", python_environment="sample")


def for_sample(component: ConfiguredComponent) -> ConfiguredComponent:
    """The component with nothing that could hide it, and words where it has none of its own.

    Commands and plugins are never given a made-up session, so a text stands in for each.
    """
    chosen = {key: value for key, value in component.chosen.items() if not key.startswith("show_")}
    if component.plugin or component.use == "command":
        words = component.use if component.plugin else "its output"
        defaults = {"label": "", "priority": 50, "text": words}
        chosen = {key: value for key, value in chosen.items() if component.is_shared(key)}
        return ConfiguredComponent(component.name, "text", "", defaults, chosen)
    blank = {"text": {"text": "your text"}, "link": {"url": "https://example.com"}}
    return component._replace(chosen=blank.get(component.use, {}) | chosen)
