"""`slotline import claude-hud`."""

import json
import os
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotline.backends.importers.claude_hud import settings as hud
from slotline.backends.importers.claude_hud.rows import imported
from slotline.config.config import Config
from tests.backends.importers.support import showing
from tests.support import (
    bar,
    config_file,
    configure,
    git,
    give_line,
    ok,
    payload,
    plain,
    script,
    slot_value,
    slotline,
    status_of,
    write,
)
from tests.vcs.repositories import wait_for_git

FILE = ".claude/plugins/claude-hud/config.json"
COMMAND = (
    """bash -c 'd=$(ls -d ~/.claude/plugins/cache/*/claude-hud/*/); node "${d}dist/index.js"'"""
)


def session(context=45, five_hour=25, weekly=10):
    soon = time.time() + 90 * 60 + 30
    return payload(
        model={"id": "opus", "display_name": "Opus"},
        cost={"total_cost_usd": 1.23, "total_duration_ms": 300_000},
        context_window={
            "context_window_size": 200_000,
            "used_percentage": context,
            "current_usage": {"input_tokens": context * 2000},
        },
        rate_limits={
            "five_hour": {"used_percentage": five_hour, "resets_at": soon},
            "seven_day": {"used_percentage": weekly, "resets_at": soon + 2 * 86400},
        },
    )


def coloured(width=200, **figures):
    file = write(os.path.expanduser("~/session.json"), session(**figures))
    return ok("preview", "claude", "--width", width, "--payload", file)


def drawn(**arguments):
    return [row.strip() for row in plain(coloured(**arguments))]


@pytest.fixture
def importing(home):
    """Saves a config where claude-hud keeps it, imports that, and gives the report."""

    def run(value):
        write(home / FILE, value)
        return ok("import", "claude-hud")

    return run


@pytest.fixture
def repository(project, monkeypatch):
    wait_for_git(monkeypatch)
    git("init", "-b", "main")
    write("a.txt", "a")
    git("add", ".")
    git("commit", "-m", "one")
    write("a.txt", "b")


def test_with_no_config_its_default_rows_are_built(repository):
    assert "default rows" in ok("import", "claude-hud")
    assert drawn() == [
        "[Opus] │ project git:(main*)",
        "Context █████░░░░░ 45% │ Usage ███░░░░░░░ 25% (resets in 1h30m)",
    ]


def test_no_caption_or_bracket_is_left_where_there_is_no_value():
    ok("import", "claude-hud")
    file = write("session.json", payload("claude-captured-start", model={"display_name": "Opus"}))
    rows = plain(ok("preview", "claude", "--payload", file))
    assert [row.strip() for row in rows] == ["[Opus] │ project"]


@pytest.mark.parametrize("layout", [{"lineLayout": "compact"}, {"layout": "default"}])
def test_the_compact_layout_is_one_row(importing, layout):
    display = {"showDuration": True, "usageBarEnabled": False, "customLine": "[/] $(hi)"}
    importing({**layout, "pathLevels": 2, "display": display})
    assert drawn() == [
        "[Opus] █████░░░░░ 45% | ~/project | 5h 25% (resets in 1h30m) | ⏱ 5m | [/] $(hi)"
    ]


def test_elements_keep_their_order_and_share_a_row_only_as_neighbours(importing):
    importing({"elementOrder": ["usage", "project", "context"]})
    assert [row.split()[0] for row in drawn()] == ["Usage", "[Opus]", "Context"]
    importing({"elementOrder": ["context", "usage"], "display": {"showUsage": False}})
    assert drawn() == ["Context █████░░░░░ 45%"]


@pytest.mark.parametrize(
    ("display", "row"),
    [
        ({"contextValue": "tokens"}, "Context █████░░░░░ 90k/200k"),
        ({"contextValue": "both"}, "Context █████░░░░░ 45% (90k/200k)"),
        ({"contextValue": "remaining"}, "Context █████░░░░░ 55%"),
        ({"showContextBar": False}, "Context 45%"),
    ],
)
def test_the_context_has_the_chosen_value(importing, display, row):
    importing({"elementOrder": ["context"], "display": display})
    assert drawn() == [row]


