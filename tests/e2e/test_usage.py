"""`slotline usage` against the totals that the real harnesses keep themselves."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.mock_api import REPLY

BAR = "spent so far"
CONFIG = f"""\
style = "plain"
stack = ["me:x"]
lines."me:x" = [{{ text = "{BAR}" }}, "session/cost-today"]
"""
TURN = 50_450  # The tokens of each reply.


def take_slot(sandbox, name):
    recipe = RECIPES[name]
    sandbox.write(".config/slotline/config.toml", CONFIG)
    recipe.prepare(sandbox)
    sandbox.run("slotline", "on", name.removesuffix("-1").removesuffix("-2"))
    return recipe


def started(sandbox, recipe, *flags):
    return replace(recipe, argv=[*recipe.argv, *flags], ready=BAR).start(sandbox)


def usage(sandbox, by="harness"):
    return json.loads(sandbox.run("slotline", "usage", "--json", "--by", by))


def reply(terminal, number):
    """Take the conversation's turn of that number, and wait for the bar to have it."""
    terminal.submit(f"Say hi {number}")  # For a longer one Claude Code would also buy a title.
    return terminal.settle_on(f"Say hi {number}", REPLY)


def wait_for_totals(terminal, sandbox, usd, tokens):
    def are_equal(_):
        found = usage(sandbox)
        return (found["usd"], found["tokens"]) == (pytest.approx(usd), tokens)

    terminal.wait_until(are_equal, f"${usd} and {tokens} tokens, and not {usage(sandbox)}")


def forget(sandbox):
    """Make every session one that slotline has never seen."""
    for folder in (".local/state/slotline/spending-2", ".cache/slotline"):
        shutil.rmtree(sandbox.home / folder)


def test_claude_code_with_two_models_a_branch_and_an_unseen_resume(sandbox):
    recipe = take_slot(sandbox, "claude")
    with started(sandbox, recipe) as terminal:
        reply(terminal, 1)
        terminal.submit("/branch")
        terminal.settle_on("Branched")
        reply(terminal, 2)
        terminal.submit("/exit")
        terminal.wait_until(lambda _: terminal.exited(), "its exit")
    with started(sandbox, recipe, "--continue", "--model", "claude-sonnet-4-5") as terminal:
        reply(terminal, 3)
        terminal.submit("/exit")
        terminal.wait_until(lambda _: terminal.exited(), "its exit")

    # On leaving a session it writes its own totals into the transcript.
    theirs = {}
    for file in sandbox.home.glob(".claude/projects/*/*.jsonl"):
        rows = [
            row
            for row in map(json.loads, file.read_text().splitlines())
            if row["type"] == "cost-state"
        ]
        for model, used in rows[-1]["modelUsage"].items():
            usd, tokens = theirs.get(model, (0, 0))
            counts = [
                used[key]
                for key in used
                if re.fullmatch(r"(input|output|cache\w+Input)Tokens", key)
            ]
            theirs[model] = usd + used["costUSD"], tokens + sum(counts)
    ours = {
        row["key"]: (pytest.approx(row["usd"]), row["tokens"])
        for row in usage(sandbox, "model")["rows"]
    }
    assert ours == theirs and len(ours) == 2
    assert [row["key"] for row in usage(sandbox, "project")["rows"]] == [str(sandbox.project)]

    forget(sandbox)
    for file in sandbox.home.glob(".claude/projects/*/*.jsonl"):  # And a year old.
        year = r'(?<="timestamp":")\d{4}'
        file.write_text(re.sub(year, lambda found: str(int(found[0]) - 1), file.read_text()))
    with started(sandbox, recipe, "--continue") as terminal:
        terminal.settle_on("today $0.00")
        reply(terminal, 4)
        assert usage(sandbox)["tokens"] == TURN


