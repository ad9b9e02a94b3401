"""`slotline render`, as a harness runs it."""

import json
import os
import subprocess
import sys
import time

import pytest

from slotline.session.memory import latest_facts
from slotline.system import cache
from slotline.text import cells
from tests.support import (
    LAUNCHER,
    bar,
    configure,
    eventually,
    give_line,
    lend_compiled_code,
    ok,
    our_folder,
    payload,
    plain,
    render,
    run_line,
    slot_value,
    slotline,
    write,
)

pytestmark = pytest.mark.posix

STRETCHED = 'style = "plain"\nstack = ["me:x"]\n[lines."me:x"]\nleft = ["dir"]\nright = ["dir"]\n'


def test_the_session_line():
    assert plain(render()) == [" Opus 5.6 \ue0b0 project \ue0b0 ctx 13% \ue0b1 $0.10"]


@pytest.mark.parametrize(
    "data",
    [b"", b'{"model": {"display', b"[1]", b"null", b"\xff\xfe", b'{"model": 7}', b"[" * 100_000],
    ids=lambda data: str(data[:12]),
)
def test_a_bad_payload_still_shows_what_it_can(data):
    assert plain(render(data)) == [" project \ue0b0"]


def test_a_payload_past_the_limit_is_refused_and_doctor_says_so():
    ok("on", "claude")
    write("big.json", b'{"a": "' + b"x" * (9 << 20) + b'"}')
    assert "! slotline doctor" in run_line(f"{LAUNCHER} render claude < big.json")
    assert "over 8 MiB" in slotline("doctor").out
    assert "Opus 5.6" in render(payload(padding=[{"x": "y" * 100}] * 20_000))


def test_unknown_arguments_are_ignored():
    assert run_line([LAUNCHER, "render", "claude", "--later", "x", "--scope"]) == render()
    assert "unknown harness" in run_line([LAUNCHER, "render", "../x"])


@pytest.mark.parametrize("sent", [b'{"model": {"display_name": "Opus"}}', b""])
def test_an_open_stdin_holds_up_neither_us_nor_the_original(sent):
    give_line("cat; echo .")
    ok("on", "claude")
    with subprocess.Popen(
        [LAUNCHER, "render", "claude"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(sent)
        process.stdin.flush()
        assert process.wait(20) == 0
        rows = plain(process.stdout.read().decode())
    assert ("Opus" in rows[0]) == bool(sent) and rows[1] == f"{sent.decode()}."


def test_the_output_is_utf8_whatever_the_locale():
    configure('stack = ["me:x"]\n[lines]\n"me:x" = ["model", "context/bar"]')
    session = json.dumps(payload(model={"display_name": "通义"}), ensure_ascii=False).encode()
    text = render(
        session, LC_ALL="C", PYTHONIOENCODING="cp1252", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0
    )
    assert "通义" in text and "█" in text


@pytest.mark.parametrize(
    ("harness", "sample", "width"),
    [
        ("claude", "claude-captured-start", 96),
        ("qwen-code", "qwen-code-captured-start", 95),
        ("qwen-code", "qwen-code-captured-after-turn", 76),
        ("antigravity-cli", "antigravity-cli-built", 118),
        ("grok", "grok-captured-start", 100),
        ("cursor", "cursor-built", 116),
    ],
)
def test_each_harnesss_usable_width(harness, sample, width):
    configure(STRETCHED)
    assert cells.width(plain(render(payload(sample), harness, COLUMNS=100))[0]) == width


def test_padding_takes_from_the_width():
    configure(STRETCHED + "[options]\npadding = 3")
    ok("on", "claude")
    assert len(bar(COLUMNS=60)[0]) == 50


@pytest.mark.skipif(sys.platform != "linux", reason="the harness's stdout is found through /proc")
@pytest.mark.parametrize("columns", ["0", "", "wide"])
@pytest.mark.parametrize("terminal", [70, None])
def test_without_columns_the_harnesss_terminal_is_asked(columns, terminal):
    import termios

    def drawn():
        ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, terminal or 0))
        # A harness on that terminal, and the shell that it runs the command with.
        argv = ["sh", "-c", f"(sh -c '{LAUNCHER} render claude; :' > out); :"]
        environment = os.environ | {"COLUMNS": columns}
        lend_compiled_code()
        subprocess.run(argv, input=b"{}", stdout=theirs, env=environment, start_new_session=True)
        os.close(ours)
        os.close(theirs)
        with open("out") as out:
            return len(plain(out.read())[0])

    configure(STRETCHED)
    assert drawn() == (66 if terminal else len("project   project"))
    configure(f"width = 50\n{STRETCHED}")
    assert drawn() == (66 if terminal else 46)