def test_the_context_s_figures_agree_under_a_limit(importing):
    importing({"elementOrder": ["context"], "display": {"contextValue": "both"}})
    usage = {"used_percentage": 13, "current_usage": {"input_tokens": 50_000}}
    file = write("limited.json", payload(context_window={"context_window_size": 10**6, **usage}))
    assert plain(ok("preview", "claude", "--payload", file))[0].endswith(" 13% (50k/400k)")


@pytest.mark.parametrize(
    ("effort", "badge"), [({"level": "high"}, "[Opus high]"), (None, "[Opus]")]
)
def test_the_effort_stands_beside_the_model(importing, effort, badge):
    assert "showEffortLevel" not in importing({"display": {"showEffortLevel": True}})
    file = write("effort.json", session() | {"effort": effort})
    assert plain(ok("preview", "claude", "--payload", file))[0].startswith(f"{badge} │")


@pytest.mark.parametrize("switch", ["showMcp", "showSomethingNew"])
@pytest.mark.parametrize("is_on", [True, False])
def test_a_part_that_is_not_carried_is_named_only_if_it_is_on(importing, switch, is_on):
    assert (switch in importing({"display": {switch: is_on}})) == is_on


@pytest.mark.parametrize(
    ("display", "pattern"),
    [
        ({"usageCompact": True}, r"5h: 25% \(1h30m\)"),
        ({"showResetLabel": False}, r"Usage \S+ 25% \(1h30m\)"),
        ({"timeFormat": "absolute"}, r"Usage \S+ 25% \(resets at \d\d:\d\d\)"),
        ({"timeFormat": "both"}, r"Usage \S+ 25% \(resets in 1h30m, at \d\d:\d\d\)"),
    ],
)
def test_the_quota_has_the_chosen_form(importing, display, pattern):
    importing({"elementOrder": ["usage"], "display": display})
    assert re.fullmatch(pattern, *drawn())


def test_a_quota_is_shown_from_its_threshold_up(importing):
    importing({"elementOrder": ["context", "usage"], "display": {"usageThreshold": 30}})
    assert drawn(five_hour=29, weekly=79) == ["Context █████░░░░░ 45%"]
    (row,) = drawn(five_hour=30, weekly=80)
    assert "Usage ███░░░░░░░ 30%" in row and "Weekly ████████░░ 80% (resets in 2d" in row


def test_git_has_the_chosen_details(importing, repository):
    write("new.txt", "")
    importing({"gitStatus": {"showDirty": False, "showFileStats": True}})
    assert drawn()[0] == "[Opus] │ project git:(main !1 ?1)"
    importing({"gitStatus": {"enabled": False}, "display": {"showModel": False}})
    assert drawn()[0] == "project"


def test_a_git_detail_with_no_value_leaves_no_gap(importing, repository):
    importing({"gitStatus": {"showAheadBehind": True, "showFileStats": True}})
    assert drawn()[0] == "[Opus] │ project git:(main* !1)"


@pytest.mark.parametrize("layout", ["expanded", "compact"])
def test_brackets_stay_in_pairs_as_the_rows_narrow(importing, repository, layout):
    display = {"contextValue": "both", "timeFormat": "both", "sevenDayThreshold": 0}
    importing({"lineLayout": layout, "display": display, "gitStatus": {"showFileStats": True}})
    for width in range(24, 180, 11):
        for row in drawn(width=width):
            assert row.count("(") == row.count(")") and "()" not in row, (width, row)


def ink_of(word, text):
    """The escapes that stand just before `word`."""
    return re.search(rf"((?:\x1b\[[0-9;]*m)+) ?{re.escape(word)}", text)[1]


