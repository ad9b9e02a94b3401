"""The README's lasting install, from a git URL, does the main job outside the checkout."""

import subprocess
import sys

from tests.e2e.harnesses import RECIPES
from tests.e2e.machine import CALLER_ENV, CHECKOUT
from tests.e2e.sandbox import Sandbox


def test_a_tool_install_from_a_git_url(tmp_path_factory):
    sandbox = Sandbox.create(tmp_path_factory.mktemp("sandbox"))
    programs = sandbox.home / ".local/bin"
    folders = {"UV_TOOL_DIR": str(sandbox.root / "tools"), "UV_TOOL_BIN_DIR": str(programs)}
    install = ["tool", "install", "--compile-bytecode", "--python", sys.executable]
    argv = [sys.executable, "-m", "uv", "--quiet", *install, f"git+{CHECKOUT.as_uri()}"]
    subprocess.run(argv, env=CALLER_ENV | folders, check=True)
    settings = RECIPES["claude"].set_status_line(sandbox, "echo old-line")
    before = settings.read_bytes()

    sandbox.run(programs / "slotline", "on", "claude")
    command = "~/.local/bin/slotline render claude"
    assert f'''"{command} || eval 'echo old-line'"''' in settings.read_text()
    payload = CHECKOUT / "tests/payloads/claude-captured-after-turn.json"
    ours, old = sandbox.run("sh", "-c", f'{command} < "$0"', payload).splitlines()
    assert "Opus 5.6" in ours
    assert old == "old-line"
    assert "slow install" not in sandbox.run(programs / "slotline", "doctor", "--json")
    sandbox.run(programs / "slotline", "off", "--all")
    assert settings.read_bytes() == before