@pytest.mark.parametrize(
    ("environment", "first"),
    [
        ({}, "\x1b[48;2;"),
        ({"COLORTERM": ""}, "\x1b[48;5;"),
        ({"COLORTERM": "", "TERM": "linux"}, "\x1b[44m"),
        ({"NO_COLOR": "1"}, "Opus"),
        ({"TMUX": "socket,1,0"}, "\x1b[48;5;"),
        ({"TMUX": "socket,1,0", "CLAUDE_CODE_TMUX_TRUECOLOR": "1"}, "\x1b[48;2;"),
    ],
)
def test_colour_depth(environment, first):
    assert render(**environment).startswith(first)


def test_a_harness_that_rounds_no_colours_keeps_them_true_in_tmux():
    assert render({}, "grok", TMUX="socket,1,0").startswith("\x1b[48;2;")


def test_a_config_edit_shows_at_the_next_render_and_a_broken_one_keeps_the_last_good_bar():
    for text in ("one", "two"):
        configure(
            f'style="plain"\nstack=["me:x"]\nlines."me:x"=["text"]\ncomponents.text.text="{text}"'
        )
        assert plain(render()) == [text]
    configure("stack = [")
    assert plain(render()) == plain(render()) == ["two · ! slotline doctor"]


def texts(*names, top=""):
    definitions = "".join(
        f'lines."me:{n}" = ["me:{n}"]\ncomponents."me:{n}".text = "{n}"\n' for n in "tabc"
    )
    stack = json.dumps([name if name == "original" else f"me:{name}" for name in names])
    configure(f'style = "plain"\ntop = "{top}"\nstack = {stack}\n{definitions}')


@pytest.mark.parametrize(
    ("harness", "stack", "expected"),
    [
        ("claude", "a b c", "t|a|b|c|old1|old2"),
        ("claude", "a original b", "t|a|old1|old2|b"),
        ("grok", "a b c", "a|b|c|old1|old2"),
        ("droid", "a b c", "a|b|old1"),
        ("qwen-code", "a b c", "a|old1"),
        ("qwen-code", "original a b", "old1|a"),
        ("codebuddy", "a b c", "a|b|old1"),
    ],
)
def test_under_a_row_cap_the_original_keeps_a_row(harness, stack, expected):
    give_line("echo old1; echo old2", harness)
    ok("on", harness)
    texts(*stack.split(), top="me:t")
    assert bar({}, harness) == expected.split("|")


def test_a_short_terminal_caps_claudes_rows():
    texts("a", "b", "c")
    assert plain(render(LINES=14)) == ["a", "b"]


def test_a_shared_row_fits():
    configure('stack = ["session"]\noptions.max_lines = 1')
    give_line("printf %0200d 0", "codebuddy")
    ok("on", "codebuddy")
    (row,) = bar(payload("codebuddy-built"), "codebuddy", COLUMNS=60)
    assert "Example Model" in row and row.endswith("000…") and len(row) == 56


@pytest.mark.parametrize(
    ("harness", "most"), [("qwen-code", 10240), ("droid", 8192), ("grok", 1024)]
)
def test_caps_on_bytes(harness, most):
    give_line(
        "yes \"$(printf '\\033[38;2;1;2;3m\\033[48;2;1;2;3m%.0s' 1 2 3 4 5 6 7 8)x\" | head -99 | tr -d '\\n'",
        harness,
    )
    ok("on", harness)
    text = run_line(slot_value(harness)["command"], {})
    assert (
        len(plain(text)) == 2
        and len(text.splitlines()[1] if harness == "grok" else text.encode()) <= most
    )


@pytest.mark.parametrize("letter", ["x", "é", "🎉"])
@pytest.mark.parametrize("original", [False, True])
@pytest.mark.parametrize(
    ("harness", "max_lines", "most_bytes", "most_characters"),
    [("droid", 3, 8192, 8192), ("droid", 1, 8192, 8192), ("grok", 1, 65536, 1024)],
)
def test_caps_hold_for_a_single_long_row(
    harness, max_lines, most_bytes, most_characters, original, letter
):
    configure(
        f'stack = ["me:x"]\nlines."me:x" = ["me:x"]\noptions.max_lines = {max_lines}\n'
        f'components."me:x".text = "{letter * 9000}"'
    )
    give_line(f"printf '{letter}%.0s' {'1 ' * 3000}" if original else "", harness)
    ok("on", harness)
    text = run_line(slot_value(harness)["command"], {}, COLUMNS="")
    assert letter in text and len(text.encode()) <= most_bytes
    assert max(map(len, text.splitlines())) <= most_characters


