"""Codex CLI."""

from pathlib import Path

import tomlkit

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox

PROVIDER = {
    "name": "mock",
    "base_url": f"{mock_api.URL}/v1",
    "wire_api": "responses",
    "env_key": "MOCK_API_KEY",
}


def configure(sandbox: Sandbox, **tui: object) -> Path:
    """Its config, unless it has one, in a form that a start and a turn do not rewrite."""
    path = sandbox.home / ".codex/config.toml"
    settings = {
        "model": "gpt-6-sol",
        "model_provider": "mock",
        "check_for_update_on_startup": False,
        "model_providers": {"mock": PROVIDER},
        "projects": {str(sandbox.project): {"trust_level": "trusted"}},
        "tui": {"screen_reader_detection_done": True, "show_tooltips": False, **tui},
    }
    return path if path.exists() else sandbox.write(".codex/config.toml", tomlkit.dumps(settings))


def prepare(sandbox: Sandbox) -> dict[str, str]:
    configure(sandbox)
    return {"MOCK_API_KEY": mock_api.API_KEY}


CODEX = Recipe("codex", [install.CODEX, "--no-daemon"], prepare, ready="Ask Codex to do anything")
