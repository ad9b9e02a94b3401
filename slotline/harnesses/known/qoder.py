"""Qoder CLI."""

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import CHANGE_FACTS, COMMON_FACTS, WINDOW_FACTS, WORKTREE_FACTS
from slotline.harnesses.slot_kinds import CommandSlot


class Qoder(Harness):
    id = "qoder"
    title = "Qoder CLI"
    rank = 8
    evidence = "built from its source (1.1.52)"

    # The desktop product shares the short name `qoder`.
    programs = ("qodercli",)
    default_folder = "~/.qoder"
    folder_variable = "QODER_CONFIG_DIR"
    scopes = ("user", "project", "local")
    accepts = ("comments",)
    slot = CommandSlot(merges=True, persons_keys=("colors",))
    hidden_by = (("disableAllHooks", True),)
    reload = "restart it"

    posix_shell = windows_shell = "bash"
    time_limit = 5.0

    links = False

    facts = {
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **CHANGE_FACTS,
        **WORKTREE_FACTS,
        "added_dirs": "workspace.added_dirs",
        "session_name": "session_name",
        "project_dir": "workspace.project_dir",
        "permission": "permission_mode",
        "vim": "vim.mode",
        "agent": "agent.name",
        "context_tokens": "context_window.total_input_tokens",
    }

    def folder(self) -> str:
        home = os.environ.get("QODER_CLI_HOME") or os.environ.get("GEMINI_CLI_HOME")
        if home and not os.environ.get(self.folder_variable):
            return f"{home}/.qoder"
        return super().folder()


HARNESS = Qoder()
