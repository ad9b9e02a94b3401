"""opencode, in its two generations."""

import json

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox

SETTINGS = {
    "$schema": "https://opencode.ai/config.json",  # Or its first start adds this.
    "model": "anthropic/claude-sonnet-4-5",
    "provider": {"anthropic": {"options": {"baseURL": f"{mock_api.URL}/v1"}}},
}


def prepare(sandbox: Sandbox) -> dict[str, str]:
    sandbox.write(".config/opencode/opencode.json", json.dumps(SETTINGS))
    return {
        "ANTHROPIC_API_KEY": mock_api.API_KEY,
        "OPENCODE_DISABLE_AUTOUPDATE": "1",
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
    }


# The prompt shows before the model has loaded, and until then Enter sends nothing.
READY = "(latest) Anthropic"
OPENCODE_1 = Recipe("opencode-1", [install.OPENCODE_1], prepare, READY)
OPENCODE_2 = Recipe("opencode-2", [install.OPENCODE_2], prepare, READY)
