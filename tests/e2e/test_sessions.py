"""Real harnesses side by side in one tmux server, and who of them waits."""

import json
import os
import re
import signal
import time
from dataclasses import replace

import pytest
import tomlkit

from tests.e2e import install
from tests.e2e.harnesses import RECIPES, codex
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.machine import CHECKOUT, require
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import ROWS, Terminal, open_terminal
from tests.e2e.test_plugin_activity import ASK_FIRST

COLUMNS = 160
# One row, since Kimi Code draws no more.
CONFIG = (
    'style = "plain"\nstack = ["me:x"]\nlines."me:x" = ["dir", "others/waiting", "others/summary"]'
)
ASKING = json.dumps({"bash": {"*": "allow", "touch *": "ask"}})
# For each recipe: its harness, the flags with which it asks, and what it shows when it does.
SETUPS = {
    "claude": ("claude", ["--permission-mode=default"], "Do you want to proceed?"),
    "codex": ("codex", [], "Would you like to run"),
    "opencode-1": ("opencode", [], "Permission required"),
    "opencode-2": ("opencode", [], "Permission required"),
    "kilo": ("kilo", [], "Permission required"),
    "pi": ("pi", [], "Run this command?"),
    "qwen-code": ("qwen-code", ["--approval-mode=default"], "Allow execution"),
    "copilot-cli": ("copilot-cli", [], "Do you want to"),
    "grok": ("grok", [], "Yes, proceed"),
    "kimi-code": ("kimi-code", [], "Approve"),
}
JOBS = {"codex": "job-escalate", "grok": "job-rm"}  # These two run `touch` unasked.


class Desk:
    """A tmux session with the docs' status line, and `viewer`, a client that is attached to it."""

    def __init__(self, sandbox, terminal):
        self.sandbox, self.viewer = sandbox, replace(terminal, pane="%0")
        size = ("-x", str(COLUMNS), "-y", str(ROWS - 2))
        terminal.tmux("new-session", "-d", "-s", "work", *size, "sleep", "infinity")
        self.work = replace(terminal, pane="%1")
        page = (CHECKOUT / "docs/sessions.md").read_text("utf-8")
        # The server has no home of its own, and must not find the real one.
        ours = f"#(HOME={sandbox.home} {sandbox.programs}/slotline "
        lines = "".join(re.findall(r"```tmux\n(.*?)```", page, re.DOTALL))
        config = sandbox.write("tmux.conf", lines.replace("#(slotline ", ours))
        terminal.tmux("source-file", config)
        terminal.tmux("set", "-t", "$0", "status", "off")
        attach = [require("tmux"), "-u", "-S", terminal.socket, "attach", "-t", "work"]
        self.viewer.tmux("respawn-pane", "-k", "env", "-u", "TMUX", *attach)

    def start(self, recipe_id, name, argv=None):
        """That harness, in a project of that name, after its first turn."""
        recipe, (harness, flags, _) = RECIPES[recipe_id], SETUPS[recipe_id]
        sandbox = Sandbox.create(self.sandbox.root, self.sandbox.programs, name)
        if harness == "codex":
            _have_codex_ask(sandbox)
        elif recipe.settings_text:
            recipe.set_status_line(sandbox, "true")
        sandbox.write(".pi/agent/extensions/ask-first.js", ASK_FIRST)
        sandbox.run("slotline", "on", harness)

        def prepare(sandbox):
            variables = RECIPES[recipe_id].prepare(sandbox)
            for file in sandbox.home.glob(f".config/{harness}/{harness}.json"):
                asking = {"permission": json.loads(ASKING)}
                file.write_text(json.dumps(json.loads(file.read_text()) | asking))
            return variables

        recipe = replace(recipe, argv=argv or [*recipe.argv, *flags], prepare=prepare)
        return recipe.start_beside(self.work, sandbox)

    def sessions(self):
        return json.loads(self.sandbox.run("slotline", "sessions", "--json"))

    def last_change(self):
        return max(one["since"] or 0 for one in self.sessions())

    def listed(self):
        """Each session's state and pane, by its project's name."""
        found = self.sessions()
        rows = [(os.path.basename(one["project"]), one["state"], one["pane"]) for one in found]
        return sorted(rows, key=str)

    def wait_for_list(self, *wanted):
        try:
            self.viewer.wait_until(lambda _: self.listed() == sorted(wanted, key=str), f"{wanted}")
        except AssertionError as error:
            raise AssertionError(f"{self.listed()} is listed. {error}") from None

    def wait_for_status(self, text, row=-2, shown=True):
        def seen(_):
            rows = self.viewer.tmux("capture-pane", "-p").splitlines()
            return (text in rows[row]) == shown

        self.viewer.wait_until(seen, f"a status line with{'' if shown else 'out'} {text!r}")

    def active_pane(self):
        return Terminal(self.viewer.socket).tmux("list-clients", "-F", "#{pane_id}").strip()


def _have_codex_ask(sandbox):
    file = codex.configure(sandbox)
    settings = tomlkit.parse(file.read_text())
    settings.update(approval_policy="on-request", sandbox_mode="read-only")
    settings["projects"][str(sandbox.project)] = {"trust_level": "trusted"}
    file.write_text(tomlkit.dumps(settings))


