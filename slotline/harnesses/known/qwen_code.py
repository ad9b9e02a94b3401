"""Qwen Code."""

from __future__ import annotations

import os

from slotline import system
from slotline.harnesses.base import Harness
from slotline.harnesses.facts import WINDOW_FACTS, WORKTREE_FACTS, Facts
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system import cache
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from slotline.harnesses.base import Point, Setting


class QwenCode(Harness):
    id = "qwen-code"
    title = "Qwen Code"
    rank = 2
    evidence = "run for real (0.24.4)"

    programs = ("qwen",)
    default_folder = "~/.qwen"
    folder_variable = "QWEN_HOME"
    scopes = ("user", "project")
    accepts = ("comments",)
    slot = CommandSlot(
        key=("ui", "statusLine"),
        # Any other type is taken for a built-in preset, and our command never runs.
        needs_type=True,
        merges=True,
        options={
            "refresh_interval": "refreshInterval",
            "respect_user_colors": "respectUserColors",
            "hide_context_indicator": "hideContextIndicator",
        },
        persons_keys=("items", "useThemeColors"),
        allows_bare=False,  # It would draw nothing, instead of its preset.
        when_absent="its default preset",
    )
    has_defaults = True
    reload = "it shows at the next key press"

    expands_variables = True
    time_limit = 5.0

    most_rows = 2
    most_bytes = 10 * 1024

    facts = {
        **WINDOW_FACTS,
        **WORKTREE_FACTS,
        "session_id": "session_id",
        "version": "version",
        "cwd": "workspace.current_dir",
        "model_name": "model.display_name",
        "branch": "git.branch",
        "vim": "vim.mode",
        "context_tokens": "context_window.current_usage",
        "tokens_in": "context_window.total_input_tokens",
        "tokens_out": "context_window.total_output_tokens",
        "lines_added": "metrics.files.total_lines_added",
        "lines_removed": "metrics.files.total_lines_removed",
    }
    derived = ("tokens_cached", "api_ms", "transcript", "compacts_at")

    recorded = ("activity", "skills", "compactions")
    without_todos = "there is no todo tool unless `tools.todoWrite.enabled` is set"

    pid_variable = "QWEN_CODE_LAUNCHER_PID"
    asks_unseen = True
    title_marks = {"✳": "waiting", "◐": "working"}

    def folder(self) -> str:
        if not os.environ.get(self.folder_variable):
            for file in ("~/.qwen/.env", "~/.env"):
                if moved := _dotenv_value(os.path.expanduser(file), self.folder_variable):
                    return os.path.expanduser(moved)
        return super().folder()

    def layers(self, project: str) -> list[tuple[str, str]]:
        folder = system.system_folder(
            "/etc/qwen-code", "/Library/Application Support/QwenCode", "C:/ProgramData/qwen-code"
        )
        defaults = os.environ.get("QWEN_CODE_SYSTEM_DEFAULTS_PATH")
        managed = os.environ.get("QWEN_CODE_SYSTEM_SETTINGS_PATH")
        return [
            ("defaults", defaults or f"{folder}/system-defaults.json"),
            *super().layers(project),
            ("managed", managed or f"{folder}/settings.json"),
        ]

    def compaction_point(self, facts: Facts, tokens: int, size: int, setting: Setting) -> Point:
        point = size * min(setting(("context", "autoCompactThreshold")) or 0.85, 1)
        room = size - 33_000  # It keeps that much for the summary, if the window has it.
        return min(point, room) if room > 0 else point, True

    def blockers(self, settings: Any, scope: str) -> list[str]:
        return ["tools.executionSandbox"] if dig(settings, ("tools", "executionSandbox")) else []

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        given = {
            "QWEN_CODE_SESSION_ID": facts.get("session_id"),
            "QWEN_CODE_MODEL": facts.get("model_name"),
        }
        return {name: value for name, value in given.items() if value}

    def usable_width(self, columns: int, value: Mapping[str, Any], facts: Facts) -> int:
        if columns < 80:  # Its context indicator has moved to a row of its own.
            return columns - 4
        if value.get("hideContextIndicator") or not facts.get("context_tokens"):
            return columns - 5
        # The indicator grows with its figure, and a row that is one cell too long wraps.
        return columns - 24

    def derive(self, payload: Any, facts: Facts) -> None:
        # This is its own folder for the project, and not the project.
        if (folder := os.environ.get("QWEN_CODE_PROJECT_DIR")) and facts["session_id"]:
            facts["transcript"] = f"{folder}/chats/{facts['session_id']}.jsonl"
        models = dig(payload, ("metrics", "models"))
        if isinstance(models, dict) and models:
            facts["tokens_cached"] = _total(models, "tokens", "cached")
            facts["api_ms"] = _total(models, "api", "total_latency_ms")


def _total(models: dict[str, Any], *path: str) -> int:
    return sum(count for one in models.values() if isinstance(count := dig(one, path), int))


def _dotenv_value(file: str, name: str) -> str | None:
    for line in (cache.read_bytes(file) or b"").decode("utf-8-sig", "replace").splitlines():
        key, _, value = line.strip().removeprefix("export ").partition("=")
        if key.strip() == name:
            return value.partition(" #")[0].strip().strip("'\"")
    return None


HARNESS = QwenCode()
