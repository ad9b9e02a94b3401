"""Claude Code."""

import json
from pathlib import Path

from tests.e2e import install, mock_api, mock_git
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox


def prepare(sandbox: Sandbox) -> dict[str, str]:
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [mock_api.API_KEY[-20:]], "rejected": []},
        "projects": {str(sandbox.project): {"hasTrustDialogAccepted": True}},
    }
    sandbox.write(".claude.json", json.dumps(state))
    return {
        "ANTHROPIC_API_KEY": mock_api.API_KEY,
        "ANTHROPIC_BASE_URL": mock_api.URL,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_NO_FLICKER": "1",  # Pins the default, fullscreen renderer.
        "DISABLE_AUTOUPDATER": "1",
    }


def settings_text(command: str) -> str:
    return json.dumps({"statusLine": {"type": "command", "command": command}}, indent=2) + "\n"


def install_plugin(sandbox: Sandbox, name: str, repository: Path) -> None:
    served = {mock_git.REPOSITORY: str(repository)}
    CLAUDE.run(sandbox, "plugin", "marketplace", "add", mock_api.GIT_URL, **served)
    CLAUDE.run(sandbox, "plugin", "install", f"{name}@slotline", **served)


CLAUDE = Recipe(
    id="claude",
    argv=[install.CLAUDE],
    prepare=prepare,
    ready="─\n❯",
    settings=".claude/settings.json",
    settings_text=settings_text,
)
