"""GitHub Copilot CLI."""

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import CHANGE_FACTS, COMMON_FACTS, DURATION_FACTS, Facts, number
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig


class CopilotCli(Harness):
    id = "copilot-cli"
    title = "Copilot CLI"
    rank = 5
    evidence = "run for real (1.0.102)"

    # Its folder alone counts: AWS has an unrelated program named `copilot`.
    default_folder = "~/.copilot"
    folder_variable = "COPILOT_HOME"
    accepts = ("comments", "trailing commas")
    slot = CommandSlot(
        options={"padding": "padding", "refresh_interval": "refreshInterval"},
        most={"refresh_interval": 2147483},
    )
    hidden_by = (("footer.showCustom", False),)
    reload = "restart it"

    runs_paths = True
    expands_variables = True
    time_limit = 10.0

    margin = 0
    padded_sides = 1

    facts = {
        **COMMON_FACTS,
        **DURATION_FACTS,
        **CHANGE_FACTS,
        "session_name": "session_name",
        "transcript": "transcript_path",  # The folder that holds it.
        # Its own count of the live context: what `/context` shows, and what a compaction lowers.
        "context_tokens": "context_window.current_context_tokens",
        "context_size": "context_window.displayed_context_limit",
        "context_percent": "context_window.current_context_used_percentage",
        # The provider's count of the last call, cache reads included.
        "reported_tokens": "context_window.last_call_input_tokens",
        "reported_size": "context_window.context_window_size",
        "reported_percent": "context_window.used_percentage",
        "reported_left": "context_window.remaining_percentage",
        "tokens_in": "context_window.total_input_tokens",
        "tokens_out": "context_window.total_output_tokens",
        "tokens_cached": "context_window.total_cache_read_tokens",
    }
    derived = ("permission", "compacts_at")

    recorded = ("activity", "skills", "permission", "compactions")

    pid_variable = "COPILOT_LOADER_PID"

    def derive(self, payload: object, facts: Facts) -> None:
        # An older version has only the provider's count. The two groups are never mixed.
        if facts["context_tokens"] is None and facts["context_percent"] is None:
            facts["context_tokens"] = facts["reported_tokens"]
            facts["context_size"] = facts["reported_size"]
            facts["context_percent"] = facts["reported_percent"]
        else:  # It starts to compact there, in the background.
            share = number(os.environ.get("COPILOT_BACKGROUND_COMPACTION_THRESHOLD")) or 0.8
            facts["compacts_at"] = number(facts["context_size"]) * min(share, 1) or None
        if dig(payload, ("allow_all_enabled",)) is True:
            facts["permission"] = "allow-all"


HARNESS = CopilotCli()
