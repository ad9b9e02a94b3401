"""Grok Build."""

import tomlkit

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox

MODEL = {
    "model": "mock-model",
    "base_url": f"{mock_api.URL}/v1",
    "api_key": mock_api.API_KEY,
    "context_window": 200_000,
}


def prepare(sandbox: Sandbox) -> dict[str, str]:
    return {"XAI_API_KEY": mock_api.API_KEY}


def settings_text(command: str) -> str:
    settings = {
        "models": {"default": "mock"},
        "model": {"mock": MODEL},
        "ui": {"status_line": {"type": "command", "command": command}},
        "marketplace": {"default_skills_installs_purged": True},  # Or its first start adds this.
    }
    return tomlkit.dumps(settings)


GROK = Recipe(
    id="grok",
    argv=[install.GROK],
    prepare=prepare,
    ready="│ ❯",
    settings=".grok/config.toml",
    settings_text=settings_text,
)
