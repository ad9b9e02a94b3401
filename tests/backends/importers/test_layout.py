"""Rows, separators, colours and labels. tests/e2e/ccstatusline compares them with the real tool."""

import json
import time

import pytest

from tests.backends.importers.support import (
    DEFAULT,
    POWERLINE,
    SAMPLES,
    config,
    drawn,
    imported,
    settings,
    uses,
)
from tests.drawing import preview
from tests.support import config_file, eventually, git, payload, plain, write
from tests.vcs.repositories import wait_for_git

ON = {"enabled": True}


def coloured(session=None):
    return preview(config_file().read_text("utf-8"), session, 164).draw().text


def text(words, **fields):
    return {"type": "custom-text", "customText": words, **fields}


def test_the_default_sample_draws_what_it_drew_before(monkeypatch):
    wait_for_git(monkeypatch)
    git("init", "--initial-branch=feature/login")
    git("commit", "--allow-empty", "-m", "first")
    imported(DEFAULT)
    assert drawn() == ["Model: Opus 4.5 | Ctx: 84.0k | ⎇ feature/login | (+0,-0)"]
    assert coloured().startswith("\x1b[38;5;30mModel: Opus 5.6\x1b[39m | \x1b[38;5;59mCtx:")


@pytest.mark.posix
def test_the_powerline_sample_keeps_its_rows_its_stretch_and_its_hues():
    imported(POWERLINE)
    quota = {"five_hour": {"used_percentage": 23.5, "resets_at": time.time() + 3600}}
    first, second = drawn(rate_limits=quota, cwd="/work/app", workspace={})
    assert first == " Model: Opus 4.5 \ue0b0 Ctx: 84.0k "
    assert second.startswith(" $1.23 \ue0b0 cwd: /work/app ")
    assert second.endswith(" Context: [███████░░░░░░░░░] 84k/200k (42%) \ue0b0 Session: 23.5% ")
    assert coloured().startswith("\x1b[48;5;131m\x1b[38;5;231m Model:")


def test_a_config_that_the_first_importer_made_draws_as_it_did():
    made, session, bar = (
        (SAMPLES / f"first-importer{end}").read_text("utf-8")
        for end in (".toml", "-session.json", ".ansi")
    )
    assert preview(made, json.loads(session), 124).draw().text + "\n" == bar


@pytest.mark.parametrize(
    ("row", "sides"),
    [
        ("model flex-separator version", [[["model"]], [], [["version"]]]),
        ("flex-separator version", [[], [], [["version"]]]),
        ("flex-separator model flex-separator", [[], [["model"]], []]),
        (
            "model flex-separator version flex-separator vim-mode flex-separator git-sha",
            [[["model"]], [["version"], ["vim"]], [["git/commit"]]],
        ),
        ("model version", [[["model", "version"]], [], []]),
    ],
)
def test_flex_separators_part_the_sides(row, sides):
    imported(settings(row.split()))
    assert uses() == sides


@pytest.mark.parametrize(
    ("top", "merge", "row"),
    [
        ({}, False, "[Opus 4.5]$1.23"),
        ({"defaultSeparator": "|"}, True, "[Opus 4.5] | $1.23"),
        ({"defaultPadding": " "}, True, "[  Opus 4.5  ]  $1.23"),
        ({"defaultPadding": " ", "powerline": ON}, "no-padding", "[Opus 4.5] \ue0b0 $1.23"),
    ],
)
def test_items_that_were_joined_stay_joined(top, merge, row):
    items = [text("[", merge=merge), {"type": "model", "merge": merge}, text("]"), "session-cost"]
    imported(settings(items, minimalistMode=True, **top))
    assert [one.strip() for one in drawn()] == [row]


def test_separators_keep_their_text_and_never_dangle():
    comma, space = ({"type": "separator", "character": one} for one in ", ")
    row = ["separator", "model", space, "git-sha", comma, "session-cost", "separator", "git-sha"]
    imported(settings(row))
    assert drawn() == ["Model: Opus 4.5, Cost: $1.23"]


@pytest.mark.parametrize("kind", ["git-sha", "free-memory"])
def test_a_label_goes_with_an_item_that_is_empty_or_not_carried(kind):
    imported(settings(["model", text(" ("), kind, text(")"), "separator", text("mine")]))
    assert drawn() == ["Model: Opus 4.5 | mine"]


MERGED = {"type": "model", "merge": True}


@pytest.mark.parametrize(
    ("row", "top", "named"),
    [
        ([MERGED, "git-status", "version"], {"powerline": ON}, True),
        ([MERGED, "git-status", "version"], {"defaultSeparator": "|"}, True),
        ([MERGED, "git-status", "separator", "version"], {}, True),
        (
            [MERGED, {"type": "git-sha", "metadata": {"hideNoGit": "true"}}, "version"],
            {"powerline": ON},
            True,
        ),
        ([MERGED, "git-sha", "version"], {"powerline": ON}, False),
        ([MERGED, "git-status", "version"], {}, False),
        ([MERGED, "git-status"], {"powerline": ON}, False),
        (["model", "git-status", "version"], {"powerline": ON}, False),
        ([text("on ", merge=True), "git-status", "version"], {"powerline": ON}, False),
    ],
)
def test_a_merge_over_an_empty_item_is_named_where_it_can_happen(row, top, named):
    assert (
        "where model merged with what follows" in (report := imported(settings(row, **top)))
    ) == named
    assert ("Changed" in report) == named


