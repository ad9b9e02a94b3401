"""pi."""

import json

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox


def prepare(sandbox: Sandbox) -> dict[str, str]:
    models = {"providers": {"anthropic": {"baseUrl": mock_api.URL}}}
    sandbox.write(".pi/agent/models.json", json.dumps(models))
    return {"ANTHROPIC_API_KEY": mock_api.API_KEY, "PI_OFFLINE": "1"}


PI = Recipe(
    id="pi",
    argv=[install.NODE, install.PI, "--model", "anthropic/claude-sonnet-4-6"],
    prepare=prepare,
    ready="ctrl+o",
)
