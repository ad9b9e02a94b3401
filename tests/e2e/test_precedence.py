"""Doctor's word on files and trust, against the real Claude Code and droid's probe."""

import json
import re
import shlex

import pytest

from tests.e2e import install
from tests.e2e.harnesses import RECIPES
from tests.e2e.isolation import offline
from tests.e2e.terminal import open_terminal
from tests.harnesses.precedence import EVERY_CASE, doctors_verdict, file_of, lay_out


@pytest.mark.parametrize(("harness", "start", "trusted", "files", "winner"), EVERY_CASE, ids=str)
def test_doctor_agrees_with_the_harness(sandbox, harness, start, trusted, files, winner):
    def run_there(*argv):
        command = f"cd {shlex.quote(str(sandbox.root / start))}; {shlex.join(map(str, argv))}"
        return sandbox.run("sh", "-c", f"{command} || true")

    if start.startswith("plain") and any((one / ".git").exists() for one in sandbox.root.parents):
        pytest.skip("a real harness would take the `.git` above the sandbox for its root")
    install.require_installed()
    sandbox.run("git", "worktree", "add", sandbox.root / "linked")
    claude = RECIPES["claude"]
    env = sandbox.env | claude.prepare(sandbox)
    lay_out(harness, start, trusted, files, sandbox.root, sandbox.home)
    if harness == "droid":
        probe = json.loads(run_there(*offline([install.DROID, "statusline-probe"])))
        assert probe["ok"] or probe["reason"] == "untrustedFolder"
        shown = probe.get("stdout", "")
    else:
        with open_terminal(claude.argv, env, sandbox.root / start, 120) as terminal:
            shown = terminal.wait_until(
                lambda screen: "from-" in screen or "I trust this" in screen, "a line or a question"
            )
    assert re.findall(r"from-(\S+)", shown) == ([winner] if winner else [])

    sandbox.run("slotline", "on", harness)
    verdict = doctors_verdict(run_there("slotline", "doctor", "--json"), harness, sandbox.home)
    assert verdict == (winner and file_of(harness, winner, sandbox.root, sandbox.home))
