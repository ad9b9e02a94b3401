"""Claude Code."""

from __future__ import annotations

import os

from slotline import system
from slotline.harnesses.base import Harness
from slotline.harnesses.facts import (
    CHANGE_FACTS,
    COMMON_FACTS,
    DURATION_FACTS,
    LAST_CALL_FACTS,
    WINDOW_FACTS,
    WORKTREE_FACTS,
    instant,
    number,
)
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system import cache, paths
from slotline.system.quickjson import dig, first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from slotline.harnesses.base import Point, Setting, State
    from slotline.harnesses.facts import Facts

# The window that it compacts within when none is set, and the models that have it.
_USUAL_WINDOW = 400_000
_WITH_USUAL_WINDOW = ("opus-5-5", "opus-5-6", "sonnet-5-6", "haiku-5-5")
# What its process's file may say. With "shell", only commands in the background run.
STATES = {"busy": "working", "waiting": "waiting", "idle": "idle", "shell": "background"}


class Claude(Harness):
    id = "claude"
    title = "Claude Code"
    rank = 1
    evidence = "run for real (2.1.358)"

    programs = ("claude",)
    default_folder = "~/.claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    scopes = ("user", "project", "local")
    slot = CommandSlot(
        needs_type=True,
        merges=True,
        options={"padding": "padding", "refresh_interval": "refreshInterval"},
        persons_keys=("hideVimModeIndicator",),
        allows_bare=False,  # It would skip the whole file.
    )
    hidden_by = (("disableAllHooks", True),)

    windows_shell = "bash"
    tick_cancels = True

    facts = {
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **LAST_CALL_FACTS,
        **DURATION_FACTS,
        **CHANGE_FACTS,
        **WORKTREE_FACTS,
        "session_name": "session_name",
        "project_dir": "workspace.project_dir",
        "added_dirs": "workspace.added_dirs",
        "transcript": "transcript_path",
        "output_style": "output_style.name",
        "effort": "effort.level",
        "thinking": "thinking.enabled",
        "fast": "fast_mode",
        "vim": "vim.mode",
        "agent": "agent.name",
        "cost_usd": "cost.total_cost_usd",
        # The last response in some versions and a running total in others, so never shown.
        "reported_in": "context_window.total_input_tokens",
        "reported_out": "context_window.total_output_tokens",
        "replies": "prompt_cache.requests",
        "cache_hit": "prompt_cache.hit_ratio",
        "cache_expires": "prompt_cache.expires_at",
        "cache_miss_causes": "prompt_cache.last_miss_cause.causes",
        "five_hour_used": "rate_limits.five_hour.used_percentage",
        "five_hour_resets": "rate_limits.five_hour.resets_at",
        "weekly_used": "rate_limits.seven_day.used_percentage",
        "weekly_resets": "rate_limits.seven_day.resets_at",
        "spend_used": "rate_limits.spend_limit.used_percentage",
        "spend_resets": "rate_limits.spend_limit.resets_at",
        "pr_number": "pr.number",
        "pr_url": "pr.url",
        "pr_state": "pr.review_state",
        "pr_kind": "pr.kind",
    }
    derived = ("spend_usd", "spend_limit_usd", "spend_period", "process_file", "compacts_at")

    recorded = ("activity", "skills", "permission", "tokens_in", "compactions")
    compaction_mark = b"compact_boundary"
    without_todos = "the default model has no todo tools unless CLAUDE_CODE_ENABLE_TODO_TOOLS is 1"

    pid_variable = "CLAUDE_PID"
    asks_unseen = True

    def process_state(self, facts: Facts) -> State | None:
        said = process_record(facts)
        if not (state := STATES.get(str(said.get("status")))):
            return None
        return "idle" if state == "background" else state, instant(said.get("statusUpdatedAt"))

    def derive(self, payload: Any, facts: Facts) -> None:
        if facts["spend_used"] is not None:  # Few have one, and the rest are spared the search.
            spend = payload["rate_limits"]["spend_limit"].get
            facts["spend_usd"], facts["spend_limit_usd"] = spend("used_usd"), spend("limit_usd")
            facts["spend_period"] = spend("period")
        if (pid := os.environ.get(self.pid_variable, "")).isdecimal():
            facts["process_file"] = f"{self.folder()}/sessions/{pid}.json"

    def layers(self, project: str) -> list[tuple[str, str]]:
        managed = system.system_folder(
            "/etc/claude-code",
            "/Library/Application Support/ClaudeCode",
            "C:/Program Files/ClaudeCode",
        )
        drop_ins = f"{managed}/managed-settings.d"
        names = sorted(os.listdir(drop_ins)) if os.access(drop_ins, os.R_OK) else []
        return [
            ("user", self.user_file()),
            ("project", f"{project}/.claude/settings.json"),
            *_local_layers(project),
            ("managed", f"{managed}/managed-settings.json"),
            *(("managed", f"{drop_ins}/{name}") for name in names if name.endswith(".json")),
        ]

    def blockers(self, settings: Any, scope: str) -> list[str]:
        policy = scope == "managed" and settings.get("allowManagedHooksOnly") is True
        return super().blockers(settings, scope) + (["allowManagedHooksOnly"] if policy else [])

    def rejects(self, settings: Any) -> str | None:
        slot = settings.get("statusLine", {"type": "command", "command": ""})
        if dig(slot, ("type",)) == "command" and isinstance(slot.get("command"), str):
            return None
        return 'its statusLine lacks "type": "command" or a command'

    def trusts(self, project: str, user_settings: Any) -> bool | None:
        from slotline.harnesses.checkouts import folders_up, main_checkout

        folder = os.environ.get(self.folder_variable) or paths.home()
        try:
            state = first_value(cache.read_bytes(f"{folder}/.claude.json") or b"")
        except ValueError:
            return None
        # A parent's trust stops at the edge of a repository.
        root = paths.upward(project, ".git")
        main = main_checkout(root) if root else project
        folders = [main, *folders_up(project, root)]
        if root and main != root and _has_line(f"{main}/.claude/settings.local.json"):
            folders = [main]  # A worktree's own trust does not cover the main checkout's command.
        return any(
            dig(state, ("projects", one.replace(os.sep, "/"), "hasTrustDialogAccepted"))
            for one in folders
        )

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        session = {"CLAUDE_CODE_SESSION_ID": facts["session_id"]} if "session_id" in facts else {}
        return {"CLAUDECODE": "1", "CLAUDE_PROJECT_DIR": project, **session}

    def compaction_windows(self) -> list[int] | None:
        return [int(number(os.environ.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW"))), _USUAL_WINDOW]

    def means_empty(self, facts: Facts) -> bool:
        from slotline.harnesses.settings import settings_in

        # Outside a turn it is a rewind, and no later frame would end a figure that was held.
        process = settings_in(facts.get("process_file", ""))
        return dig(process, ("status",)) in ("idle", "shell")

    def spending_age(self, facts: Facts) -> float | None:
        # Its clock stands still while a session is closed, so a resumed one looks young. But the
        # versions that name their process also count the replies that this process has had.
        is_resumed = "process_file" in facts and "replies" not in facts
        return None if is_resumed else facts.get("duration_ms", 0) / 1000

    def compaction_point(self, facts: Facts, tokens: int, size: int, setting: Setting) -> Point:
        get, whole, model = os.environ.get, facts["context_size"], facts.get("model_id", "")
        switches = {get("DISABLE_AUTO_COMPACT", "").lower(), get("DISABLE_COMPACT", "").lower()}
        if switches & {"1", "true", "yes", "on"} or setting(("autoCompactEnabled",)) is False:
            return whole, size == whole
        key = "autoCompactWindow"
        chosen = number(get("CLAUDE_CODE_AUTO_COMPACT_WINDOW")) or setting(
            ("modelSettings", model, key), ("modelSettings", model.partition("[")[0], key), (key,)
        )
        share = number(get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")) / 100
        if chosen:
            window = min(max(chosen, 100_000), whole)
        elif share and any(name in model for name in _WITH_USUAL_WINDOW):
            window = whole
        elif size < whole:
            window = _USUAL_WINDOW
        else:
            return 0, False  # It goes on until the API refuses the request.
        # A flag, a large first request or an experiment moves the window, and is in no file. The
        # percentage gives that away, and then tells the window only roughly.
        is_known = abs(min(100 * tokens / window, 100) - facts.get("context_percent", -1)) <= 0.5
        reply = min(number(get("CLAUDE_CODE_MAX_OUTPUT_TOKENS")) or 20_000, 20_000)
        room = (window if is_known else size) - reply
        return min(room - 13_000, room * (share or 1)), is_known

    def keeps_true_colour(self) -> bool:
        # In tmux it rounds each channel to a fifth, which is far from the nearest of 256 colours.
        return not os.environ.get("TMUX") or bool(os.environ.get("CLAUDE_CODE_TMUX_TRUECOLOR"))

    def row_cap(self, lines: int | None, value: Mapping[str, Any]) -> int | None:
        return max(lines // 2 - 5, 1) if lines else None


def process_record(facts: Facts) -> dict[str, Any]:
    """What its process says of itself. Nothing, if that has gone on to another session."""
    try:
        said = first_value(cache.read_bytes(facts.get("process_file", ""), 1 << 20) or b"0")
    except ValueError:
        return {}
    is_ours = isinstance(said, dict) and said.get("sessionId") == facts.get("session_id")
    return said if is_ours else {}


def _local_layers(project: str) -> list[tuple[str, str]]:
    """It reads the local file of the folder that it starts in, then the main checkout's."""
    from slotline.harnesses.checkouts import main_checkout, repository_root

    root = repository_root(project)
    own, main = (f"{one}/.claude/settings.local.json" for one in (project, main_checkout(root)))
    if own == main:
        return [("local", main)]
    # A worktree that has a status line of its own keeps that file as its slot.
    if project == root and _has_line(own):
        return [("local", own), ("main checkout", main)]
    return [("folder-local", own), ("local", main)]


def _has_line(file: str) -> bool:
    return b'"statusLine"' in (cache.read_bytes(file) or b"")


HARNESS = Claude()
