"""GitHub Copilot CLI."""

import json

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox


def prepare(sandbox: Sandbox) -> dict[str, str]:
    sandbox.write(".copilot/config.json", json.dumps({"trustedFolders": [str(sandbox.project)]}))
    return {
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_MODEL": "mock-model",
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_API_KEY": mock_api.API_KEY,
        "COPILOT_PROVIDER_BASE_URL": f"{mock_api.URL}/v1",
        "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": "200000",
    }


def settings_text(command: str) -> str:
    return json.dumps({"statusLine": {"type": "command", "command": command}}, indent=2) + "\n"


COPILOT_CLI = Recipe(
    id="copilot-cli",
    argv=[install.COPILOT],
    prepare=prepare,
    ready="─\n❯",
    settings=".copilot/settings.json",
    settings_text=settings_text,
)
