"""OpenAI's Codex CLI. The payload is the state that it gives a status-line provider."""

from __future__ import annotations

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import ProviderSlot
from slotline.harnesses.facts import Facts
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Fact

_FEATURE = "tui_extensions_statusline"
# Its quotas have no names, only the minutes of their windows.
_QUOTAS: dict[int, tuple[Fact, Fact]] = {
    300: ("five_hour_used", "five_hour_resets"),
    10080: ("weekly_used", "weekly_resets"),
}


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
    }
    derived = ("fast", "sandbox", *_QUOTAS[300], *_QUOTAS[10080])
    seldom = ("cost_usd",)  # It shows costs only in Enterprise workspaces.
    percent_is_net = True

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
        if tier := dig(payload, ("thread", "model", "service_tier")):
            facts["fast"] = tier == "fast"
        if isinstance(permissions := dig(payload, ("thread", "permissions")), dict):
            facts["sandbox"] = dig(permissions, ("file_system", "type")) == "restricted"
        limits = dig(payload, ("account", "rate_limits"))
        for limit in limits if isinstance(limits, list) else ():
            if dig(limit, ("limit_id",)) != "codex":  # The others are those of single models.
                continue
            for window in (limit.get("primary_limit"), limit.get("secondary_limit")):
                minutes = dig(window, ("window_minutes",))
                if type(minutes) is int and minutes in _QUOTAS:
                    used, resets = _QUOTAS[minutes]
                    facts[used], facts[resets] = window.get("used_percent"), window.get("resets_at")


HARNESS = Codex()
