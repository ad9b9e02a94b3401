"""Tencent's CodeBuddy Code."""

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import (
    CHANGE_FACTS,
    COMMON_FACTS,
    DURATION_FACTS,
    LAST_CALL_FACTS,
    WINDOW_FACTS,
)


class CodeBuddy(Harness):
    id = "codebuddy"
    title = "CodeBuddy Code"
    rank = 10
    evidence = "built from its docs and source"
    verified = False

    programs = ("codebuddy",)
    default_folder = "~/.codebuddy"
    folder_variable = "CODEBUDDY_CONFIG_DIR"
    scopes = ("user", "project", "local")
    reload = "restart it"

    time_limit = 5.0

    most_rows = 3
    most_bytes = 10 * 1024
    links = False

    facts = {
        # Not its cost, which is always 0.
        **COMMON_FACTS,
        **WINDOW_FACTS,
        **LAST_CALL_FACTS,
        **DURATION_FACTS,
        **CHANGE_FACTS,
        "project_dir": "workspace.project_dir",
        "output_style": "output_style.name",
        "session_name": "session_name",
        "permission": "permission_mode",
        "tokens_in": "context_window.total_input_tokens",
        "tokens_out": "context_window.total_output_tokens",
    }
    no_session = "unknown"


HARNESS = CodeBuddy()