def test_colours_are_carried_and_give_way_at_its_thresholds(importing, repository):
    importing({"colors": {"model": 208, "project": "#ff6600", "critical": "#ff00aa"}})
    text = coloured()
    expected = {
        "[Opus]": "[38;5;208m",
        "project": "[38;2;255;102;0m",
        "git:(": "[35m",
        "main": "[36m",
        "Context": "[2m",
        "█████░": "[32m",
        "███░░░░░░░": "[94m",
    }
    assert [word for word, ink in expected.items() if ink not in ink_of(word, text)] == []
    inks = [ink_of("█", coloured(context=percent)) for percent in (69, 70, 84, 85)]
    assert inks[0] != inks[1] == inks[2] != inks[3] and "255;0;170" in inks[3]


def test_text_with_no_colour_takes_none_from_the_theme(importing):
    importing({"elementOrder": ["usage", "context"]})
    text = coloured()
    assert ink_of("Usage", text).endswith("\x1b[2m\x1b[39m")
    assert ink_of("(resets", text).endswith("\x1b[39m") and "[38;" not in ink_of("(resets", text)


@pytest.mark.parametrize(("warning", "colours"), [(30, 3), (90, 2)])
def test_the_context_s_thresholds_are_carried(importing, warning, colours):
    importing({"display": {"contextWarningThreshold": warning, "contextCriticalThreshold": 50}})
    inks = [ink_of("█", coloured(context=percent)) for percent in (29, 49, 50, 95)]
    assert len(set(inks)) == colours and inks[1] != inks[2] == inks[3]


def test_activity_rows_show_what_the_agent_does(importing):
    importing({"display": {"showTools": True, "showAgents": True, "showTodos": True}})
    assert showing()[-3:] == ["claude-hud:tools", "claude-hud:agents", "claude-hud:todos"]
    tools, agents, todos = (row.strip() for row in plain(ok("preview", "claude"))[-3:])
    assert re.fullmatch(r"◐ \w+ .* \| ✓ \w+ ×\d.*", tools) and "Explore" in agents
    assert re.fullmatch(r"▸ .+ \d/\d", todos)
    assert len(drawn()) == 2  # A session with nothing going on has no such rows.


def test_what_is_not_carried_is_named_and_nothing_else(importing):
    display = {"showConfigCounts": True, "showMemoryUsage": False, "showNew": True}
    more = {"elementOrder": ["project", "weather"], "colors": {"git": "accent"}}
    report = importing({"language": "zh", "showSeparators": False, "display": display, **more})
    for named in ("language", "showConfigCounts", "display.showNew", '"weather"', "colors.git"):
        assert named in report
    assert "showMemoryUsage" not in report and "showSeparators" not in report


def test_a_value_that_it_would_ignore_is_named_with_the_valid_ones(importing):
    assert 'is "tight", not "expanded" or "compact"' in importing({"lineLayout": "tight"})
    assert len(drawn()) == 2


def test_a_choice_in_another_letter_case_is_understood_and_named(importing):
    def config(spell):
        display = {"contextValue": spell("both"), "mergeGroups": [[spell("project"), "context"]]}
        return {"pathLevels": spell("full"), "colors": {"git": spell("dim")}, "display": display}

    importing(config(str))
    report = importing(config(str.upper))
    assert "Nothing was changed" in report and report.count("ignores that spelling") == 4
    assert '"Compact", which is read as "compact"' in importing({"lineLayout": "Compact"})
    assert len(drawn()) == 1


@pytest.mark.parametrize("context", [True, False])
@pytest.mark.parametrize("quota", [True, False])
def test_empty_cells_are_named_where_there_is_a_gauge(importing, context, quota):
    report = importing({"display": {"showContextBar": context, "usageBarEnabled": quota}})
    assert report.count("are not faint") == (context or quota)


def test_a_dry_run_writes_nothing_and_a_second_run_changes_nothing(home):
    run = slotline("import", "claude-hud", "--dry-run")
    assert '+[lines."claude-hud:project"]' in run.out and "Context" in plain(run.out)[-1]
    assert not config_file().exists() and not (home / ".claude").exists()
    ok("import", "claude-hud")
    before = config_file().read_bytes()
    assert "Nothing was changed" in ok("import", "claude-hud")
    assert config_file().read_bytes() == before


