"""Kilo CLI."""

import json

from tests.e2e import install, mock_api
from tests.e2e.harnesses import opencode
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox


def prepare(sandbox: Sandbox) -> dict[str, str]:
    settings = {key: opencode.SETTINGS[key] for key in ("model", "provider")}
    sandbox.write(".config/kilo/kilo.json", json.dumps(settings))
    return {
        "ANTHROPIC_API_KEY": mock_api.API_KEY,
        "KILO_DISABLE_AUTOUPDATE": "1",
        "KILO_DISABLE_MODELS_FETCH": "1",
    }


KILO = Recipe("kilo", [install.KILO], prepare, opencode.READY)
