"""`slotline print`, and rows as tmux takes them."""

import os
import re
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline.render.output import tmux
from tests.session.running import TMUX, Claude
from tests.support import LAUNCHER, configure, give_line, ok, run_line, slotline


@pytest.fixture
def pair(process):
    configure('style = "plain"\nstack = ["session", "others"]')
    os.environ["TMUX"] = TMUX.replace(",0", ",-1")  # As in the status line's commands.
    Claude(process(), "billing", "waiting", time.time() - 125, TMUX=TMUX, TMUX_PANE="%1")
    Claude(process(), "docs", "busy", TMUX=TMUX, TMUX_PANE="%2")


def rows(*arguments):
    return [row.strip() for row in ok("print", "--format", "plain", *arguments).splitlines()]


def test_it_draws_the_newest_session_or_that_of_a_pane_and_leaves_none_out(pair):
    session, others = rows()
    assert "docs" in session and "billing waits 2m" in others and "1 working, 1 waiting" in others
    assert "billing" in rows("session", "--pane", "%1")[0]
    assert rows("others", "--pane", "%1") == [others]


@pytest.mark.parametrize(
    ("server", "pane"), [(TMUX, "%9"), (TMUX.replace("42,", "43,"), "%1"), ("", "%1")]
)
def test_a_pane_with_no_session_has_only_the_others(pair, server, pane):
    os.environ["TMUX"] = server
    configure(
        'style = "plain"\nstack = ["session", "me:x"]\n'
        'lines."me:x" = ["dir", "clock", { command = "touch ran" }, "others/waiting"]'
    )
    assert rows("--pane", pane) == ["billing waits 2m"] and not os.path.exists("ran")


def test_with_no_session_it_prints_nothing():
    assert ok("print") == ok("print", "others", "--format", "tmux") == ""


def test_it_fits_the_width(pair):
    assert [len(row) <= 20 for row in rows("--width", "20")] == [True, True]


@pytest.mark.posix
def test_commands_get_the_sessions_payload_and_the_old_line_runs_only_by_name(pair):
    give_line("echo old")
    ok("on", "claude")
    configure('stack = ["me:x"]\nlines."me:x" = [{ command = "head -c 40" }]')
    assert ["id of docs" in row for row in rows()] == [True]
    assert rows("original") == ["old"]


@pytest.mark.parametrize("words", [["--format", "tmux"], ["--format=TMUX"], ["--form", "tmux"]])
def test_the_program_prints_the_same_however_it_is_asked(pair, words):
    printed = run_line([LAUNCHER, "print", "others", *words])
    assert printed == ok("print", "others", "--format", "tmux") and "\x1b" not in printed
    assert re.match(r"#\[default,fg=#[0-9a-f]{6}[],].*billing waits 2m.*#\[default]\n", printed)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["other"], 1, "others"),
        (["--pane", "5"], 2, "such as %5"),
        (["--pane"], 2, "expected one argument"),
        (["--width", "0"], 2, "whole number"),
        (["--format", "html"], 2, "invalid choice"),
    ],
)
def test_the_program_says_what_is_wrong(words, status, said):
    run_line([LAUNCHER, "print"])
    done = subprocess.run([LAUNCHER, "print", *words], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "") and said in done.stderr


def test_a_broken_config_is_marked(pair):
    configure("stack = [")
    assert "! slotline doctor" in slotline("print", "--format", "plain").out


def test_a_style_is_given_whole_for_each_span():
    style = (("ground", 33), ("colour", (255, 128, 0)), ("bold", True), ("italic", True))
    spans = [
        ("50%", 3, style, "https://example.com", None),
        ("b", 1, (("ground", None),), None, None),
    ]
    assert (
        tmux.encode(spans)
        == "#[default,bg=colour33,fg=#ff8000,bold,italics]50%#[default]b#[default]"
    )


@given(st.lists(st.text("#[]{}(,HS%a", min_size=1), min_size=1, max_size=3))
def test_text_comes_through_both_of_tmuxs_passes_as_it_was(texts):
    def expand(match):
        """Its formats: `##` is `#`, a run before `[` is left for the styles, and all else acts."""
        assert match[2] or len(match[1]) % 2 == 0, "tmux would act on it"
        return match[0] if match[2] else match[1][::2]

    def draw(match):
        hashes, style = match[1], match[2] or ""
        is_style = len(hashes) % 2 and style == "[default]"
        assert is_style or len(hashes) % 2 == 0, "tmux would act on it"
        return "#" * (len(hashes) // 2) + ("" if is_style else style)

    encoded = tmux.encode([(text, len(text), (), None, None) for text in texts])
    assert re.sub(r"(#+)(\[default])?", draw, re.sub(r"(#+)(\[)?", expand, encoded)) == "".join(
        texts
    )
