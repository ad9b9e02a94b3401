"""GitHub Copilot CLI."""

from __future__ import annotations

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import CHANGE_FACTS, COMMON_FACTS, DURATION_FACTS, WINDOW_FACTS, Facts
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
        **WINDOW_FACTS,
        **DURATION_FACTS,
        **CHANGE_FACTS,
        "session_name": "session_name",
        # Unlike Claude Code's, this count includes the cache reads.
        "context_tokens": "context_window.current_usage.input_tokens",
        "tokens_in": "context_window.total_input_tokens",
        "tokens_out": "context_window.total_output_tokens",
        "tokens_cached": "context_window.total_cache_read_tokens",
    }
    derived = ("permission",)

    def derive(self, payload: Any, facts: Facts) -> None:
        if dig(payload, ("allow_all_enabled",)) is True:
            facts["permission"] = "allow-all"


HARNESS = CopilotCli()