def test_pi_with_a_fork_from_an_earlier_turn_and_an_unseen_resume(sandbox):
    def own_totals():
        files = sandbox.home.glob(".pi/agent/sessions/*/*.jsonl")
        # A fork's file repeats its parent's entries, under the same ids.
        entries = {
            one["id"]: one
            for file in files
            for one in map(json.loads, file.read_text().splitlines())
        }
        used = [
            one["message"]["usage"] for one in entries.values() if "usage" in one.get("message", ())
        ]
        return sum(one["cost"]["total"] for one in used), sum(one["totalTokens"] for one in used)

    recipe = take_slot(sandbox, "pi")
    with started(sandbox, recipe) as terminal:
        reply(terminal, 1)
        reply(terminal, 2)
        terminal.submit("/fork")
        terminal.settle_on("Message 2 of 2")
        terminal.press("Enter")
        terminal.settle_on("Forked")
        terminal.press("C-u")
        reply(terminal, 3)
        usd, tokens = own_totals()
        assert tokens == 3 * TURN
        wait_for_totals(terminal, sandbox, usd, tokens)
    forget(sandbox)
    with started(sandbox, recipe, "--continue") as terminal:
        terminal.settle_on("Say hi 3", "today $0.00")
        reply(terminal, 4)
        wait_for_totals(terminal, sandbox, own_totals()[0] - usd, TURN)


@pytest.mark.parametrize("name", ["opencode-1", "opencode-2"])
def test_opencode_with_a_fork_and_an_unseen_resume(sandbox, name):
    def own_cost(terminal):
        """That in its footer, to the cent."""
        return float(re.search(r"%\) · \$([\d.]+)", terminal.wait_for("%) · $"))[1])

    recipe = take_slot(sandbox, name)
    with recipe.start(sandbox) as terminal:
        reply(terminal, 1)
        parent = own_cost(terminal)
        terminal.wait_for(f"today ${parent:.2f}")
        terminal.submit("/fork")
        terminal.settle_on("Full session")
        terminal.press("Enter")
        terminal.wait_until(lambda screen: "Full session" not in screen, "the fork")
        terminal.settle_on(f"today ${parent:.2f}")
        reply(terminal, 2)
        # Version 1's fork starts with its parent's totals. Version 2 also counts its title's.
        usd, turns = (
            (own_cost(terminal), 2) if name == "opencode-1" else (parent + own_cost(terminal), 3)
        )
        terminal.wait_until(lambda _: usage(sandbox)["tokens"] == turns * TURN, "all the tokens")
        assert usage(sandbox)["usd"] == pytest.approx(usd, abs=0.01)
    forget(sandbox)
    with started(sandbox, recipe, "--continue") as terminal:
        terminal.settle_on("Say hi 2", "today $0.00")
        reply(terminal, 3)
        wait_for_totals(terminal, sandbox, 0.08175, TURN)


def test_opencode_2s_subagents_count_once(sandbox):
    recipe = take_slot(sandbox, "opencode-2")
    with recipe.start(sandbox) as terminal:
        terminal.submit("Do job-delegate")
        terminal.settle_on("tail -f")
        terminal.press("Escape")
        terminal.wait_for("again")
        terminal.press("Escape")
        terminal.wait_for("%) · $0.33", "today $0.33")
    forget(sandbox)
    with started(sandbox, recipe, "--continue") as terminal:
        terminal.settle_on("%) · $0.33", "today $0.00")


def test_codex_counts_in_tokens_through_a_fork(sandbox):
    recipe = take_slot(sandbox, "codex")
    with recipe.start(sandbox) as terminal:
        terminal.wait_for(BAR)
        reply(terminal, 1)
        wait_for_totals(terminal, sandbox, 0, TURN)
        terminal.submit("/fork")
        terminal.settle_on("Use current Git worktree")
        terminal.press("Enter")
        terminal.settle_on("Thread forked", BAR)
        reply(terminal, 2)
        wait_for_totals(terminal, sandbox, 0, 2 * TURN)
    assert usage(sandbox)["without_cost"] == ["codex"]


def test_kimi_counts_the_tokens_in_its_transcript(sandbox):
    recipe = take_slot(sandbox, "kimi-code")
    with recipe.start(sandbox) as terminal:
        terminal.wait_for(BAR)
        reply(terminal, 1)
        wait_for_totals(terminal, sandbox, 0, TURN)
