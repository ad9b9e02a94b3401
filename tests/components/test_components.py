"""Every component's value, and the figures that other status lines get wrong."""

import json
import os
import time

import pytest

from slotline import components
from slotline.text import figures
from tests.drawing import NOW, item, preview, remembered, value
from tests.support import PAYLOADS, eventually, payload, plain, write

FULL = {
    "model": "Opus 5.6",
    "effort": "effort xhigh",
    "thinking": "thinking",
    "fast": "fast mode",
    "harness": "Claude Code 2.1.358",
    "version": "v2.1.358",
    "output-style": "style Explanatory",
    "vim": "VISUAL LINE",
    "agent": "agent reviewer",
    "dir": "fix-login",
    "project": "fix-login",
    "width": "width 116",
    "git/worktree": "worktree fix-login",
    "git/worktree-origin": "from main",
    "git/pr": "!482 approved",
    "context/percent": "ctx 62%",
    "context/bar": "██████░░░░ 62%",
    "context/tokens": "ctx 248k",
    "context/size": "window 400k",
    "context/left": "38% left",
    "session/cost": "$4.87",
    "session/cost-per-hour": "$6.39/h",
    "session/cost-today": "today $4.87",
    "session/duration": "45m",
    "session/lines": "+214 -57",
    "session/name": "fix the login redirect",
    "session/id": "3f6c1d52-8a47-4b0e-9c35-71e2d4a9b608",
    "cache/hit-rate": "cache 93%",
    "cache/timer": "cache warm 57m",
    "limits/five-hour": "5h 71%",
    "limits/weekly": "week 33%",
    "limits/spend": "spend 47%",
    "limits/five-hour-reset": "resets in 2h15m",
    "limits/weekly-reset": "resets in 3d12h",
    "limits/pace": "5h runs out in 1h6m",
}


@pytest.mark.parametrize("name", FULL)
def test_of_a_full_claude_session(name):
    assert value(name, payload("claude-built-full")) == FULL[name]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("context/gauge", "", "███░░░░░░░ 248k/1M (25%)"),
        # The limit of 400k that the harness has comes before a share.
        ("context/gauge", "share = 80\ncounts = false\nbar = 0", "62%"),
        ("context/bar", 'gauge = "[#-]"\nremaining = true', "[####------] 38%"),
        ("context/bar", 'gauge = "▰▱"\nfigure = false\nwidth = 5', "▰▰▰▱▱"),
        ("context/size", "whole = true", "window 1M"),
        ("limits/five-hour", "bar = 10\ncursor = true", "5h █████│█░░░ 71%"),
        ("limits/five-hour-passed", "", "5h window ██████░░░░ 55%"),
        ("limits/weekly-passed", "bar = 0", "7d window 50%"),
        ("limits/five-hour-reset-at", "utc = true", "resets 10:15"),
        ("cache/write", "count = false", "cache write 3%"),
        ("dir", "depth = 0\ninitials = true", "~/p/.c/w/fix-login"),
        ("dir", 'depth = 2\nellipsis = "…"', "~/…/worktrees/fix-login"),
        ("vim", "letter = true", "V"),
    ],
)
def test_with_options(name, options, expected):
    assert value(name, payload("claude-built-full"), options) == expected


@pytest.mark.parametrize(
    ("harness", "sample", "name", "expected"),
    [
        ("qwen-code", "qwen-code-built-full", "tokens/in", "in 1.5M"),
        ("qwen-code", "qwen-code-built-full", "tokens/out", "out 23k"),
        ("qwen-code", "qwen-code-built-full", "tokens/cached", "cached 1.1M"),
        ("qwen-code", "qwen-code-built-full", "tokens/total", "total 1.5M"),
        ("qwen-code", "qwen-code-built-full", "tokens/speed", "150 tok/s"),
        ("qwen-code", "qwen-code-built-full", "cache/hit-rate", "cache 76%"),
        ("qwen-code", "qwen-code-built-full", "session/cost", None),
        ("qwen-code", "qwen-code-captured-start", "context/percent", None),
        ("antigravity-cli", "antigravity-cli-built", "permission", "mode accept-edits"),
        ("antigravity-cli", "antigravity-cli-built", "subagents", "subagents 1"),
        ("antigravity-cli", "antigravity-cli-built", "sandbox", None),
        ("antigravity-cli", "antigravity-cli-built", "limits/five-hour", "5h 38%"),
        ("antigravity-cli", "antigravity-cli-built", "limits/weekly-reset", "resets in 3d"),
        ("droid", "droid-built", "context/percent", None),
        ("droid", "droid-built", "effort", "effort high"),
        ("copilot-cli", "copilot-cli-captured-after-turn", "context/tokens", "ctx 12k"),
        ("kimi-code", "kimi-code-captured-start", "permission", "mode manual"),
        ("grok", "grok-captured-after-turn", "tokens/cached", "cached 4k"),
        ("cursor", "cursor-built", "project", "project"),
    ],
)
def test_of_other_harnesses(harness, sample, name, expected):
    assert value(name, payload(sample), harness=harness, now=1796126400) == expected


