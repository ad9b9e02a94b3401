"""Moonshot's Kimi Code."""

from __future__ import annotations

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import Facts, number
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Point, Setting

_BADGES = {"auto": "Never Ask", "yolo": "Ask When Needed"}


class KimiCode(Harness):
    id = "kimi-code"
    title = "Kimi Code"
    rank = 6
    evidence = "run for real (2.1.0)"

    # Its folder alone counts: the archived Kimi CLI is also named `kimi`.
    default_folder = "~/.kimi-code"
    folder_variable = "KIMI_CODE_HOME"
    settings_name = "tui.toml"
    slot = CommandSlot(key=("status_line",), required={}, options={}, persons_keys=("items",))
    reload = "type /reload-tui in it, or restart it"

    windows_shell = "cmd-escaped"
    time_limit = 0.3

    margin = 2
    most_rows = 1
    most_bytes = 65536
    needs_output = True

    facts = {
        "session_id": "sessionId",
        "version": "version",
        "cwd": "cwd",
        "model_name": "model",
        "branch": "gitBranch",
        "permission": "permissionMode",
        "context_tokens": "contextTokens",
        "context_size": "maxContextTokens",
        "context_fraction": "contextUsage",
    }
    derived = ("context_percent", "badge", "compacts_at")

    recorded = ("activity", "skills", "tokens_in", "compactions")

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        return {"KIMI_CODE_STATUS_LINE": "1"}

    def setting_files(self, project: str) -> list[str]:
        return [f"{self.folder()}/config.toml"]

    def compaction_point(self, facts: Facts, tokens: int, size: int, setting: Setting) -> Point:
        share = setting(("loop_control", "compaction_trigger_ratio")) or 0.85
        reserved = number(setting(("loop_control", "reserved_context_size")), 50_000)
        return min(size * share, size - reserved if reserved < size else size), True

    def derive(self, payload: object, facts: Facts) -> None:
        tokens, size = facts["context_tokens"], facts["context_size"]
        if type(tokens) is int and type(size) is int and 0 < tokens <= size:
            # Its own figure, in the row under ours, is rounded up.
            facts["context_percent"] = -(-(tokens / size * 100) // 1)
        facts["badge"] = _BADGES.get(str(facts["permission"]))
        if dig(payload, ("planMode",)) is True:
            facts["permission"] = "plan"


HARNESS = KimiCode()
