"""Qwen Code."""

import json

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox

# These go in the weakest scope, to keep them out of the file that the tests compare.
DEFAULTS = {
    "general": {"enableAutoUpdate": False},
    "memory": {"enableManagedAutoMemory": False},  # Would add a second request to each turn.
    "privacy": {"usageStatisticsEnabled": False},
    "security": {"auth": {"selectedType": "openai"}},
    "tools": {"useRipgrep": False},
    "ui": {"autoModeAcknowledged": True, "enableFollowupSuggestions": False},
}


def prepare(sandbox: Sandbox) -> dict[str, str]:
    defaults = sandbox.tmp / "system-defaults.json"
    defaults.write_text(json.dumps(DEFAULTS))
    return {
        "OPENAI_API_KEY": mock_api.API_KEY,
        "OPENAI_BASE_URL": f"{mock_api.URL}/v1",
        "OPENAI_MODEL": "qwen3-coder-plus",
        "QWEN_CODE_SYSTEM_DEFAULTS_PATH": str(defaults),
        "QWEN_CODE_SYSTEM_SETTINGS_PATH": str(sandbox.tmp / "system.json"),
    }


def settings_text(command: str) -> str:
    slot = {"type": "command", "command": command}
    # It rewrites a file that lacks the version.
    return json.dumps({"$version": 4, "ui": {"statusLine": slot}}, indent=2) + "\n"


QWEN_CODE = Recipe(
    id="qwen-code",
    argv=[install.NODE, install.QWEN],
    prepare=prepare,
    ready="Type your message",
    settings=".qwen/settings.json",
    settings_text=settings_text,
)