@pytest.mark.posix
def test_of_the_machine(monkeypatch):
    monkeypatch.setenv("USER", "me")
    monkeypatch.setenv("VIRTUAL_ENV", "/code/shop/.venv")
    host = os.uname().nodename.partition(".")[0]
    assert [value(name) for name in ("user", "host", "user-host", "python")] == [
        "me",
        host,
        f"me@{host}",
        "py shop",
    ]
    assert value("clock", options='format = "%M min"') == time.strftime(
        "%M min", time.localtime(NOW)
    )
    assert value("dir", options="depth = 0") == "~/project"


def test_each_has_a_description_and_says_nothing_of_an_empty_payload():
    for component in components.every().values():
        assert component.description and 0 <= component.options["priority"] <= 100
        if component.needs:
            assert value(component.name, {}) is None


def test_text_and_links_stay_text():
    assert value("me:x", options='text = "[b]a\\u001b[31m\\nb"') == "[b]a b"
    assert item("me:x", options='url = "https://example.com/a"').link == "https://example.com/a"
    assert item("me:x", options='url = "https://example.com/\\u0007"').link is None
    assert item("me:x", options='url = "javascript:x"').link is None


@pytest.mark.posix
def test_a_command_gets_the_payload_and_is_cached(project):
    options = 'command = "echo run >> runs; head -c 13; echo; echo second row"\nevery = 600'
    assert eventually(lambda: value("me:x", options=options)) == '{"session_id"'
    assert value("me:x", options=options) == '{"session_id"'
    assert (project / "runs").read_text() == "run\n"


@pytest.mark.posix
def test_a_command_that_hangs_does_not_hold_the_bar(project, monkeypatch):
    monkeypatch.setattr("slotline.session.sources.WAIT_S", 0.1)
    options = 'command = "while [ ! -e go ]; do sleep 0.05; done; echo done"'
    assert value("me:x", options=options) is None
    write(project / "go", "")
    assert eventually(lambda: value("me:x", options=options)) == "done"


@pytest.mark.parametrize(
    ("name", "options", "tone"),
    [
        ("context/percent", "", "normal"),
        ("context/percent", "warn = 60", "warning"),
        ("context/percent", "critical = 62", "critical"),
        ("context/percent", "warn = 95", "normal"),
        ("context/left", "warn = 40", "warning"),
        ("limits/five-hour", "", "warning"),
    ],
)
def test_thresholds(name, options, tone):
    assert item(name, payload("claude-built-full"), options).tone == tone


def window(size=None, percent=None, tokens=None, **more):
    usage = tokens and {"input_tokens": tokens}
    fields = {"context_window_size": size, "used_percentage": percent, "current_usage": usage}
    return payload(context_window=fields | more)


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        pytest.param({"size": 1_000_000, "tokens": 130_000}, "ctx 13%", id="of a large window"),
        pytest.param({"tokens": 130_000}, "ctx 130k", id="no size"),
        pytest.param(
            {"size": 200_000, "percent": 100, "tokens": 310_000}, "ctx 310k", id="past the size"
        ),
        pytest.param(
            {
                "size": 200_000,
                "total_input_tokens": 330_000,
                "current_usage": {
                    "input_tokens": 500,
                    "cache_creation_input_tokens": 1500,
                    "cache_read_input_tokens": 78_000,
                },
            },
            "ctx 40%",
            id="not the running total",
        ),
        pytest.param({"size": 200_000}, None, id="new session"),
        pytest.param({"size": 200_000, "percent": 0, "tokens": 18_000}, "ctx 9%", id="a false 0"),
        pytest.param({"size": 200_000, "percent": 250, "tokens": 18_000}, "ctx 9%", id="past 100"),
        pytest.param({"size": 1_000_000, "percent": 13, "tokens": 50_000}, "ctx 13%", id="its own"),
        pytest.param({"size": 1_000_000, "tokens": 900}, "ctx <1%", id="not 0%"),
    ],
)
def test_context(session, expected):
    found = item("context/percent", window(**session))
    assert (found and found.text) == expected
    assert found is None or found.tone == "normal"


