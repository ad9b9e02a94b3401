"""Tencent's CodeBuddy Code."""

from __future__ import annotations

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import CHANGE_FACTS, COMMON_FACTS, DURATION_FACTS, WINDOW_FACTS


class CodeBuddy(Harness):
    id = "codebuddy"
    title = "CodeBuddy Code"
    rank = 10
    evidence = "built from its docs"
    verified = False

    programs = ("codebuddy",)
    default_folder = "~/.codebuddy"
    folder_variable = "CODEBUDDY_CONFIG_DIR"
    scopes = ("user", "project", "local")
    reload = "restart it"

    most_rows = 1
    links = False

    facts = {
        # Its docs show no context figures, but the rest of its payload is Claude Code's.
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **DURATION_FACTS,
        **CHANGE_FACTS,
        "project_dir": "workspace.project_dir",
        "output_style": "output_style.name",
        "cost_usd": "cost.total_cost_usd",
    }


HARNESS = CodeBuddy()
