"""What every harness must do. A new declaration fails here until it has a payload and passes."""

import json
import tomllib

import pytest

from slotline import harnesses
from slotline.backends.slots.slot import locate
from slotline.harnesses.facts import NAMES
from slotline.text import cells
from tests import support
from tests.bridges.support import value_of
from tests.support import bar, give_line, is_ours, ok, payload, settings_file, status_of, write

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
    "codex": ("codex-captured-after-turn", ["GPT-6-Sol", "ctx 16%"]),
    "opencode": ("opencode-captured-after-turn", ["Sonnet 4.5", "ctx 25%", "$0.08"]),
    "kilo": ("kilo-captured-after-turn", ["Sonnet 4.5", "ctx 5%", "$0.08"]),
    "pi": ("pi-captured-after-turn", ["Sonnet 4.6", "ctx 5%", "$0.08"]),
}
EVERY = harnesses.every()


def each(chosen):
    return pytest.mark.parametrize("harness", chosen, ids=lambda harness: harness.id)


every_harness = each(EVERY)
with_a_command = each([one for one in EVERY if one.slot.takes_commands])
with_a_bridge = each([one for one in EVERY if not one.slot.takes_commands])


@with_a_bridge
def test_its_bridge_runs_a_command_that_draws_its_payload(harness):
    name, wanted = EXPECTED[harness.id]
    ok("on", harness.id)
    (row,) = support.plain(support.run_line(value_of(harness.id)["command"], payload(name)))
    assert [text for text in [*wanted, "project"] if text not in row] == []
    assert wanted[0] in ok("preview", harness.id)
    assert support.slotline("doctor").status == 0


@with_a_command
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


@with_a_command
def test_each_scope_is_taken_and_given_back(harness):
    for scope in harness.scopes:
        path = give_line("echo mine", harness.id, locate(harness, scope).path)
        before = path.read_bytes()
        ok("on", harness.id, "--scope", scope)
        assert harness.slot.command_in(value_of(harness.id, path)).split()[1:3] == [
            "render",
            harness.id,
        ]
        assert status_of(harness.id, scope)["stashed"]["command"] == "echo mine"
        ok("off", harness.id, "--scope", scope)
        assert path.read_bytes() == before


@every_harness
def test_a_file_that_we_made_goes_with_its_folders(harness, home):
    ok("on", harness.id)
    text = settings_file(harness.id).read_text()
    if not harness.slot.is_file:
        assert (tomllib.loads if harness.settings_name.endswith(".toml") else json.loads)(text)
    assert status_of(harness.id)["detected"]
    ok("off", harness.id)
    assert [path.name for path in home.rglob("*") if not is_ours(path)] == ["project"]
    assert not (home / ".config").exists()


@with_a_command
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


@every_harness
def test_only_its_own_options_are_written(harness):
    support.configure(
        "[options]\npadding = 2\nrefresh_interval = 7\nmax_lines = 2\n"
        "respect_user_colors = false\nhide_context_indicator = true\n"
    )
    ok("on", harness.id)
    written = {
        key: value
        for key, value in value_of(harness.id).items()
        if key not in (*harness.slot.required, "command")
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
        **{name: {"refresh_interval": 7} for name in ("codex", "opencode", "pi", "kilo")},
    }.get(harness.id, {"padding": 2})


@every_harness
def test_its_folder_can_be_moved(harness, home, monkeypatch):
    variable, inside = {
        "droid": ("FACTORY_HOME_OVERRIDE", ".factory"),
        "kilo": ("XDG_CONFIG_HOME", "kilo"),
    }.get(harness.id, (harness.folder_variable, ""))
    if not variable:
        assert harness.id == "antigravity-cli"
        return
    monkeypatch.setenv(variable, str(home / "moved"))
    ok("on", harness.id)
    assert value_of(harness.id, home / "moved" / inside / harness.settings_name)["command"]
    monkeypatch.delenv(variable)
    ok("off", "--all")
    assert not (home / "moved" / inside / harness.settings_name).exists()


@every_harness
@pytest.mark.parametrize("junk", [None, [], "text", 7, True, {"nested": []}, float("inf"), -1])
def test_a_wrongly_typed_field_is_left_out(harness, junk):
    def spoilt(value):
        return (
            {key: spoilt(item) for key, item in value.items()} if isinstance(value, dict) else junk
        )

    sample = payload(EXPECTED[harness.id][0])
    kinds = {
        "text": str,
        "names": list,
        "quotas": list,
        "report": dict,
        "flag": bool,
        "number": int | float,
        "instant": float,
    }
    for session in (junk, spoilt(sample), dict.fromkeys(sample, junk)):
        facts = harness.read_facts(session)
        for kind, names in NAMES.items():
            assert all(isinstance(facts[name], kinds[kind]) for name in names & facts.keys())
        write("session.json", json.dumps(session))
        assert "doctor" not in ok("preview", harness.id, "--payload", "session.json")


@every_harness
def test_kept_facts_make_the_same_payload_again(harness):
    facts = harness.read_facts(payload(EXPECTED[harness.id][0]))
    again = harness.read_facts(harness.payload_of(facts))
    assert {name: again.get(name) for name in harness.facts} == {
        name: facts.get(name) for name in harness.facts
    }