def test_room_left_agrees_with_the_percentage_shown():
    session = window(200_000, 12.5, 25_000)
    assert (value("context/percent", session), value("context/left", session)) == (
        "ctx 13%",
        "87% left",
    )


def test_an_empty_frame_does_not_flicker():
    full, empty = (
        window(200_000, 55, 110_000),
        window(200_000, 0, current_usage={"input_tokens": 0}),
    )
    assert [remembered(one)[0] for one in (full, empty, window(200_000), full)] == [55] * 4
    assert remembered(empty | {"session_id": "another"})[0] is None


def reply(id="m", sidechain=False, **usage):
    return {"type": "assistant", "isSidechain": sidechain, "message": {"id": id, "usage": usage}}


COMPACTION = {"type": "system", "subtype": "compact_boundary"}


def append(*events):
    path = payload()["transcript_path"]
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "a") as file:
        file.writelines(
            event if isinstance(event, str) else json.dumps(event) + "\n" for event in events
        )
    return path


def test_after_a_compaction_the_figure_is_unknown_until_the_next_reply():
    stale = window(200_000, 85, 170_000)
    append(reply(), {"type": "user", "text": json.dumps(COMPACTION)})
    assert remembered(stale)[0] == 85
    append(COMPACTION, {"type": "user", "summary": "x" * 100_000}, reply(sidechain=True))
    assert [remembered(one)[0] for one in (stale, stale, window(200_000))] == [None] * 3
    append(reply())
    assert [remembered(one)[0] for one in (window(200_000), window(200_000, 9, 18_000))] == [
        None,
        9,
    ]
    assert value("session/compactions") == "compacted 1x"


@pytest.mark.parametrize("cut", [5, 40])
def test_a_compaction_that_a_render_finds_half_written(cut):
    stale, row = window(200_000, 85, 170_000), json.dumps(COMPACTION) + "\n"
    for piece in (reply(), reply(), row[:cut]):
        append(piece)
        assert remembered(stale)[0] == 85
    append(row[cut:])
    assert remembered(stale)[0] is None


def test_a_compaction_shows_at_once_after_megabytes_without_one():
    stale = window(200_000, 85, 170_000)
    for _ in range(12):
        append(reply(), {"padding": "x" * 400_000})
        assert remembered(stale)[0] == 85
    append(COMPACTION)
    assert remembered(stale)[0] is None


def limits_row(**windows):
    shown = preview('style = "plain"\nstack = ["limits"]', payload(rate_limits=windows or None))
    return plain(shown.draw().text)


def test_a_missing_window_takes_its_divider_with_it():
    assert limits_row() == []
    assert limits_row(seven_day={"used_percentage": 33}) == ["week 33%"]


def test_an_impossible_or_expired_figure_is_unknown():
    assert limits_row(five_hour={"used_percentage": 1776950400, "resets_at": NOW + 60}) == []
    assert limits_row(five_hour={"used_percentage": 97, "resets_at": NOW - 600}) == []


@pytest.mark.parametrize("resets_at", [NOW + 5400, (NOW + 5400) * 1000, "2026-12-25T09:30:00Z"])
def test_both_forms_of_an_instant(resets_at):
    row = limits_row(five_hour={"used_percentage": 14.000000000000002, "resets_at": resets_at})
    assert row == ["5h 14% · resets in 1h30m | on pace"]


