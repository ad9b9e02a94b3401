"""Google's Antigravity CLI."""

from __future__ import annotations

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import COMMON_FACTS, LAST_CALL_FACTS, WINDOW_FACTS, Facts
from slotline.harnesses.other_quotas import quota
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SECONDS = {"5h": 5 * 3600, "weekly": 7 * 86400}  # By the ending of a bucket's name.


class AntigravityCli(Harness):
    id = "antigravity-cli"
    title = "Antigravity CLI"
    rank = 3
    evidence = "built from its docs"

    # `antigravity` is the editor, and ~/.gemini alone is shared with other products.
    programs = ("agy",)
    default_folder = "~/.gemini/antigravity-cli"
    slot = CommandSlot(
        # Its `padding` is empty rows above the bar, which is not what ours means.
        options={},
        persons_keys=("enabled", "padding", "stack_with_default"),
    )
    hidden_by = (("statusLine.enabled", False),)
    reload = "restart it"

    time_limit = 5.0

    margin = 2
    links = False

    facts = {
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **LAST_CALL_FACTS,
        "session_name": "conversation_title",
        "project_dir": "workspace.project_dir",
        "columns": "terminal_width",
        "effort": "model.effort",
        "permission": "cycle_mode",
        "vim": "vim.mode",
        "agent": "agent.name",
        "sandbox": "sandbox.enabled",
        "branch": "vcs.branch",
        "cost_usd": "cost.total_usd",
    }
    derived = (
        *("five_hour_used", "five_hour_resets", "five_hour_bucket"),
        *("weekly_used", "weekly_resets", "weekly_bucket"),
        *("other_quotas", "subagents", "badge"),
    )

    def derive(self, payload: Any, facts: Facts) -> None:
        if str(facts.get("project_dir")).startswith("file://"):
            from urllib.parse import unquote

            facts["project_dir"] = unquote(facts["project_dir"].removeprefix("file://"))
        model = f"{facts.get('model_id')} {facts.get('model_name')}".lower()
        facts["five_hour_bucket"] = five_hour = _bucket(payload, model, "5h")
        facts["weekly_bucket"] = weekly = _bucket(payload, model, "weekly")
        facts["five_hour_used"], facts["five_hour_resets"] = _quota(payload, five_hour)
        facts["weekly_used"], facts["weekly_resets"] = _quota(payload, weekly)
        buckets = dig(payload, ("quota",))
        facts["other_quotas"] = [
            quota(name, *_quota(payload, name), _SECONDS.get(name.rpartition("-")[2]))
            for name in (buckets if isinstance(buckets, dict) else ())
            if name not in (five_hour, weekly)
        ]
        if facts.get("permission") == "auto":
            facts["badge"] = "auto"
        if isinstance(subagents := dig(payload, ("subagents",)), list):
            facts["subagents"] = sum(dig(one, ("status",)) == "running" for one in subagents)


def _bucket(payload: Any, model: str, window: str) -> str:
    """The model's own bucket for a window, such as `gemini-argon-wtu-weekly`, or its family's."""
    family = "3p" if "claude" in model or "gpt" in model else "gemini"
    words = set("".join([letter if letter.isalpha() else " " for letter in model]).split())
    buckets = dig(payload, ("quota",))
    named = {
        name: len(words.intersection(name.split("-")) - {"gemini"})
        for name in (buckets if isinstance(buckets, dict) else ())
        if name.endswith(f"-{window}") and not dig(buckets, (name, "disabled"))
    }
    best = max(named, key=named.__getitem__, default="")
    return best if named.get(best) else f"{family}-{window}"


def _quota(payload: Any, name: str) -> tuple[float | None, Any]:
    """The percentage of a bucket that is used, and when it resets."""
    bucket = dig(payload, ("quota", name))
    left = dig(bucket, ("remaining_fraction",))
    known = isinstance(left, int | float) and not bucket.get("disabled")
    return (100 - 100 * left, bucket.get("reset_time")) if known else (None, None)


HARNESS = AntigravityCli()
