"""What every harness must do. A new declaration fails here until it has a payload and passes."""

import json
import tomllib

import pytest

from slotline import harnesses
from slotline.backends.slots.slot import locate
from slotline.harnesses.facts import NAMES
from slotline.text import cells
from tests import support
from tests.support import bar, give_line, ok, payload, settings_file, slot_value, status_of, write

# Each harness's fullest payload, and what the `session` line must make of it.
EXPECTED = {
    "claude": ("claude-captured-after-turn", ["Opus 5.6", "ctx 13%", "$0.10"]),
    "qwen-code": ("qwen-code-captured-after-turn", ["qwen3-coder-plus", "main", "ctx 5%"]),
    "antigravity-cli": ("antigravity-cli-built", ["Example Model (High)", "ctx 13%", "$0.37"]),
    "droid": ("droid-captured-probe", ["Probe", "ctx 16%"]),
    "copilot-cli": ("copilot-cli-captured-after-turn", ["mock-model", "ctx 6%"]),
    "kimi-code": ("kimi-code-captured-after-turn", ["mock-model", "main", "ctx 13%"]),
    "grok": ("grok-captured-after-turn", ["mock-model", "main", "ctx 12%"]),
    "qoder": ("qoder-built", ["Auto", "ctx 12%"]),
    "cursor": ("cursor-built", ["Example Model", "ctx 13%"]),
    "codebuddy": ("codebuddy-built", ["Example Model"]),
}
EVERY = harnesses.every()
pytestmark = pytest.mark.parametrize("harness", EVERY, ids=lambda harness: harness.id)


def test_it_draws_its_payload_above_the_old_line(harness):
    name, wanted = EXPECTED[harness.id]
    give_line("echo old-line", harness.id)
    ok("on", harness.id)
    # A busy machine may miss Kimi Code's 150 ms once; the next render then has the old line.
    rows = support.eventually(
        lambda: (rows := bar(payload(name), harness.id))[-1].endswith("old-line") and rows
    )
    assert len(rows) == (1 if harness.most_rows == 1 else 2)
    assert [text for text in [*wanted, "project"] if text not in rows[0]] == []
    assert max(map(cells.width, rows)) <= 120


def test_each_scope_is_taken_and_given_back(harness):
    for scope in harness.scopes:
        path = give_line("echo mine", harness.id, locate(harness, scope).path)
        before = path.read_bytes()
        ok("on", harness.id, "--scope", scope)
        assert harness.slot.command_in(slot_value(harness.id, path)).split()[1:3] == [
            "render",
            harness.id,
        ]
        assert status_of(harness.id, scope)["stashed"]["command"] == "echo mine"
        ok("off", harness.id, "--scope", scope)
        assert path.read_bytes() == before


def test_a_file_that_we_made_goes_with_its_folders(harness, home):
    ok("on", harness.id)
    text = settings_file(harness.id).read_text()
    assert (tomllib.loads if harness.settings_name.endswith(".toml") else json.loads)(text)
    assert status_of(harness.id)["detected"]
    ok("off", harness.id)
    assert {path.name for path in home.iterdir()} <= {"project", ".local", ".cache"}


def test_a_slot_that_someone_else_took_is_left_alone(harness):
    give_line("echo mine", harness.id)
    ok("on", harness.id)
    assert status_of(harness.id)["owner"] == "slotline"
    taken = give_line("ccline", harness.id).read_bytes()
    ok("heal")
    ok("off", harness.id)
    assert settings_file(harness.id).read_bytes() == taken
    status = status_of(harness.id)
    assert (status["on"], status["owner"], status["stashed"]["command"]) == (
        False,
        "ccline",
        "echo mine",
    )


def test_only_its_own_options_are_written(harness):
    support.configure(
        "[options]\npadding = 2\nrefresh_interval = 7\nmax_lines = 2\n"
        "respect_user_colors = false\nhide_context_indicator = true\n"
    )
    ok("on", harness.id)
    written = {
        key: value
        for key, value in slot_value(harness.id).items()
        if key not in ("type", "command")
    }
    assert written == {
        "claude": {"padding": 2, "refreshInterval": 7},
        "qwen-code": {
            "refreshInterval": 7,
            "respectUserColors": False,
            "hideContextIndicator": True,
        },
        "antigravity-cli": {},
        "droid": {"padding": 2, "maxRows": 2},
        "copilot-cli": {"padding": 2, "refreshInterval": 7},
        "kimi-code": {},
        "grok": {"padding": 2, "refresh_interval": 7},
    }.get(harness.id, {"padding": 2})


def test_its_folder_can_be_moved(harness, home, monkeypatch):
    variable, inside = {"droid": ("FACTORY_HOME_OVERRIDE", ".factory")}.get(
        harness.id, (harness.folder_variable, "")
    )
    if not variable:
        assert harness.id == "antigravity-cli"
        return
    monkeypatch.setenv(variable, str(home / "moved"))
    ok("on", harness.id)
    assert slot_value(harness.id, home / "moved" / inside / harness.settings_name)["command"]


@pytest.mark.parametrize("junk", [None, [], "text", 7, True, {"nested": []}, float("inf"), -1])
def test_a_wrongly_typed_field_is_left_out(harness, junk):
    def spoilt(value):
        return (
            {key: spoilt(item) for key, item in value.items()} if isinstance(value, dict) else junk
        )

    sample = payload(EXPECTED[harness.id][0])
    kinds = {"text": str, "flag": bool, "number": int | float, "instant": float}
    for session in (junk, spoilt(sample), dict.fromkeys(sample, junk)):
        facts = harness.read_facts(session)
        for kind, names in NAMES.items():
            assert all(isinstance(facts[name], kinds[kind]) for name in names & facts.keys())
        write("session.json", json.dumps(session))
        assert "doctor" not in ok("preview", harness.id, "--payload", "session.json")


def test_kept_facts_make_the_same_payload_again(harness):
    facts = harness.read_facts(payload(EXPECTED[harness.id][0]))
    again = harness.read_facts(harness.payload_of(facts))
    assert {name: again.get(name) for name in harness.facts} == {
        name: facts.get(name) for name in harness.facts
    }
