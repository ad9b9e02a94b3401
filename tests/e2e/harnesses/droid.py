"""Factory Droid. Its screen needs a login, so its own `statusline-probe` stands in for it."""

import json
from pathlib import Path
from typing import Any

from tests.e2e import install
from tests.e2e.isolation import offline
from tests.e2e.sandbox import Sandbox


def set_status_line(sandbox: Sandbox, command: str) -> Path:
    settings = {
        "statusLine": {"type": "command", "command": command},
        "trustedFolders": {str(sandbox.project): {"trustedAt": "2026-01-01T00:00:00Z"}},
    }
    return sandbox.write(".factory/settings.json", json.dumps(settings, indent=2) + "\n")


def probe(sandbox: Sandbox) -> dict[str, Any]:
    """droid's report on one run of its status command. It fails unless droid accepts the run."""
    install.require_installed()
    return json.loads(sandbox.run(*offline([install.DROID, "statusline-probe"])))
