"""How near each harness is to compacting, and when a remembered context figure ends."""

import os

import pytest

from slotline import harnesses
from slotline.harnesses import settings
from slotline.session.context import Context
from slotline.session.sources import Sources
from slotline.system import cache
from tests.drawing import NOW, item, remembered, value
from tests.support import configure, ok, payload, plain, write

CLAUDE_SETTINGS = ".claude/settings.json"
WINDOW = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"


def claude(tokens, of, size=1_000_000, model="claude-opus-5-6"):
    """A frame whose percentage is `of` that window. The reply is 450 of its tokens."""
    usage = {"input_tokens": tokens - 450, "output_tokens": 450}
    window = {"used_percentage": round(100 * (tokens - 450) / of), "current_usage": usage}
    return payload(context_window=window | {"context_window_size": size}, model={"id": model})


def captured(harness, **changes):
    return payload(f"{harness}-captured-after-turn", **changes)


def opencode(version, tokens=50_000, compaction=None, **limit):
    model = {"id": "m", "limit": {"context": 200_000, "output": 64_000} | limit}
    reply = {"input": tokens}
    return captured(
        "opencode", version=version, model=model, last_reply=reply, compaction=compaction
    )


def point(session, harness="claude"):
    """Where it compacts, remembering the frame as a render would."""
    declaration = harnesses.get(harness)
    sources = Sources(declaration, declaration.read_facts(session), b"", NOW)
    found = Context(sources).context.compacts_at
    sources.memory.save(NOW)
    return found


@pytest.mark.parametrize(
    ("variables", "session", "usable", "left"),
    [
        ({WINDOW: "100000"}, (50_450, 100_000), "75%", "17k"),
        ({}, (368_000, 400_000), "100%", "0"),
        ({"DISABLE_AUTO_COMPACT": "1"}, (160_000, 200_000, 200_000), "80%", "40k"),
    ],
    ids=["a chosen window", "compacting next", "compaction off"],
)
def test_usable_context_is_what_claudes_notice_leaves(
    monkeypatch, variables, session, usable, left
):
    for name, text in variables.items():
        monkeypatch.setenv(name, text)
    assert value("context/usable", claude(*session)) == f"usable {usable}"
    assert value("context/until-compaction", claude(*session)) == f"{left} to compact"