@pytest.mark.parametrize("label", [[], [text("RAM", merge=True)]])
def test_a_merge_ends_at_an_item_that_is_not_carried(label):
    imported(settings([MERGED, *label, "free-memory", "session-cost"], defaultSeparator="|"))
    assert drawn() == ["Model: Opus 4.5 | Cost: $1.23"]


def test_a_stretch_is_named_whatever_its_mode():
    row = ["model", "flex-separator", "version"]
    assert "flexMode" not in imported(settings(["model"], flexMode="full-minus-40"))
    report = imported(settings(row))
    assert "flexMode left 6 of" in report and "centred" not in report
    assert "centred" in imported(settings([*row, "flex-separator", "model"]))


@pytest.mark.parametrize(
    ("metadata", "shown"),
    [
        ({}, "PR !482 approved"),
        ({"hide": "status"}, "PR !482"),
        ({"hideStatus": "true"}, "PR !482"),
    ],
)
def test_a_review_that_was_hidden_stays_hidden(metadata, shown):
    assert "has no title" in imported(settings([{"type": "git-review", "metadata": metadata}]))
    assert plain(coloured(payload("claude-built-full"))) == [shown]


def test_a_quota_that_a_text_names_is_not_named_twice_in_a_narrow_pane():
    quota = {"type": "session-usage", "rawValue": True, "metadata": {"display": "progress"}}
    imported(settings([text("5h "), quota]))
    bar = preview(config_file().read_text("utf-8"), payload("claude-built-full"), 30).draw()
    assert plain(bar.text) == ["5h 71.4%"]


def test_a_full_context_keeps_the_items_colour():
    imported(settings([{"type": "context-percentage", "color": "hex:102030"}]))
    assert coloured({"context_window": {"used_percentage": 99}}).startswith("\x1b[38;2;16;32;48m")


def test_hues_go_on_from_row_to_row_past_an_empty_item():
    powerline = ON | {"theme": "nord", "continueThemeAcrossLines": True}
    imported(settings(["model", "git-sha"], ["version"], powerline=powerline))
    assert [row.partition("m")[0] for row in coloured().splitlines()] == [
        "\x1b[48;5;73",
        "\x1b[48;5;239",
    ]


def test_a_theme_counts_only_while_powerline_is_on():
    imported(settings(["model"], powerline={"enabled": False, "theme": "nord"}))
    assert config().arrangement().theme == "default"


@pytest.mark.parametrize(
    ("kind", "metadata", "shown"),
    [
        ("context-bar", {"display": "slider"}, "Context: ▓▓░░░░░░░░ 248k/1M (25%)"),
        ("context-percentage", {"inverse": "true"}, "Ctx Left: 38.0%"),
        ("session-usage", {"invert": "true", "display": "time"}, "Session: 28.6%"),
        ("block-timer", {"display": "progress-short"}, "Block [█████████░░░░░░░] 55.0%"),
        ("cache-write", {}, "Cache Write: 6.6k (2.7%)"),
        ("current-working-dir", {"segments": 2}, "cwd: .../worktrees/fix-login"),
        ("current-working-dir", {"fishStyle": "true"}, "cwd: ~/p/.c/w/fix-login"),
    ],
)
def test_a_figure_keeps_its_meaning_and_needs_no_word(kind, metadata, shown):
    report = imported(settings([{"type": kind, "metadata": metadata}]))
    assert plain(coloured(payload("claude-built-full"))) == [shown]
    assert "Changed" not in report and "Not carried" not in report


@pytest.mark.posix
def test_text_links_and_commands_are_carried():
    write("note", "from a command\n")
    row = [
        {"type": "custom-text", "customText": 'say "hi" \\ [x]'},
        {"type": "custom-text", "customText": "twice"},
        {"type": "custom-symbol", "customSymbol": "★"},
        {"type": "link", "metadata": {"url": "https://example.com/ci", "text": "CI"}},
        {"type": "custom-command", "commandPath": "cat note"},
    ]
    assert "The bar will run: cat note" in imported(
        settings(row, customCommandCacheTtlSeconds=30, defaultSeparator="  ")
    )
    eventually(lambda: drawn() == ['say "hi" \\ [x]  twice  ★  🔗 CI  from a command'])
    held = {
        one.use: one.options for one in config().components_of(config().line("ccstatusline:row-1"))
    }
    assert (held["command"]["every"], held["link"]["url"]) == (30, "https://example.com/ci")


@pytest.mark.parametrize(
    ("version", "metadata"), [(3, {"hideNoGit": "true"}), (4, {"hide": "no-git,zero"})]
)
def test_both_versions_of_hiding_need_no_word(version, metadata):
    row = ["model", {"type": "git-branch", "metadata": metadata}]
    assert "Not carried" not in imported(settings(row, version=version))
    assert drawn() == ["Model: Opus 4.5"]


def test_every_setting_that_is_lost_is_named():
    row = [{"type": "git-branch", "maxWidth": 9, "dim": "parens"}, "input-speed", "from-the-future"]
    report = imported(settings(row, powerline=ON | {"autoAlign": True, "endCaps": ["a", "b"]}))
    for words in ("is cut with", "brackets", "input-speed is", "the-future", "Align", "endCaps"):
        assert words in report
