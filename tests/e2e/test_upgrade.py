"""The two promises: what was written against a release, or stored by it, works with the checkout."""

import json
import subprocess
import time

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.machine import CHECKOUT, require
from tests.e2e.sandbox import Sandbox
from tests.e2e.wheels import install_from_wheels
from tests.support import PAYLOADS, eventually

RELEASE = "fdb66eb"
FULL_CONFIG = CHECKOUT / "tests/stash/format-1/on/dot-config/slotline/config.toml"
PLUGIN = '''
from slotline.sdk import Segment, component, define_statusline, lines

define_statusline("db", lambda ctx: f"db {ctx.usage.calls} calls, {ctx.usage.tokens} tokens")


@component("acme:queue", label="queue", thresholds=(10, 50))
def queue(ctx, *, name="default"):
    """Jobs that are waiting."""
    return Segment(f"{name} 12", level=12)


lines.create("acme:ops", {"left": [["acme:queue"], ["me:cluster"]], "style": "rounded"})
'''
SCRIPT = """
import json
from slotline import sdk

host = sdk.Host("tool", sdk.StatusLineDecl("tool"), ["claude", "grok"])
print(json.dumps({
    "names": dict.fromkeys(sdk.__all__),
    "lines": {state.name: state._asdict() for state in sdk.lines.list()},
    "top": sdk.lines.top(),
    "findings": [[level, mark] for level, mark, message, remedy in host.doctor()],
    "results": [[harness, ok, changed] for harness, ok, changed, message in host.self_heal()],
}))
"""
# Each JSON command, and the keys that tell its rows apart.
LISTINGS = {
    "status": ("harness", "scope"),
    "lines list": ("name",),
    "components": ("name",),
    "harnesses": ("id",),
    "doctor": ("title",),
}
# Prose and measurements: their keys must stay, and their values may change.
FREE = {"description", "evidence", "message", "remedy", "facts", "seconds"}
IN_THE_CHANGELOG = {
    "/components/context/usable/options/share: 80 became None",
    "/components/command/options/every: 10 became None",
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The source of the release, from the repository's history."""
    folder = tmp_path_factory.mktemp("release")
    git = [require("git"), "-c", "safe.directory=*", "-C", CHECKOUT]
    archive = subprocess.run([*git, "archive", RELEASE], capture_output=True)
    assert archive.returncode == 0, f"{RELEASE} is not in this clone; fetch the whole history"
    subprocess.run([require("tar"), "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def draw(sandbox, harness):
    """What the command in the harness's slot prints, escapes and all."""
    rows = json.loads(sandbox.run("slotline", "status", "--json"))
    command = next(row["command"] for row in rows if row["harness"] == harness)
    payload = PAYLOADS / f"{harness}-captured-after-turn.json"
    return sandbox.run("sh", "-c", f'COLUMNS=120 sh -c "$0" < "{payload}"', command)


def todays_cost(sandbox):
    """As a session with no cost of its own shows it."""
    sandbox.write("other/slotline/config.toml", 'stack = ["usage"]')
    script = "echo {} | XDG_CONFIG_HOME=~/other slotline render copilot-cli"
    return sandbox.run("sh", "-c", script)


def listings(sandbox):
    found = {"sdk": json.loads(sandbox.run("python", "-c", SCRIPT))}
    for command, keys in LISTINGS.items():
        rows = json.loads(sandbox.run("sh", "-c", f"slotline {command} --json || true"))
        found[command] = {" ".join(row[key] for key in keys): row for row in rows}
    return found


def lost(old, new, where=""):
    """The places at which `new` lacks something that `old` had. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        missing = [f"{where}/{key}" for key in old.keys() - new.keys()]
        shared = old.keys() & new.keys() - FREE
        return missing + [one for k in shared for one in lost(old[k], new[k], f"{where}/{k}")]
    if isinstance(old, list) and isinstance(new, list):
        return [f"{where}: {one}" for one in old if all(lost(one, other) for other in new)]
    return [] if old == new else [f"{where}: {old!r} became {new!r}"]


def test_an_upgrade_in_place_keeps_the_bar_the_json_and_every_byte(release, tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    sandbox = Sandbox.create(
        tmp_path_factory.mktemp("sandbox"), install_from_wheels(installed, release)
    )
    harnesses = ("claude", "qwen-code", "grok")
    files = [RECIPES[one].set_status_line(sandbox, f"echo old-{one}") for one in harnesses]
    originals = [file.read_bytes() for file in files]
    config = sandbox.write(".config/slotline/config.toml", FULL_CONFIG.read_text())
    sandbox.write(".config/slotline/plugins/acme.py", PLUGIN)
    record_usage = ("python", "-c", "from slotline import sdk; sdk.record_usage('db', 21)")
    sandbox.run(*record_usage)
    sandbox.run("slotline", "lines", "on", "connector:db")
    sandbox.run("slotline", "lines", "on", "acme:ops")
    sandbox.run("slotline", "on", *harnesses)
    sandbox.run("slotline", "on", "claude", "--scope", "local")

    # Plugins and custom commands may miss a first render.
    wanted = ("db 1 calls, 21 tokens", "queue default 12", "cluster", "old-claude")
    eventually(lambda: all(text in draw(sandbox, "claude") for text in wanted))
    eventually(lambda: "cluster" in draw(sandbox, "grok"))
    bars, before = [draw(sandbox, one) for one in harnesses], listings(sandbox)
    stored = [file.read_bytes() for file in (config, *files)]

    upgraded_at = time.time()
    install_from_wheels(installed, CHECKOUT)
    for harness, bar in zip(harnesses, bars, strict=True):
        eventually(lambda harness=harness, bar=bar: draw(sandbox, harness) == bar)
    assert set(lost(before, listings(sandbox))) == IN_THE_CHANGELOG
    assert "today $0.10" in todays_cost(sandbox)
    assert [file.read_bytes() for file in (config, *files)] == stored
    sandbox.run(*record_usage)
    eventually(lambda: "db 2 calls, 42 tokens" in draw(sandbox, "claude"))
    # The release's cached code must not leave every later render without any.
    bundles = sandbox.home / ".cache/slotline/blueprints"
    eventually(lambda: any(one.stat().st_mtime > upgraded_at for one in bundles.glob("code-*")))

    sandbox.run("slotline", "off", "--all")
    assert [file.read_bytes() for file in files] == originals
    assert not (sandbox.project / ".claude").exists()
