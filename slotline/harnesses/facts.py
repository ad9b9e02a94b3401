"""Facts: the known, harmless fields of a payload, under names that all harnesses share.

A field that no harness declares is never read, and `keepable` says which facts may be stored.
"""

from __future__ import annotations

from slotline.system.quickjson import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal
else:
    Literal = list  # `typing` is too slow to import, and `list[...]` keeps its arguments too.


# fmt: off
# Names, paths and addresses. A sentence that the person or the model may have written is `Prose`.
Text = Literal[
    "session_id", "version", "cwd", "launch_dir", "project_dir", "transcript", "model_id",
    "model_name", "effort", "output_style", "vim", "permission", "agent", "branch", "worktree",
    "worktree_origin", "worktree_path", "context_text", "pr_url", "pr_state", "pr_kind", "badge",
    "five_hour_bucket", "weekly_bucket", "spend_period", "process_file", "made_up",
    "tmux_server", "tmux_pane", "title_state", "tally",
]
Number = Literal[
    "columns", "usable_width", "context_size", "context_percent", "context_left", "context_tokens",
    "context_fraction", "last_fresh", "last_cache_write", "last_cache_read", "last_out",
    "reported_in", "reported_out", "tokens_in", "tokens_out", "tokens_cached", "cost_usd",
    "duration_ms", "api_ms", "lines_added", "lines_removed", "cache_hit", "five_hour_used",
    "weekly_used", "spend_used", "spend_usd", "spend_limit_usd", "pr_number", "subagents",
    "reported_size", "reported_percent", "reported_left", "reported_tokens", "compacts_at",
    "pid", "heartbeat_s", "compactions", "replies", "inherited_usd", "inherited_tokens",
]
# fmt: on
Flag = Literal["thinking", "fast", "sandbox", "in_turn"]
Instant = Literal[
    "cache_expires",
    "five_hour_resets",
    "weekly_resets",
    "spend_resets",
    "started_at",
    "title_since",
]
Names = Literal["added_dirs", "cache_miss_causes"]  # Each is a list of what `Text` may be.
# Quotas with no facts of their own: a list of what `other_quotas.quota` returns.
Quotas = Literal["other_quotas"]
Report = Literal["activity"]  # What one of our plugins sees, in the shape of `activity_report`.
# Several harnesses name a session after its first prompt, so no name is stored.
Prose = Literal["session_name"]
Fact = Text | Names | Prose | Number | Flag | Instant | Quotas | Report
Facts = dict[Fact, "Any"]
# What a harness's transcript may tell, beside the facts of its payload.
Recorded = Literal["activity", "skills", "permission", "tokens_in", "compactions"]

_KINDS: dict[str, Any] = {
    "text": Text,
    "names": Names,
    "number": Number,
    "flag": Flag,
    "instant": Instant,
    "quotas": Quotas,
    "report": Report,
}
NAMES = {kind: set(names.__args__) for kind, names in _KINDS.items()}
_KEPT = set().union(*NAMES.values())  # No `Prose` is among them.
_LONGEST_TEXT = 4096


def checked(found: Facts) -> Facts:
    """`found` without the values that are missing, or of the wrong type for their fact."""
    facts: Facts = {}
    for name, value in found.items():
        if value is None:
            continue
        if name in NAMES["number"]:
            valid = is_number(value)
        elif name in NAMES["text"] or name not in _KEPT:
            valid = type(value) is str and len(value) <= _LONGEST_TEXT and value.strip() != ""
            valid = valid and not (name == "pr_url" and "@" in value)  # It would hold a password.
        elif name in NAMES["names"]:
            valid = type(value) is list and {*map(type, value)} == {str}
            valid = valid and sum(map(len, value)) <= _LONGEST_TEXT
        elif name in NAMES["flag"]:
            valid = type(value) is bool
        elif name in NAMES["instant"]:
            valid = (value := instant(value)) is not None and value >= 0
        elif name == "other_quotas":
            valid = bool(value := [*filter(None, value)])
        else:
            from slotline.harnesses.activity_report import shaped

            valid = bool(value := shaped(value))
        if valid:
            facts[name] = value
    return facts


def number(value: Any, usual: float = 0) -> float:
    """A count or a share from a payload, a setting or a variable; `usual` if it is neither."""
    if type(value) is str and value.replace(".", "", 1).isdecimal():
        value = float(value)
    return value if is_number(value) else usual


def keepable(facts: Facts) -> Facts:
    """What may be stored. Any other fact becomes its own name, which is what a preview shows."""
    return facts | {name: f"({name.replace('_', ' ')})" for name in facts if name not in _KEPT}


def instant(value: Any) -> float | None:
    """Unix seconds, from seconds, milliseconds or ISO 8601."""
    if type(value) in (int, float) and 0 < value < 1e15:
        return float(value / 1000 if value > 1e11 else value)
    if not isinstance(value, str):
        return None
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


# The part of Claude Code's payload that most others have copied.
COMMON_FACTS: dict[Fact, str] = {
    "session_id": "session_id",
    "version": "version",
    "cwd": "workspace.current_dir",
    "launch_dir": "cwd",
    "model_id": "model.id",
    "model_name": "model.display_name",
}
WINDOW_FACTS: dict[Fact, str] = {
    "context_size": "context_window.context_window_size",
    "context_percent": "context_window.used_percentage",
    "context_left": "context_window.remaining_percentage",
}
LAST_CALL_FACTS: dict[Fact, str] = {
    "last_fresh": "context_window.current_usage.input_tokens",
    "last_cache_write": "context_window.current_usage.cache_creation_input_tokens",
    "last_cache_read": "context_window.current_usage.cache_read_input_tokens",
    "last_out": "context_window.current_usage.output_tokens",
}
DURATION_FACTS: dict[Fact, str] = {
    "duration_ms": "cost.total_duration_ms",
    "api_ms": "cost.total_api_duration_ms",
}
CHANGE_FACTS: dict[Fact, str] = {
    "lines_added": "cost.total_lines_added",
    "lines_removed": "cost.total_lines_removed",
}
WORKTREE_FACTS: dict[Fact, str] = {
    "worktree": "worktree.name",
    "worktree_path": "worktree.path",
    "worktree_origin": "worktree.original_branch",
}
