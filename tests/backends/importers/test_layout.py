"""Rows, separators, styles, themes and labels."""

import time

import pytest

from tests.backends.importers.support import (
    DEFAULT,
    POWERLINE,
    config,
    drawn,
    imported,
    settings,
    uses,
)
from tests.support import eventually, git, write

ON = {"enabled": True}


def test_the_default_sample_draws_what_it_drew_before():
    git("init", "--initial-branch=feature/login")
    imported(DEFAULT)
    assert drawn() == ["Model: Opus 4.5 | Ctx: 84k | ⎇ feature/login"]
    assert uses()[0] == [["model"], ["context/tokens"], ["git/branch"], ["git/lines"]]


def test_the_powerline_sample_keeps_its_rows_its_stretch_and_its_theme():
    imported(POWERLINE)
    quota = {"five_hour": {"used_percentage": 23.5, "resets_at": time.time() + 3600}}
    first, second = drawn(rate_limits=quota)
    assert first.split() == ["Model:", "Opus", "4.5", "\ue0b0", "Ctx:", "84k"]
    assert second.startswith(" $1.23 \ue0b0 cwd: ~/project ")
    assert second.endswith(" Context: ███████░░░░░░░░░ 42% \ue0b2 Session: 24% ")
    assert len(second) == 156
    assert config().arrangement().theme == "nord"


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
        ("separator model separator skills separator version", [[["model"], ["version"]], [], []]),
        ("model version", [[["model", "version"]], [], []]),
    ],
)
def test_separators_become_sections_and_flex_separators_sides(row, sides):
    imported(settings(row.split()))
    assert uses() == sides


@pytest.mark.parametrize("top", [{"powerline": ON}, {"defaultSeparator": "|"}])
@pytest.mark.parametrize("merge", [True, "no-padding"])
def test_a_merged_item_shares_the_section_of_the_next(top, merge):
    imported(settings([{"type": "model", "merge": merge}, "version", "vim-mode"], **top))
    assert uses()[0] == [["model", "version"], ["vim"]]


@pytest.mark.parametrize(
    ("row", "top", "style"),
    [
        (["model", "separator", "version"], {}, "plain"),
        (["model", {"type": "separator", "character": " "}, "version"], {}, "minimal"),
        ([{"type": "model", "backgroundColor": "bgRed"}], {}, "block"),
        (["model"], {"powerline": ON}, "powerline"),
        (["model"], {"powerline": ON | {"separators": ["\ue0b4"]}}, "rounded"),
    ],
)
def test_the_style_is_the_nearest_look(row, top, style):
    imported(settings(row, **top))
    assert config().line("ccstatusline:row-1").style == style


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        *((name, name) for name in ("nord", "monokai", "solarized", "dracula", "catppuccin")),
        ("gruvbox", "gruvbox"),
        ("nord-aurora", "nord"),
        ("minimal", "mono"),
        ("onedark", "one-dark"),
        ("tokyonight", "tokyo-night"),
        ("custom", "default"),
    ],
)
def test_each_theme_has_its_counterpart(theirs, ours):
    imported(settings(["model"], powerline=ON | {"theme": theirs}))
    assert config().arrangement().theme == ours


def test_a_theme_counts_only_while_powerline_is_on():
    imported(settings(["model"], powerline={"enabled": False, "theme": "nord"}))
    assert config().arrangement().theme == "default"


def test_labels_follow_each_item():
    cost, raw = "session-cost", {"type": "session-cost", "rawValue": True}
    imported(settings([cost, raw, {"type": "context-length", "rawValue": True}]))
    assert drawn() == ["Cost: $1.23  $1.23  84k"]
    imported(settings([cost, "model"], minimalistMode=True))
    assert drawn() == ["$1.23  Opus 4.5"]


def test_metadata_becomes_options():
    git("init", "--initial-branch=main")
    row = [
        {"type": "context-percentage", "metadata": {"inverse": "true"}},
        {"type": "context-percentage", "metadata": {"display": "slider", "inverse": "false"}},
        {"type": "current-working-dir", "metadata": {"segments": 1}},
        {"type": "git-branch", "character": "on"},
    ]
    imported(settings(row))
    assert drawn() == ["Ctx: 58% left  Ctx: ████░░░░░░ 42%  cwd: project  on main"]


def test_text_links_and_commands_are_carried():
    write("note", "from a command\n")
    row = [
        {"type": "custom-text", "customText": 'say "hi" \\ [x]'},
        {"type": "custom-text", "customText": "twice"},
        {"type": "custom-symbol", "customSymbol": "★"},
        {"type": "link", "metadata": {"url": "https://example.com/ci", "text": "CI"}},
        {"type": "custom-command", "commandPath": "cat note"},
    ]
    assert "The bar will run: cat note" in imported(settings(row, customCommandCacheTtlSeconds=30))
    eventually(lambda: drawn() == ['say "hi" \\ [x]  twice  ★  CI  from a command'])
    assert config().component("ccstatusline:custom-command").options["every"] == 30
    assert config().component("ccstatusline:link").options["url"] == "https://example.com/ci"


@pytest.mark.parametrize(
    ("version", "metadata"), [(3, {"hideNoGit": "true"}), (4, {"hide": "no-git,zero"})]
)
def test_both_versions_of_hiding_need_no_word(version, metadata):
    row = ["model", {"type": "git-branch", "metadata": metadata}]
    assert "Not carried" not in imported(settings(row, version=version))
    assert drawn() == ["Model: Opus 4.5"]


def test_every_setting_that_is_lost_is_named():
    row = [
        {"type": "session-usage", "color": "red", "maxWidth": 9, "metadata": {"invert": "true"}},
        {"type": "custom-text"},
        "from-the-future",
    ]
    powerline = ON | {"autoAlign": True, "theme": "neon"}
    report = imported(settings(row, globalBold=True, powerline=powerline))
    lost = "\n".join(line for line in report.splitlines() if line.startswith("Not carried"))
    for name in ("maxWidth", "invert", "custom-text", "the-future", "colours", "Bold", "neon"):
        assert name in lost
    assert "powerline.autoAlign" in lost
