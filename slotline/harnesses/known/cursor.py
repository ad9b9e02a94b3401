"""Cursor CLI."""

from __future__ import annotations

import os
import sys

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import COMMON_FACTS, WINDOW_FACTS, Facts
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class Cursor(Harness):
    id = "cursor"
    title = "Cursor CLI"
    rank = 9
    evidence = "built from its docs"
    verified = False

    programs = ("cursor-agent",)
    markers = ("cli-config.json",)  # The folder alone may be just the editor's.
    default_folder = "~/.cursor"
    folder_variable = "CURSOR_CONFIG_DIR"
    settings_name = "cli-config.json"
    slot = CommandSlot(
        needs_type=True,
        # `updateIntervalMs` is a debounce, not a timer, so it is not our refresh interval.
        persons_keys=("updateIntervalMs", "timeoutMs"),
        allows_bare=False,
    )
    reload = "restart it"

    posix_shell = "none"
    time_limit = 2.0

    links = False

    facts = {
        # Not `workspace.project_dir`, which is where it keeps transcripts.
        **COMMON_FACTS,
        **WINDOW_FACTS,
        "added_dirs": "workspace.added_dirs",
        "session_name": "session_name",
        "usable_width": "render_width_chars",
        "effort": "model.param_summary",
        "output_style": "output_style.name",
        "vim": "vim.mode",
        "worktree": "worktree.name",
        "worktree_path": "worktree.path",
        "context_tokens": "context_window.total_input_tokens",
    }
    derived = ("permission", "badge")

    def folder(self) -> str:
        moved = os.environ.get("XDG_CONFIG_HOME")
        follows_xdg = sys.platform not in ("darwin", "win32")
        if moved and follows_xdg and not os.environ.get(self.folder_variable):
            return f"{moved}/cursor"
        return super().folder()

    def seconds_allowed(self, value: Mapping[str, Any]) -> float | None:
        timeout = value.get("timeoutMs")
        return timeout / 1000 if isinstance(timeout, int | float) else self.time_limit

    def derive(self, payload: Any, facts: Facts) -> None:
        if dig(payload, ("autorun",)) is True:
            facts["permission"] = facts["badge"] = "auto-run"


HARNESS = Cursor()
