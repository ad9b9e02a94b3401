"""The harnesses that run no command: our bar after `on`, and their own footer after `off`."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from tests.e2e import install
from tests.e2e.harnesses import RECIPES, codex
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.isolation import offline
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import row_of
from tests.support import eventually

PI, CODEX = RECIPES["pi"], RECIPES["codex"]
PI_FOOTER = "5.0%/1.0M"
PLUGIN_FILES = {
    "pi": ".pi/agent/extensions/slotline.js",
    "opencode": ".config/opencode/plugins/slotline/tui.tsx",
}
RIVAL = """
export default (pi) => pi.on("session_start", (_event, ctx) =>
  ctx.ui.setFooter(() => ({ render: () => ["their footer"], invalidate() {} })));
"""
STATUS = """
export default (pi) => pi.on("session_start", (_event, ctx) => ctx.ui.setStatus("a", "their status"));
"""


def naming_us(folder):
    """What is left of us in a harness's folder, less the packages that opencode keeps there."""
    found = (path for path in folder.rglob("*") if "node_modules" not in path.parts)
    return [
        path
        for path in found
        if "slotline" in path.name or (path.is_file() and b"slotline" in path.read_bytes())
    ]


def servers(sandbox):
    """The processes of `slotline serve` that run in the sandbox's project."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            here = (process / "cwd").readlink() == sandbox.project
            found += [process] * (here and b"\0serve\0" in (process / "cmdline").read_bytes())
    return found


def run_instead(sandbox, harness, program):
    """Make the plugin run another program, as if slotline were slow or gone."""
    path = sandbox.home / PLUGIN_FILES[harness]
    launcher = json.dumps(str(sandbox.programs / "slotline"))
    assert launcher in path.read_text()
    path.write_text(path.read_text().replace(launcher, json.dumps(str(program))))


# The mock turn is 50,450 tokens, of a million in pi and of 200,000 in opencode.
@pytest.mark.parametrize(
    ("recipe", "folder", "model", "context", "own_footer"),
    [
        ("pi", ".pi/agent", "Sonnet 4.6", "ctx 5%", PI_FOOTER),
        ("opencode-1", ".config/opencode", "Sonnet 4.5", "ctx 25%", "(25%)"),
        ("opencode-2", ".config/opencode", "Sonnet 4.5", "ctx 25%", "(25%)"),
    ],
)
def test_a_plugin_draws_the_bar_until_off(sandbox, recipe, folder, model, context, own_footer):
    harness = recipe.partition("-")[0]
    sandbox.run("slotline", "on", harness)
    with RECIPES[recipe].start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on(context)
    assert model in screen.splitlines()[row_of(screen, context)], screen
    assert (own_footer in screen) == (harness == "opencode"), screen

    sandbox.run("slotline", "off", harness)
    assert naming_us(sandbox.home / folder) == []
    with RECIPES[recipe].start(sandbox) as terminal:
        take_turn(terminal)
        assert "ctx " not in terminal.settle_on(own_footer)


@pytest.mark.parametrize("program", [install.CODEX, install.OLD_CODEX], ids=["newest", "oldest"])
def test_codex_draws_the_bar_and_follows_the_config_until_off(sandbox, program):
    recipe = replace(CODEX, argv=[program, *CODEX.argv[1:]])
    config = codex.configure(sandbox, status_line=["model", "context-used"])
    before = config.read_bytes()

    sandbox.run("slotline", "on", "codex")
    with recipe.start(sandbox) as terminal:
        terminal.wait_for("main")
        take_turn(terminal)  # The mock would answer otherwise if the model were told of our server.
        screen = terminal.settle_on("ctx 16%")
        assert "GPT-6-Sol" in screen.splitlines()[row_of(screen, "ctx 16%")], screen
        assert "16% used" not in screen, screen
        # More spans than a tree may have nodes.
        line = json.dumps([["version"], ["dir"]] * 30)
        sandbox.write(
            ".config/slotline/config.toml", f'stack = ["me:x"]\n[lines."me:x"]\nleft = {line}'
        )
        terminal.wait_until(lambda screen: screen.count("v0.17") > 5, "the edited bar")
        assert servers(sandbox)
        terminal.submit("/quit")
        eventually(lambda: not servers(sandbox), 60)
    doctor = f"PATH={program.parent}:$PATH slotline doctor"
    assert "feature" not in sandbox.run(*offline(["sh", "-c", doctor]))

    sandbox.run("slotline", "off", "codex")
    assert config.read_bytes() == before
    with recipe.start(sandbox) as terminal:
        take_turn(terminal)
        assert "ctx " not in terminal.settle_on("16% used")


def test_codex_draws_the_bar_in_another_home_that_its_config_is_synced_to(
    sandbox, tmp_path_factory
):
    other = Sandbox.create(tmp_path_factory.mktemp("another"), sandbox.programs)
    for one in (sandbox, other):
        (one.home / ".local/bin").mkdir(parents=True)
        (one.home / ".local/bin/slotline").symlink_to(one.programs / "slotline")
    before = codex.configure(other).read_text()
    config = sandbox.write(".codex/config.toml", before)
    sandbox.run("slotline", "on", "codex")
    synced = other.write(".codex/config.toml", config.read_text())
    (sandbox.home / ".local/bin/slotline").unlink()

    with CODEX.start(other) as terminal:
        terminal.wait_for("main")
        take_turn(terminal)
        terminal.settle_on("ctx 16%")
    other.run("slotline", "off", "codex")
    assert synced.read_text() == before


@pytest.mark.parametrize("name", ["a-rival.js", "z-rival.js"], ids=["before ours", "after ours"])
def test_another_extensions_footer_stays_under_the_bar(sandbox, name):
    sandbox.write(f".pi/agent/extensions/{name}", RIVAL)
    sandbox.run("slotline", "on", "pi")
    with PI.start(sandbox) as terminal:
        screen = terminal.settle_on("Sonnet 4.6", "their footer")
    assert row_of(screen, "their footer") == row_of(screen, "Sonnet 4.6") + 1, screen


def test_pi_keeps_status_texts_and_outlives_a_resize_a_new_session_and_an_uninstall(sandbox):
    sandbox.write(".pi/agent/extensions/status.js", STATUS)
    sandbox.write(".config/slotline/config.toml", "[options]\nrefresh_interval = 1")
    sandbox.run("slotline", "lines", "on", "session")
    sandbox.run("slotline", "on", "pi")
    (launcher := sandbox.root / "slotline").symlink_to(sandbox.programs / "slotline")
    run_instead(sandbox, "pi", launcher)
    # In this mode a row that is too wide ends pi.
    with replace(PI, argv=[*PI.argv, "--tui-mode", "regular"]).start(sandbox) as terminal:
        take_turn(terminal)
        terminal.wait_for("ctx 5%", "their status")
        terminal.tmux("resize-window", "-x", "30")
        terminal.settle_on("5%", "their status")
        terminal.tmux("resize-window", "-x", "120")
        terminal.submit("/new")
        terminal.wait_until(lambda screen: "ctx 5%" not in screen, "a new session")
        take_turn(terminal)
        assert PI_FOOTER not in terminal.settle_on("ctx 5%")
        launcher.unlink()
        assert "ctx " not in terminal.settle_on(PI_FOOTER, "their status")


@pytest.mark.parametrize("recipe", ["opencode-1", "opencode-2"])
def test_opencode_is_as_it_was_once_slotline_is_gone(sandbox, recipe):
    sandbox.write(
        ".config/slotline/config.toml", 'stack = ["session"]\n[options]\nrefresh_interval = 1'
    )
    sandbox.run("slotline", "on", "opencode")
    (launcher := sandbox.root / "slotline").symlink_to(sandbox.programs / "slotline")
    run_instead(sandbox, "opencode", launcher)
    with RECIPES[recipe].start(sandbox) as terminal:
        take_turn(terminal)
        terminal.wait_for("ctx 25%")
        launcher.unlink()
        terminal.wait_until(lambda screen: "ctx " not in screen, "the bar to go")
        terminal.settle_on("(25%)")


@pytest.mark.parametrize("recipe", ["pi", "opencode-2"])
def test_a_render_that_hangs_blocks_no_typing_and_is_not_doubled(sandbox, recipe):
    harness, started = recipe.partition("-")[0], sandbox.root / "started"
    slow = sandbox.write("slow", f"#!/bin/sh\necho >> {started}\nexec sleep 60\n")
    slow.chmod(0o755)
    sandbox.write(".config/slotline/config.toml", "[options]\nrefresh_interval = 1")
    sandbox.run("slotline", "on", harness)
    run_instead(sandbox, harness, slow)
    with RECIPES[recipe].start(sandbox) as terminal:
        eventually(started.exists)
        first = started.stat().st_mtime
        take_turn(terminal)
        time.sleep(2)
        # A run is ended after 10 s, and only then does the next one start.
        assert len(started.read_text()) <= 1 + (time.time() - first + 1) // 10


@pytest.mark.parametrize("recipe", ["pi", "opencode-1", "opencode-2"])
def test_a_render_that_prints_junk_leaves_the_harness_whole(sandbox, recipe):
    harness, body = recipe.partition("-")[0], sandbox.write("body", "echo the bar")
    program = sandbox.write("junk", f"#!/bin/sh\n. {body}\n")
    program.chmod(0o755)
    sandbox.write(".config/slotline/config.toml", "[options]\nrefresh_interval = 1")
    sandbox.run("slotline", "on", harness)
    run_instead(sandbox, harness, program)
    with RECIPES[recipe].start(sandbox) as terminal:
        terminal.wait_for("the bar")
        body.write_text("exec yes endless")
        terminal.wait_until(lambda screen: "the bar" not in screen, "the bar to go")
        body.write_text(r"printf 'one\033[2J\033[H\r\a \033[38;5m\033[48;2;999mpiece\377\n'")
        terminal.wait_for("one piece")
        take_turn(terminal)
