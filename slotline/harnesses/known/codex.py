"""OpenAI's Codex CLI. The payload is the state that it gives a status-line provider."""

from __future__ import annotations

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import ProviderSlot
from slotline.harnesses.facts import Facts
from slotline.harnesses.other_quotas import quota
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Point, Setting, State
    from slotline.harnesses.facts import Fact

_FEATURE = "tui_extensions_statusline"
# Its quotas have no names, only the minutes of their windows, which it matches within 5 %.
_WINDOWS = {"5h": 300, "day": 1440, "week": 10080, "month": 43200, "year": 525600}
_QUOTAS: dict[str, tuple[Fact, Fact]] = {
    "5h": ("five_hour_used", "five_hour_resets"),
    "week": ("weekly_used", "weekly_resets"),
}
_QUOTA_FACTS: tuple[Fact, ...] = (*_QUOTAS["5h"], *_QUOTAS["week"], "other_quotas")


class Codex(Harness):
    id = "codex"
    title = "Codex CLI"
    rank = 11
    evidence = "run for real (0.177.3)"
    experimental = True

    programs = ("codex",)
    default_folder = "~/.codex"
    folder_variable = "CODEX_HOME"
    settings_name = "config.toml"
    slot = ProviderSlot(
        key=("tui", "status_line_provider"), servers=("mcp_servers",), flag=("features", _FEATURE)
    )
    hidden_by = ((f"features.{_FEATURE}", False), ("mcp_servers.slotline.enabled", False))
    reload = "type /new in it, or restart it"

    posix_shell = windows_shell = "none"
    time_limit = 4.0  # Our server's, within the 5 s that it is given.

    has_width = False
    most_rows = 3
    most_bytes = 16 * 1024

    facts = {
        "session_id": "thread.id",
        "session_name": "thread.name",
        "version": "app.cli_version",
        "cwd": "thread.workspace.cwd",
        "model_id": "thread.model.id",
        "model_name": "thread.model.display_name",
        "effort": "thread.model.reasoning_level",
        "permission": "thread.approval.policy",
        "context_size": "thread.usage.context.context_window_size",
        "context_tokens": "thread.usage.context.used_tokens",
        "context_percent": "thread.usage.context.used_percentage",
        "tokens_in": "thread.usage.total.total_input_tokens",
        "tokens_out": "thread.usage.total.output_tokens",
        "tokens_cached": "thread.usage.total.cache_read_input_tokens",
        "cost_usd": "thread.usage.cost.total_cost_usd",
        # Our server adds these.
        "duration_ms": "server.thread_age_ms",
        "pid": "server.pid",
        "heartbeat_s": "server.heartbeat_s",
        "tmux_server": "server.tmux",
        "tmux_pane": "server.pane",
        "title_state": "server.state",
        "title_since": "server.since",
        "started_at": "server.started",
    }
    derived = ("compacts_at", "fast", "sandbox", "in_turn", *_QUOTA_FACTS)
    seldom = ("cost_usd",)  # It shows costs only in Enterprise workspaces.
    percent_is_net = True
    empty_is_real = True

    recorded = ("activity", "compactions")
    without_todos = "Codex CLI has no plan tool unless tools.update_plan.enabled is set"

    asks_unseen = True
    never_asks = ("never",)
    title_marks = {
        **{f"[ {blink} ] Action Required | ": "waiting" for blink in "!."},
        **{f"{spinner} ": "working" for spinner in "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"},
    }

    def reported_state(self, facts: Facts) -> State | None:
        return (facts["title_state"], facts.get("title_since")) if "title_state" in facts else None

    def compaction_point(self, facts: Facts, tokens: int, size: int, setting: Setting) -> Point:
        # It compacts at 90% of the model's window, and the size that it states is 95% of that.
        return min(size * 90 // 95, setting(("model_auto_compact_token_limit",)) or size), True

    def setting_files(self, project: str) -> list[str]:
        from slotline.harnesses.checkouts import folders_up, main_checkout, repository_root
        from slotline.harnesses.settings import settings_in

        root, user = repository_root(project), self.user_file()
        folders = folders_up(project, root)
        files = [f"{folder}/.codex/config.toml" for folder in reversed(folders)]
        files = [file for file in files if file != user and os.path.isfile(file)]
        known = dig(settings_in(user), ("projects",)) if files else None
        levels = (dig(known, (one, "trust_level")) for one in (*folders, main_checkout(root)))
        return [user, *files] if next(filter(None, levels), None) == "trusted" else [user]

    def layers(self, project: str) -> list[tuple[str, str]]:
        user, *trusted = self.setting_files(project)
        return [("user", user), *(("project", file) for file in trusted)]

    def missing_feature(self) -> str | None:
        import subprocess
        import tempfile

        from slotline.system.shells import which

        if not (program := which("codex")):
            return None
        # With a folder of its own, so that it neither reads nor writes the person's.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
            try:
                done = subprocess.run(
                    [program, "features", "list"],
                    input=b"",
                    cwd=empty,
                    env=os.environ | {self.folder_variable: empty},
                    capture_output=True,
                    timeout=10,
                )
            except (OSError, subprocess.TimeoutExpired):
                return None
        # Status 2 is that of a version too old to know the command. Any other failure says nothing.
        lacks = done.returncode in (0, 2) and _FEATURE.encode() not in done.stdout.split()
        return f"feature {_FEATURE}" if lacks else None

    def derive(self, payload: Any, facts: Facts) -> None:
        if state := dig(payload, ("thread", "agent", "state")):
            facts["in_turn"] = state not in ("ready", "starting")
        if tier := dig(payload, ("thread", "model", "service_tier")):
            facts["fast"] = tier == "fast"
        if isinstance(permissions := dig(payload, ("thread", "permissions")), dict):
            facts["sandbox"] = dig(permissions, ("file_system", "type")) == "restricted"
        _add_quotas(dig(payload, ("account", "rate_limits")), facts)


def thread_start(id: str) -> float | None:
    """A thread's id is a UUID of version 7, which begins with the time in milliseconds."""
    digits = id[:13].replace("-", "")
    is_timed = id[13:15] == "-7" and digits and not digits.strip("0123456789abcdef")
    return int(digits, 16) / 1000 if is_timed else None


def _add_quotas(limits: Any, facts: Facts) -> None:
    facts["other_quotas"] = others = []
    for limit in limits if isinstance(limits, list) else ():
        # Any but `codex` is the limit of a single model.
        model = dig(limit, ("limit_name",)) or dig(limit, ("limit_id",)) or "other"
        prefix = "" if dig(limit, ("limit_id",)) == "codex" else f"{model} "
        for key in ("primary_limit", "secondary_limit"):
            used, resets, minutes = (
                dig(limit, (key, one)) for one in ("used_percent", "resets_at", "window_minutes")
            )
            minutes = minutes if type(minutes) is int and 0 < minutes < 1e9 else None
            name = prefix + (_window_name(minutes) if minutes else key.replace("_", " "))
            if name in _QUOTAS:
                facts.update(zip(_QUOTAS[name], (used, resets), strict=True))
            else:
                others.append(quota(name, used, resets, minutes and minutes * 60))


def _window_name(minutes: int) -> str:
    from slotline.text.figures import span

    near = (name for name, usual in _WINDOWS.items() if abs(minutes - usual) <= usual / 20)
    return next(near, span(minutes * 60))


HARNESS = Codex()
