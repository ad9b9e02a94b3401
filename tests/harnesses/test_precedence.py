"""Doctor names the file that wins and the trust that applies, and says why a line is empty."""

import json

import pytest

from slotline import harnesses
from tests.harnesses.precedence import EVERY_CASE, doctors_verdict, file_of, lay_out
from tests.support import bar, configure, git, give_line, ok, payload, render, slotline
from tests.vcs.repositories import make_repository


@pytest.fixture
def linked(project, home):
    make_repository(project)
    git("worktree", "add", home / "linked")
    return home / "linked"


@pytest.mark.parametrize(("harness", "start", "trusted", "files", "winner"), EVERY_CASE, ids=str)
def test_doctor_names_the_file_and_the_trust(
    linked, home, monkeypatch, harness, start, trusted, files, winner
):
    monkeypatch.setattr("slotline.backends.doctor.report.run_and_check", lambda *_: [])
    lay_out(harness, start, trusted, files, home, home)
    monkeypatch.chdir(home / start)
    ok("on", harness)
    verdict = doctors_verdict(slotline("doctor", "--json").out, harness, home)
    assert verdict == (winner and file_of(harness, winner, home, home))


@pytest.mark.parametrize("checkout", ["project", "linked"])
def test_claudes_local_slot_in_a_worktree_is_the_file_with_the_line(
    linked, home, monkeypatch, checkout
):
    file = give_line("echo mine", path=home / checkout / ".claude/settings.local.json")
    before = file.read_bytes()
    monkeypatch.chdir(linked)
    ok("on", "claude", "--scope", "local")
    session = payload(workspace={"current_dir": str(linked), "project_dir": str(linked)})
    assert bar(session, path=file)[1:] == ["mine"]
    ok("off", "claude", "--scope", "local")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("harness", "variable"), [("claude", "CLAUDE_PROJECT_DIR"), ("droid", "FACTORY_PROJECT_DIR")]
)
def test_a_harness_tells_its_command_the_project(harness, variable):
    assert harnesses.get(harness).variables("/code/shop", {})[variable] == "/code/shop"


@pytest.mark.parametrize(
    ("harness", "line", "why"),
    [
        ("claude", "limits", "the latest session has no quota"),
        ("qwen-code", "limits", "Qwen Code does not report this (limits/five-hour, "),
        ("claude", "git", "the session's folder is in no git repository (git/branch, "),
    ],
)
def test_doctor_says_why_a_placed_line_draws_nothing(harness, line, why):
    configure(f'stack = ["session", "{line}", {{ line = "context", hidden = true }}]')
    ok("on", harness)
    render(payload(f"{harness}-captured-start"), harness)
    reports = json.loads(slotline("doctor", "--json").out)
    (note,) = (one for report in reports for one in report["findings"] if one["code"] == "empty")
    assert note["message"].startswith(f"{line} draws nothing: {why}")
    if "`" in note["remedy"]:
        ok(*note["remedy"].split("`")[1].split()[1:])
        assert "draws nothing" not in slotline("doctor").out
