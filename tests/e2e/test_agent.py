"""The plugin, installed from a git URL, and its skill. The model is scripted, and chooses nothing."""

import json
import re
import sys
from dataclasses import replace

import pytest
from uv import find_uv_bin

from tests.e2e import mock_api, mock_git
from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.claude import CLAUDE, install_plugin
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.install import NODE, PI
from tests.e2e.machine import CHECKOUT
from tests.e2e.mock_scripts import SCRIPTS
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import row_of
from tests.e2e.wheels import download_requirements

SKILL = (CHECKOUT / "skills/slotline/SKILL.md").read_text("utf-8")
DESCRIPTION = re.search(r"^description: (.*)", SKILL, re.MULTILINE)[1]
LAST_SENTENCE = SKILL.splitlines()[-1]


def requests_of(recipe, sandbox, *arguments, **variables):
    """What the harness sends the model, a request to a line."""
    log = sandbox.root / "requests"
    log.write_text("")
    recipe.run(sandbox, *arguments, **variables, **{mock_api.REQUEST_LOG: str(log)})
    return log.read_text()


def results_in(requests):
    """For each call of the conversation, whether it succeeded, and what it said."""
    longest = max((json.loads(one)["messages"] for one in requests.splitlines()), key=len)
    blocks = (block for one in longest if one["role"] == "user" for block in one["content"])
    results = (one for one in blocks if isinstance(one, dict) and one["type"] == "tool_result")
    return [(not one.get("is_error"), str(one["content"])) for one in results]


def test_a_model_goes_from_no_slotline_to_a_changed_bar_and_back(tmp_path_factory, repository):
    root = tmp_path_factory.mktemp("sandbox")
    sandbox = Sandbox.create(root, root / "home/.local/bin")
    sandbox.programs.mkdir(parents=True)
    (sandbox.programs / "uv").symlink_to(find_uv_bin())
    download_requirements(root / "wheels")
    offline = {"UV_OFFLINE": "1", "UV_FIND_LINKS": f"{root}/wheels", "UV_PYTHON": sys.executable}
    settings = CLAUDE.set_status_line(sandbox, "echo old-line")
    install_plugin(sandbox, "slotline", repository)
    before = settings.read_bytes()

    def do(job):
        steps = [given for kind, given in SCRIPTS[job] if kind == "shell"]
        assert [
            step for step in steps if f"`{step}`" not in SKILL.replace("HARNESS", "claude")
        ] == []
        arguments = ("-p", f"Do {job}", "--permission-mode=manual", "--allowedTools=Bash,Skill")
        return requests_of(CLAUDE, sandbox, *arguments, **offline)

    requests = do("job-bar")
    assert f"slotline:slotline: {DESCRIPTION}" in requests and LAST_SENTENCE in requests
    _, missing, *rest = results_in(requests)
    assert "not found" in missing[1] and [one[0] for one in rest] == [True] * 5, rest
    assert re.match(r"\W*main\W+Sample Model", rest[-1][1])
    assert settings.read_bytes() == before

    do("job-on")
    with CLAUDE.start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.wait_for("ctx 13%", "old-line")
    assert re.match(r"\W*main\W+Opus 5.6", screen.splitlines()[row_of(screen, "ctx 13%")])
    assert sandbox.run("slotline", "config", "get", "components.context/percent.warn") == "60\n"

    do("job-remove")
    assert settings.read_bytes() == before
    assert not (sandbox.programs / "slotline").exists()


def test_with_only_the_skill_allowed_claude_code_reads_and_changes_nothing(sandbox, repository):
    install_plugin(sandbox, "slotline", repository)
    before = (sandbox.home / CLAUDE.settings).read_bytes()
    arguments = ("-p", "Do job-unasked", "--permission-mode=manual", "--allowedTools=Skill")
    results = results_in(requests_of(CLAUDE, sandbox, *arguments))
    assert [one[0] for one in results] == [True] * 3 + [False] * 4, results
    assert (sandbox.home / CLAUDE.settings).read_bytes() == before
    assert not (sandbox.home / ".config/slotline/config.toml").exists()


def test_codex_installs_it_and_sends_the_skill(sandbox, repository):
    codex, served = RECIPES["codex"], {mock_git.REPOSITORY: str(repository)}
    codex.run(sandbox, "plugin", "marketplace", "add", mock_api.GIT_URL, **served)
    codex.run(sandbox, "plugin", "add", "slotline@slotline", **served)
    requests = requests_of(codex, sandbox, "exec", "$slotline:slotline", **served)
    assert "- slotline:slotline:" in requests and LAST_SENTENCE in requests
    assert_root_is_installable(sandbox, requests)


def test_pi_installs_it_and_lists_the_skill(sandbox, repository):
    bare = replace(RECIPES["pi"], argv=[NODE, PI])  # After a flag, "install" would be a prompt.
    bare.run(sandbox, "install", mock_api.GIT_URL, **{mock_git.REPOSITORY: str(repository)})
    requests = requests_of(RECIPES["pi"], sandbox, "-p", "Say hello")
    assert DESCRIPTION in requests
    assert_root_is_installable(sandbox, requests)


@pytest.mark.parametrize("name", ["opencode-1", "opencode-2"])
def test_opencode_lists_the_skill_from_a_link(sandbox, name):
    (folder := sandbox.home / ".agents/skills").mkdir(parents=True)
    (folder / "slotline").symlink_to(CHECKOUT / "skills/slotline")
    assert DESCRIPTION in requests_of(RECIPES[name], sandbox, "run", "Say hello")


def assert_root_is_installable(sandbox, requests):
    path = re.search(rf"{re.escape(str(sandbox.home))}[\w./-]+/slotline/SKILL\.md", requests)[0]
    assert ((sandbox.home / path).resolve().parents[2] / "pyproject.toml").is_file()