def bring_to_a_prompt(terminal, recipe_id):
    terminal.submit(f"Do {JOBS.get(recipe_id, 'job-touch')}")
    replace(terminal, nudge=None).wait_for(SETUPS[recipe_id][2])


def has_rung(terminal):
    return terminal.tmux("display-message", "-p", "#{window_bell_flag}").strip() == "1"


def kill(terminal):
    os.killpg(int(terminal.tmux("display-message", "-p", "#{pane_pid}")), signal.SIGKILL)


@pytest.fixture
def desk(sandbox):
    sandbox.write(".config/slotline/config.toml", CONFIG)
    with open_terminal(["sleep", "infinity"], sandbox.env, sandbox.project, COLUMNS) as terminal:
        yield Desk(sandbox, terminal)


def test_each_of_four_harnesses_is_seen_waiting_by_the_others_and_by_tmux(desk):
    recipes = {"billing": "claude", "api": "codex", "docs": "opencode-2", "site": "pi"}
    panes = {}
    for name, recipe in recipes.items():
        panes[name] = desk.start(recipe, name)
        take_turn(panes[name])
    app = desk.work.beside(["slotline"], desk.sandbox.env, desk.sandbox.project)
    app.wait_for("Preview")
    app.press("4")
    app.wait_for("4 idle")
    app.press("b")
    app.wait_for("Bell is on")

    for name, terminal in panes.items():
        desk.wait_for_list(*((one, "idle", panes[one].pane) for one in panes))
        desk.wait_for_status("4 idle")
        bring_to_a_prompt(terminal, recipes[name])
        for other in panes.values():
            if other is not terminal:
                other.wait_for(f"{name} waits", "1 waiting, 2 idle")
        assert f"{name} waits" not in terminal.screen()
        desk.wait_for_status(f"{name} waits")
        assert (name, "waiting", terminal.pane) in desk.listed()

        app.wait_until(lambda _: has_rung(app), "a bell")
        app.tmux("select-window")
        app.wait_until(re.compile(f"▲ +{name} ").search, f"{name} as waiting")
        app.press("Home")
        app.wait_until(re.compile(f"▌▲ +{name} ").search, f"{name} as selected")
        app.press("Enter")
        app.wait_until(lambda _, to=terminal.pane: desk.active_pane() == to, "the jump")
        desk.wait_for_status(name, row=-1)  # The second row is of the active pane's session.
        refused_at = time.time()
        desk.viewer.press("Escape")
        desk.wait_for_status("waits", shown=False)
        assert not has_rung(app)
        app.wait_until(lambda _, at=refused_at: desk.last_change() > at - 1, "idle since then")

    bring_to_a_prompt(panes["billing"], "claude")
    panes["site"].wait_for("billing waits")
    kill(panes.pop("billing"))  # Its own file goes on saying that it waits.
    desk.wait_for_list(*((one, "idle", panes[one].pane) for one in panes))
    desk.wait_for_status("waits", shown=False)
    for terminal in (*panes.values(), app):
        terminal.wait_until(lambda screen: "billing" not in screen, "no word of it")


@pytest.mark.parametrize(
    "recipe", ["opencode-1", "kilo", "qwen-code", "copilot-cli", "grok", "kimi-code"]
)
def test_it_reports_a_prompt_and_goes_when_it_is_killed(desk, recipe):
    terminal = desk.start(recipe, "billing")
    take_turn(terminal)
    desk.wait_for_list(("billing", "idle", terminal.pane))
    bring_to_a_prompt(terminal, recipe)
    desk.wait_for_list(("billing", "waiting", terminal.pane))
    kill(terminal)
    desk.wait_for_list()


def test_a_folders_name_stays_text_in_tmuxs_status_line(desk):
    name = "##[bold]#H#(touch x)#{pid}#,%H#"
    terminal = desk.start("pi", name)
    bring_to_a_prompt(terminal, "pi")
    desk.wait_for_status(f"{name} waits")
    terminal.tmux("select-window")
    desk.wait_for_status(f" {name} ", row=-1)


@pytest.mark.parametrize(("recipe", "command"), [("claude", "/clear"), ("codex", "/new")])
def test_a_new_conversation_replaces_the_session(desk, recipe, command):
    terminal = desk.start(recipe, "billing")

    def ids():
        return [one["session_id"] for one in desk.sessions()]

    take_turn(terminal)
    (first,) = ids()
    terminal.submit(command)
    if recipe == "codex":
        terminal.wait_for("Use current Git worktree")
        terminal.press("Enter")
    terminal.wait_until(lambda _: first not in ids(), "a new session")
    desk.wait_for_list(("billing", "idle", terminal.pane))


def test_under_its_daemon_each_codex_has_its_own_pane_and_goes_with_its_screen(desk):
    first, second = (desk.start("codex", "api", [install.CODEX]) for _ in range(2))
    desk.wait_for_list(("api", "idle", None), ("api", "idle", None))  # Their titles are alike.
    take_turn(first)
    bring_to_a_prompt(second, "codex")
    desk.wait_for_list(("api", "idle", first.pane), ("api", "waiting", second.pane))
    kill(second)
    desk.wait_for_list(("api", "idle", first.pane))
