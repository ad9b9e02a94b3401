"""Kimi Code."""

import tomlkit

from tests.e2e import install, mock_api
from tests.e2e.harnesses.recipe import Recipe
from tests.e2e.sandbox import Sandbox


def prepare(sandbox: Sandbox) -> dict[str, str]:
    return {
        "KIMI_CODE_NO_AUTO_UPDATE": "1",
        "KIMI_DISABLE_TELEMETRY": "1",
        "KIMI_MODEL_API_KEY": mock_api.API_KEY,
        "KIMI_MODEL_BASE_URL": f"{mock_api.URL}/v1",
        "KIMI_MODEL_MAX_CONTEXT_SIZE": "200000",
        "KIMI_MODEL_NAME": "mock-model",
        "KIMI_MODEL_PROVIDER_TYPE": "openai",
    }


def settings_text(command: str) -> str:
    return tomlkit.dumps({"status_line": {"command": command}})


KIMI_CODE = Recipe(
    id="kimi-code",
    argv=[install.NODE, install.KIMI],
    prepare=prepare,
    ready="context: ",
    settings=".kimi-code/tui.toml",
    settings_text=settings_text,
    question="Trust this folder?",
    # A busy machine can push one run past 300 ms, and no other follows until a repaint.
    nudge="End",
)
