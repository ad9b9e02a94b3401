"""Every widget type of ccstatusline 2.2.30, and the components that exist for their sake."""

import re
import time

import pytest

from slotline.backends.importers.ccstatusline.settings import read_settings
from slotline.backends.importers.ccstatusline.widgets import CARRIED, NOT_CARRIED
from tests.backends.importers.support import SAMPLES, drawn, imported, settings, uses
from tests.support import ROOT, config_file, git, ok, payload, plain, write
from tests.vcs.repositories import wait_for_git

TYPES = (SAMPLES / "ccstatusline-widgets.txt").read_text().split()
CONTENT = {"customText": "t", "customSymbol": "s", "commandPath": "echo c"}


def test_each_of_the_88_is_either_carried_or_has_a_reason():
    assert len(TYPES) == 88
    assert sorted([*CARRIED, *NOT_CARRIED]) == sorted(TYPES)


def test_a_file_with_all_of_them_imports_and_draws():
    link = {"metadata": {"url": "https://example.com"}}
    row = [{"type": kind, **CONTENT, **(link if kind == "link" else {})} for kind in TYPES]
    report = imported(settings(row))

    assert uses()[0] == [[CARRIED[kind].component for kind in TYPES if kind in CARRIED]]
    named = dict(re.findall(r"Not carried: (\S+), because (.+)\.", report))
    assert named == NOT_CARRIED
    assert "Opus 4.5" in drawn()[0]


def test_the_old_name_of_the_review_widget_is_known():
    imported(settings(["git-pr"]))
    assert uses()[0] == [["git/pr"]]


def test_the_docs_list_exactly_what_is_not_carried():
    section = (ROOT / "docs/import.md").read_text().partition("# Widgets")[2].split("\n#")[0]
    rows = re.findall(r"^\| (`.+`) \| (.+) \|$", section, re.MULTILINE)
    listed = {kind: why for kinds, why in rows for kind in re.findall("`(.+?)`", kinds)}
    assert listed == NOT_CARRIED
    assert f"{len(CARRIED)} of" in section


def test_usable_context_is_a_share_of_four_fifths():
    imported(settings(["context-percentage-usable"]))
    assert drawn() == ["Ctx(u) Used: 52.5%"]


def test_usable_context_is_of_the_harness_s_limit_where_it_has_one():
    assert "the harness's own limit" in imported(settings(["context-percentage-usable"]))
    window = {
        "context_window_size": 1_000_000,
        "used_percentage": 95,
        "current_usage": {"input_tokens": 380_000},
    }
    session = write("limited.json", payload(context_window=window))
    assert plain(ok("preview", "claude", "--payload", session)) == ["Ctx(u) Used: 95.0%"]


def test_the_block_timer_counts_from_the_start_of_the_window():
    imported(settings(["block-timer", "separator", "model"]))
    quota = {"five_hour": {"used_percentage": 5, "resets_at": time.time() + 2 * 3600 - 1}}
    assert drawn(rate_limits=quota) == ["Block: 3h | Model: Opus 4.5"]
    assert drawn(rate_limits={}) == ["Model: Opus 4.5"]


@pytest.mark.parametrize(
    ("upstream", "row"), [("them/app", "true | them"), ("me/app", "false | me"), (None, "false")]
)
def test_a_fork_is_a_repository_whose_upstream_is_another(upstream, row, monkeypatch):
    wait_for_git(monkeypatch)
    git("init")
    git("remote", "add", "origin", "git@example.com:me/app.git")
    if upstream:
        git("remote", "add", "upstream", f"https://example.com/{upstream}")
    imported(settings(["git-is-fork", "separator", "git-upstream-owner"], minimalistMode=True))
    assert drawn() == [row]


def test_every_text_is_imported_without_its_escapes_and_a_command_as_it_is():
    def green(text):
        return f"\x1b[32m{text}\x1b[0m"

    row = [
        {"type": "custom-text", "customText": green(" hello ")},
        {"type": "separator", "character": green("/")},
        {"type": "custom-symbol", "customSymbol": green("*")},
        {"type": "link", "metadata": {"url": "https://example.com", "text": green("docs")}},
    ]
    imported(settings(row, defaultPadding=green("")))
    assert drawn() == [" hello /*🔗 docs"]
    assert "32m" not in config_file().read_text()
    command = {"type": "custom-command", "commandPath": f"echo '{green('c')}'"}
    assert read_settings(str(settings([command])))["lines"][0][0].items() >= command.items()