@pytest.mark.parametrize(
    ("harness", "blank"), [("claude", ""), ("droid", "\u2800\n"), ("kimi-code", "\u2800\n")]
)
def test_the_bar_is_never_empty_where_that_shows_an_error(harness, blank):
    configure("stack = []")
    assert render({}, harness) == blank


def test_only_known_harmless_fields_are_kept_and_privately():
    give_line("echo old", "antigravity-cli")
    ok("on", "antigravity-cli")
    session = payload("antigravity-cli-built", prompt="SECRET", model={"id": "m", "key": "SECRET"})
    assert "SECRET" not in "".join(bar(session, "antigravity-cli", API_KEY="SECRET"))
    assert latest_facts("antigravity-cli")[1]["model_id"] == "m"
    for file in filter(
        os.path.isfile, [*our_folder("cache").rglob("*"), *our_folder("state").rglob("*")]
    ):
        assert b"SECRET" not in file.read_bytes() and b"user@example.com" not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0


def test_it_draws_with_a_cache_that_is_damaged_or_cannot_be_written(home):
    give_line("echo old")
    ok("on", "claude")
    expected = bar()
    for file in filter(os.path.isfile, our_folder("cache").rglob("*")):
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert bar() == expected
    os.rename(our_folder("cache").parent, home / "moved")
    write(our_folder("cache").parent, "not a folder")
    assert bar() == expected


def test_caches_are_bounded_and_pruned(home):
    for number in range(cache.MOST_FILES + 50):
        cache.store(f"sessions/claude-{number}", {})
    cache.store("jobs/old", {})
    os.utime(cache.path("jobs/old"), (0, time.time() - cache.MOST_AGE_S - 1))
    render()
    assert (
        len(cache.newest_first("sessions")) == cache.MOST_FILES and cache.load("jobs/old") is None
    )


def test_a_cache_within_its_bounds_is_pruned_once_a_day():
    render()
    cache.store("jobs/old", {})
    os.utime(cache.path("jobs/old"), (0, 0))
    render(payload(session_id="second"))
    assert cache.load("jobs/old") == {}
    os.utime(cache.path("pruned"), (0, time.time() - 86400))
    render(payload(session_id="third"))
    assert cache.load("jobs/old") is None


def test_another_releases_cache_is_not_read(monkeypatch):
    cache.store("x", 1)
    assert cache.load("x") == 1
    monkeypatch.setattr(cache, "KEY", b"another")
    assert cache.load("x") is None


def test_the_preview_command_prints_what_render_does():
    give_line("echo old")
    ok("on", "claude")
    ok("lines", "on", "context")
    write("session.json", payload())
    assert ok("preview", "claude", "--width", 70, "--payload", "session.json") == render(COLUMNS=70)
    assert "Opus 5.6" in ok("preview")


def test_the_preview_command_runs_no_original_while_off(project):
    give_line("touch ran")
    run = slotline("preview")
    assert "Sample Model" in run.out and "a sample session" in run.err
    assert not (project / "ran").exists()


def test_the_preview_command_says_why_it_shows_nothing():
    configure('stack = ["me:x"]\nlines."me:x" = ["me:k"]\ncomponents."me:k".command = "kubctl"')
    said = eventually(lambda: "`kubctl` failed" in (err := slotline("preview").err) and err)
    assert "not found" in said and "slotline lines list" in said


@pytest.mark.parametrize("folder", ["a\0b", "\ud800"], ids=ascii)
def test_an_impossible_project_folder_costs_nothing(folder):
    session = payload(workspace={"project_dir": folder})
    assert run_line([LAUNCHER, "render", "claude", "--scope", "local"], session) == render()


def test_a_slot_with_no_stash_still_fits_its_padding():
    configure(STRETCHED)
    give_line(f"{LAUNCHER} render claude", padding=3)
    assert len(bar(COLUMNS=60)[0]) == 50


def test_what_commands_say_on_stderr_is_not_kept():
    configure(
        'stack = ["me:x"]\nlines."me:x" = ["me:k"]\n'
        'components."me:k".command = "echo $API_KEY >&2; echo mine"'
    )
    give_line("set -x; : $API_KEY; echo old")
    ok("on", "claude")
    eventually(lambda: "mine" in (rows := bar(API_KEY="SECRET"))[0] and rows[1:] == ["old"])
    kept = [file.read_bytes() for file in our_folder("cache").glob("jobs/*")]
    assert b"old" in b"".join(kept) and b"SECRET" not in b"".join(kept)