def test_a_changed_config_replaces_the_earlier_import(importing):
    importing({"display": {"showTodos": True, "showCost": True}})
    importing({"lineLayout": "compact"})
    assert showing() == ["claude-hud:main"] and "cost" not in config_file().read_text()


def test_a_file_as_windows_saves_it_gives_the_same_rows(importing):
    value = {"lineLayout": "compact", "pathLevels": 2}
    importing(value)
    saved = "\ufeff" + json.dumps(value | {"pathLevels": 2.0}, indent=2).replace("\n", "\r\n")
    assert "Nothing was changed" in importing(saved)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"display": {', "line 1, column 14: not valid JSON"),
        ('{"display": {"usageThreshold": NaN}}', "NaN, which is not valid JSON"),
        ("[]", "must be an object"),
        ('{"display": []}', "display must be an object"),
        ('{"display": {"showTools": "yes"}}', "display.showTools must be true or false"),
        ('{"elementOrder": [1]}', "each name in elementOrder must be text"),
        ('{"version": 3, "lines": []}', "it is not its config"),
        (None, "does not exist"),
    ],
)
def test_a_broken_file_is_refused_and_nothing_changes(text, said):
    before = configure('stack = ["git"]\n').read_bytes()
    if text:
        write("hud.json", text)
    run = slotline("import", "claude-hud", "hud.json")
    assert run.status == 1 and "hud.json" in run.err and said in run.err
    assert config_file().read_bytes() == before


def test_its_slot_is_recognised_and_replaced_and_it_is_never_run(home):
    os.environ["CLAUDE_CONFIG_DIR"] = str(home / "moved")
    write(home / "moved/plugins/claude-hud/config.json", {"display": {"customLine": "moved"}})
    script(home / "bin/node", f"touch {home}/ran")
    give_line(COMMAND)
    assert status_of()["owner"] == "claude-hud"
    ok("import", "claude-hud", "--dry-run")
    assert "`slotline on claude` draws these lines" in ok("import", "claude-hud")
    ok("on", "claude")
    first, _ = bar(session())
    assert first.endswith("moved") and not (home / "ran").exists()


def test_its_activity_rows_give_the_slot_a_refresh_interval(importing):
    give_line(COMMAND)
    ok("on", "claude")
    assert "refreshInterval" not in slot_value()
    assert "refresh" in importing({"display": {"showTools": True}})
    assert slot_value()["refreshInterval"] > 0


def _values(key, default):
    if key in hud._CHOICES:
        return st.sampled_from(hud._CHOICES[key])
    if isinstance(default, list):
        names = st.lists(st.sampled_from(default if key == "elementOrder" else default[0]))
        return names if key == "elementOrder" else st.lists(names, max_size=2)
    if isinstance(default, bool | float):
        return st.from_type(type(default))
    return st.text(max_size=5) | st.sampled_from(["dim", "brightMagenta", "#123456"])


@settings(max_examples=40)
@given(st.fixed_dictionaries({key: _values(key, one) for key, one in hud._DEFAULTS.items()}))
def test_any_config_gives_lines_with_no_mistake(values):
    layout = imported(hud.Settings(values))
    tables = {key: getattr(layout, key) for key in ("lines", "styles", "themes")}
    config = Config(tables, "")
    assert config.causes == []
    for line in map(config.line, layout.lines):
        names = [one.name for one in config.components_of(line)]
        ties = (one.chosen.get("only_with") for one in config.components_of(line))
        assert all(names.count(tie) == 1 for tie in filter(None, ties))


def test_a_custom_line_is_imported_without_its_escapes(importing):
    importing({"display": {"customLine": "\x1b[32m" * 20 + "hello\x1b[0m"}})
    assert drawn()[0].endswith(" hello") and "32m" not in config_file().read_text()