@pytest.mark.parametrize(
    ("variables", "of", "expected"),
    [
        ({}, 400_000, 367_000),
        ({WINDOW: "50000"}, 100_000, 67_000),
        ({WINDOW: "2000000"}, 1_000_000, 967_000),
        ({WINDOW: "nonsense"}, 400_000, 367_000),
        ({"CLAUDE_CODE_MAX_OUTPUT_TOKENS": "8000"}, 400_000, 379_000),
        ({"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "50"}, 1_000_000, 490_000),
        ({"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "50", WINDOW: "400000"}, 400_000, 190_000),
        ({"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "99", WINDOW: "400000"}, 400_000, 367_000),
        pytest.param({}, 250_000, None, id="a flag"),
        pytest.param({}, 430_400, None, id="a raised window"),
        pytest.param({}, 1_000_000, None, id="no window"),
    ],
)
def test_claudes_variables_move_its_point(monkeypatch, variables, of, expected):
    for name, text in variables.items():
        monkeypatch.setenv(name, text)
    assert point(claude(60_000, of)) == expected


def test_claudes_settings_move_its_point_within_a_session(home):
    by_model = {"modelSettings": {"claude-opus-5-6": {"autoCompactWindow": 250_000}}}
    write(home / CLAUDE_SETTINGS, by_model | {"autoCompactWindow": 150_000})
    assert point(claude(60_000, 250_000)) == 217_000
    assert point(claude(60_000, 150_000, model="claude-sonnet-5-6")) == 117_000
    write(CLAUDE_SETTINGS, {"autoCompactWindow": 300_000})
    assert point(claude(60_000, 300_000)) == 267_000
    write(CLAUDE_SETTINGS, {"autoCompactEnabled": False})
    assert point(claude(60_000, 1_000_000)) == 1_000_000


def test_settings_are_read_once_and_only_their_figures_are_kept(home, monkeypatch):
    secret = {"autoCompactEnabled": "SECRET", "env": {"KEY": "SECRET"}}
    write(home / CLAUDE_SETTINGS, secret | {"autoCompactWindow": 200_000})
    assert point(claude(60_000, 200_000)) == 167_000
    monkeypatch.delattr(settings, "settings_in")
    assert point(claude(70_000, 200_000)) == 167_000
    ((_, name),) = cache.newest_first("sessions")
    assert "SECRET" not in repr(cache.load(name))


def test_codex_compacts_at_its_limit_or_a_trusted_projects(home):
    def point_with(text, id):
        write(home / ".codex/config.toml", text)
        session = captured("codex")
        session["thread"] |= {"id": id, "workspace": {"cwd": os.getcwd()}}
        return point(session, "codex")

    write(".codex/config.toml", "model_auto_compact_token_limit = 90000")
    assert point_with("model_auto_compact_token_limit = 260000", "a") == 244_800
    assert point_with("model_auto_compact_token_limit = 100000", "b") == 100_000
    assert point_with(f"[projects.'{os.getcwd()}']\ntrust_level = 'trusted'", "c") == 90_000
    assert point_with("model_auto_compact_token_limit = [", "d") == 244_800


@pytest.mark.parametrize(
    ("version", "given", "expected"),
    [
        ("1.19.5", {}, 168_000),
        ("1.19.5", {"output": 8000}, 192_000),
        ("1.19.5", {"context": 400_000, "input": 272_000}, 252_000),
        ("1.19.5", {"input": 150_000, "compaction": {"reserved": 0}}, 150_000),
        ("1.19.5", {"compaction": {"auto": False}}, 200_000),
        ("1.19.5", {"context": 0}, None),
        ("2.2.5", {}, 170_000),
        ("2.2.5", {"input": 100_000}, 84_000),
        ("2.2.5", {"context": 20_000, "tokens": 900}, 17_000),
        ("2.2.5", {"compaction": {"buffer": "20%"}}, 160_000),
        ("2.2.5", {"compaction": {"buffer": 5000}}, 195_000),
    ],
)
def test_each_opencode_has_its_own_point(version, given, expected):
    assert point(opencode(version, **given), "opencode") == expected


def test_opencode_1_is_nearly_full_just_below_its_input_limit():
    session = opencode("1.19.5", 250_000, context=400_000, input=272_000)
    assert value("context/usable", session, harness="opencode") == "usable 99%"


def test_opencodes_figure_is_of_the_model_that_replied_and_its_point_of_the_chosen_one():
    session = opencode("2.2.5", 150_000, context=1_000_000) | {"reply_limit": {"context": 200_000}}
    assert value("context/percent", session, harness="opencode") == "ctx 75%"
    assert point(session, "opencode") == 850_000


@pytest.mark.parametrize(
    ("compaction", "expected"),
    [
        (None, 983_617),
        ({"reserveTokens": 100_000}, 900_001),
        ({"modelOverrides": {"anthropic/claude-sonnet-4-6": {"reserveTokens": 1}}}, 1_000_000),
        ({"enabled": False}, 1_000_000),
        pytest.param(False, None, id="a version that does not tell"),
    ],
)
def test_pis_settings_move_its_point(compaction, expected):
    assert point(captured("pi", compaction=compaction), "pi") == expected


def test_the_points_of_the_other_harnesses(home):
    names = ("grok", "copilot-cli", "qwen-code", "kimi-code")
    assert [point(captured(name), name) for name in names] == [170_000, 160_000, 850_000, 150_000]
    write(home / ".qwen/settings.json", '// Mine\n{"context": {"autoCompactThreshold": 1}}')
    write(home / ".kimi-code/config.toml", "[loop_control]\nreserved_context_size = 0")
    assert [point(captured(name), name) for name in names[2:]] == [967_000, 170_000]


@pytest.mark.parametrize("harness", ["antigravity-cli", "cursor", "qoder"])
def test_where_the_point_is_unknown_only_a_share_gives_a_figure(harness):
    session = payload(f"{harness}-built")
    assert value("context/usable", session, harness=harness) is None
    assert value("context/until-compaction", session, harness=harness) is None
    assert value("context/usable", session, "share = 10", harness=harness) == "usable 100%"


def test_a_share_holds_where_the_point_is_known():
    assert (
        value("context/usable", opencode("2.2.5"), "share = 50", harness="opencode") == "usable 50%"
    )


@pytest.mark.parametrize(
    "name", ["percent", "bar", "tokens", "left", "usable", "gauge", "until-compaction"]
)
def test_the_bar_is_red_before_the_harness_compacts(name, monkeypatch):
    monkeypatch.setenv(WINDOW, "200000")
    frames = [claude(tokens, 200_000) for tokens in (110_000, 120_000, 152_000)]
    assert [item(f"context/{name}", one).tone for one in frames] == [
        "normal",
        "warning",
        "critical",
    ]


def test_the_bar_is_red_in_time_for_a_window_that_only_the_percentage_tells():
    assert item("context/percent", claude(160_000, 200_000)).tone == "critical"


@pytest.mark.parametrize(
    ("options", "tone"),
    [
        ("warn = 70\ncritical = 90", "warning"),
        ("critical = 90", "warning"),
        ("critical = 80", "critical"),
        ("warn = 85", "normal"),
        ("warn = 50", "critical"),
        ("alarms = false", "normal"),
    ],
)
def test_a_threshold_that_is_set_is_of_the_percentage_shown(options, tone):
    found = item("context/percent", opencode("1.19.5", 164_000), options, harness="opencode")
    assert (found.text, found.tone) == ("ctx 82%", tone)


@pytest.mark.parametrize(
    ("harness", "empty"),
    [
        ("pi", {"context": {"tokens": None, "contextWindow": 10**6}}),
        ("opencode", {"last_reply": None}),
    ],
)
def test_a_plugins_lack_of_a_figure_is_believed_at_once(harness, empty):
    assert remembered(captured(harness), harness=harness)[0]
    assert remembered(captured(harness, **empty), harness=harness)[0] is None


@pytest.mark.parametrize("usage", [None, {"input_tokens": 0}])
@pytest.mark.parametrize("later", [6, -3600], ids=["seconds later", "the clock set back"])
def test_a_figure_ends_within_seconds_of_a_rewind(usage, later):
    empty = payload(context_window={"context_window_size": 10**6, "current_usage": usage})
    assert remembered(claude(300_000, 400_000))[0] == 75
    assert [remembered(empty, NOW + at)[0] for at in (1, 4, later, 1)] == [75, 75, None, None]


def test_an_empty_frame_from_an_idle_claude_ends_the_figure_at_once(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PID", "7")
    remembered(claude(300_000, 400_000))
    for status, shown in (("busy", 75), ("idle", None)):
        write(home / ".claude/sessions/7.json", {"status": status})
        assert remembered(payload(context_window=None))[0] == shown


def test_the_added_folders_and_the_cause_of_the_last_cache_miss():
    full = payload("claude-built-full")
    assert value("cache/miss", full) == "last miss tools changed, system prompt changed"
    full["workspace"]["added_dirs"] += ["/srv/api/"]
    assert value("dir/added", full) == "+notes +api"
    full["workspace"]["added_dirs"] += [7]
    assert [value("dir/added", full), value("dir/added"), value("cache/miss")] == [None] * 3


@pytest.mark.parametrize(("variant", "shown"), [("max", "effort max"), ("default", None)])
def test_opencodes_variant_is_its_effort(variant, shown):
    session = captured("opencode", model={"id": "m", "variant": variant})
    assert value("effort", session, harness="opencode") == shown


def test_a_sample_has_a_point_an_added_folder_and_a_cache_miss():
    names = '"context/usable", "context/until-compaction", "dir/added", "cache/miss"'
    configure(f'style = "plain"\nstack = ["me:x"]\nlines."me:x" = [{names}]')
    assert plain(ok("preview", "claude")) == [
        "usable 51% · 83k to compact · +docs · last miss tools changed"
    ]
