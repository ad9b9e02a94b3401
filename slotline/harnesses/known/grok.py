"""xAI's Grok Build."""

from __future__ import annotations

from slotline import system
from slotline.harnesses.base import Harness
from slotline.harnesses.facts import COMMON_FACTS, DURATION_FACTS, WINDOW_FACTS, Facts, number
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class Grok(Harness):
    id = "grok"
    title = "Grok Build"
    rank = 7
    evidence = "run for real (1.0.41)"

    # Other products also install a `grok` and a ~/.grok.
    markers = ("config.toml", "docs", "bin/grok")
    default_folder = "~/.grok"
    folder_variable = "GROK_HOME"
    settings_name = "config.toml"
    slot = CommandSlot(
        key=("ui", "status_line"),
        needs_type=True,
        merges=True,
        options={"padding": "padding", "refresh_interval": "refresh_interval"},
        most={"padding": 16, "refresh_interval": 86400},
        persons_keys=("items",),
    )
    has_defaults = True
    reload = "restart it; the row shows after the first message"

    runs_paths = True
    time_limit = 10.0

    most_rows = 5
    most_bytes = 64 * 1024
    most_row_characters = 1024

    facts = {
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **DURATION_FACTS,
        "session_name": "session_name",
        "transcript": "transcript_path",
        "project_dir": "workspace.repo_root",
        "branch": "workspace.branch",
        "worktree": "worktree.name",
        "worktree_path": "worktree.path",
        "effort": "effort.level",
        "cost_usd": "cost.total_cost_usd",
        "context_tokens": "context_window.context_tokens",
        "tokens_in": "context_window.session_input_tokens",
        "tokens_out": "context_window.session_output_tokens",
        "tokens_cached": "context_window.session_usage.cache_read_input_tokens",
    }
    derived = ("compacts_at",)

    recorded = ("activity",)

    def derive(self, payload: Any, facts: Facts) -> None:
        percent = number(dig(payload, ("context_window", "auto_compact_threshold_percent")))
        facts["compacts_at"] = number(facts["context_size"]) * percent / 100 or None

    def layers(self, project: str) -> list[tuple[str, str]]:
        folders = (system.system_folder("/etc/grok", "/etc/grok", "/etc/grok"), self.folder())
        return [
            *(("defaults", f"{folder}/managed_config.toml") for folder in folders),
            *super().layers(project),
            *(("managed", f"{folder}/requirements.toml") for folder in reversed(folders)),
        ]

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        return {"GIT_OPTIONAL_LOCKS": "0"}

    def terminal_columns(self, columns: int, value: Mapping[str, Any]) -> int:
        # Its COLUMNS is what is left for the bar.
        return columns + self.margin + self.padded_sides * self.slot.padding(value)


HARNESS = Grok()