def test_the_last_row_of_a_reply_wins():
    append(*(reply(input_tokens=100, output_tokens=count) for count in (9, 9)))
    assert value("tokens/out") == "out 9"
    last = json.dumps(reply(input_tokens=100, output_tokens=159)) + "\n"
    append("not json\n", last[:30])
    assert value("tokens/out") == "out 9"
    append(last[30:])
    assert (value("tokens/in"), value("tokens/out")) == ("in 100", "out 159")


def test_a_real_transcript():
    append((PAYLOADS / "claude-captured-transcript.jsonl").read_text())
    assert [value(f"tokens/{kind}") for kind in ("in", "out", "cached")] == [
        "in 50k",
        "out 450",
        "cached 30k",
    ]


def test_only_new_bytes_are_read_and_a_long_backlog_is_left_to_the_background():
    assert value("tokens/in") is None  # No file is unknown, not 0.
    padding = {"type": "user", "text": "x" * 100_000}
    path = append(
        *(event for n in range(50) for event in (padding, reply(f"m{n}", input_tokens=10)))
    )
    assert value("tokens/in") is None
    eventually(lambda: value("tokens/in") == "in 500")
    with open(path, "r+") as file:  # If these bytes were read again, the sum would fall.
        file.write(" " * 1_000_000)
    append(reply("new", input_tokens=7))
    assert value("tokens/in") == "in 507"
    write(path, json.dumps(reply(input_tokens=3)) + "\n")
    assert value("tokens/in") == "in 3"


def test_cost_today_adds_up_what_renders_saw():
    noon = time.mktime((*time.localtime()[:3], 12, 0, 0, 0, 0, -1))

    def seen(session_id, usd, hours=1, at=noon):
        cost = {"total_cost_usd": usd, "total_duration_ms": hours * 3_600_000}
        return remembered(payload(session_id=session_id, cost=cost), at)[1]

    assert seen("a", 5, at=noon - 86400) == 5
    assert seen("a", 7, hours=25) == 2
    assert seen("b", 1) == 3
    assert seen("begun last week", 40, hours=200) == 3
    assert seen("begun last week", 41, hours=200) == 4


def test_figures():
    counts = (0, 999, 1000, 9949, 9950, 999_499, 999_500, 1_250_001)
    assert [*map(figures.count, counts)] == ["0", "999", "1k", "9.9k", "10k", "999k", "1M", "1.3M"]
    assert [*map(figures.span, (59, 60, 3600, 3660, 90_000))] == ["59s", "1m", "1h", "1h1m", "1d1h"]


@pytest.mark.parametrize(
    ("totals", "today"),
    [((5, 0, 5), 5), ((5, 6, 5, 6), 6), ((5, 0, 1, 2), 7)],
    ids=["an empty frame", "an overtaken frame", "resumed"],
)
def test_cost_today_counts_each_dollar_once(totals, today):
    seen = [remembered(payload(cost={"total_cost_usd": usd}))[1] for usd in totals]
    assert seen[-1] == today


def test_a_notice_is_not_the_reply_that_ends_a_compaction():
    append(reply(), COMPACTION, {"type": "assistant", "message": {"model": "<synthetic>"}})
    assert remembered(window(200_000, 85, 170_000))[0] is None


def test_droid_past_its_compaction_limit_is_full():
    context = {"adjusted_tokens": 195_000, "adjusted_limit": 189_000, "percentage": 100}
    found = item("context/percent", payload("droid-built", context=context), harness="droid")
    assert (found.text, found.tone) == ("ctx 100%", "critical")


def test_a_misspelt_choice_is_a_problem():
    assert preview('components."git/remote".part = "nam"').config.causes == [
        'components."git/remote".part: unknown value "nam"; did you mean "name"?'
    ]


def test_the_usage_line_can_still_be_read_in_its_short_forms():
    append(reply(input_tokens=1200, output_tokens=50))
    names = ("session/cost", "session/cost-today", "tokens/in", "tokens/out", "cache/hit-rate")
    assert [item(name).short for name in names] == ["$0.10", "$0.10/d", "↑1.2k", "↓50", "hit 60%"]


def test_each_follows_a_component_that_exists():
    every = components.every()
    assert {one.follows for one in every.values()} - {""} <= every.keys()
