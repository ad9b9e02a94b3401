"""The terminal's background colour: asking for it, and what follows from the answer."""

import os
import select
import subprocess

import pytest
from textual._xterm_parser import XTermParser

from slotline.app import background
from tests.screens.driver import opened, saved
from tests.support import LAUNCHER, config_file, configure, ok

pytestmark = pytest.mark.usefixtures("three")

CREAM = "\x1b]11;rgb:fdfd/f6f6/e3e3"


def parsed(*reads):
    colours, parser = [], XTermParser()
    background.listen(colours.append)
    return colours, [event.key for data in reads for event in parser.feed(data)]


@pytest.mark.parametrize("end", ["\x07", "\x1b\\"])
def test_the_answer_is_never_taken_for_keys_wherever_a_read_ends(end, monkeypatch):
    monkeypatch.setattr(background, "ESCAPE_DELAY", 3600)
    monkeypatch.setattr("textual.constants.ESCAPE_DELAY", 3600)
    answer = CREAM + end
    for at in range(2, len(answer)):
        assert parsed("x" + answer[:at], answer[at:] + "]") == (
            ["#fdf6e3"],
            ["x", "right_square_bracket"],
        )
    assert parsed(*answer) == (["#fdf6e3"], [])
    assert parsed("\x1b]11;rgba:f/80/000/ffff" + end) == (["#ff8000"], [])
    assert parsed("\x1b]11;unknown" + end, "\x1b[A") == ([], ["up"])


async def in_terminal(app, colour):
    app.app.tell_background(colour)
    await app.settle()
    return app.app.store.view


async def test_in_a_light_terminal_one_key_gives_the_light_bar_that_was_previewed():
    async with opened() as app:
        before = await in_terminal(app, "#fdf6e3")
        assert not app.app.current_theme.dark and not config_file().exists()
        await app.press("a")
        assert saved()["theme"] == "light"
        assert app.app.store.view.bar.rows[0].text == before.bar.rows[0].text
        await app.press("u")
        assert "0 of 3 on" in app.text


@pytest.mark.parametrize(("typed", "theme"), [("lines on git", "light"), ("theme nord", "nord")])
async def test_so_does_any_other_first_change_unless_it_is_to_the_theme(typed, theme):
    async with opened() as app:
        await in_terminal(app, "#ffffff")
        await app.press(":", *typed)
        tried = app.app.store.view.bar_theme
        await app.press("enter")
        assert (saved()["theme"], app.app.store.view.bar_theme) == (theme, tried)


async def test_a_bar_that_is_on_is_shown_on_the_real_ground_and_not_restyled():
    ok("on", "claude")
    async with opened() as app:
        view = await in_terminal(app, "#fdf6e3")
        assert (view.theme.background, view.theme.foreground) == ("#fdf6e3", "#24292f")
        assert "This theme is for a dark terminal" in app.notice
        await app.press("a")
        assert not config_file().exists()
        await app.press("P", "m", "enter")
        assert saved()["theme"] == "light"


async def test_the_answer_counts_for_more_than_the_bar_s_theme():
    configure('theme = "light"\n')
    async with opened() as app:
        await in_terminal(app, "#000000")
        assert app.app.current_theme.dark


def test_in_a_real_terminal_nothing_waits_for_the_answer_and_a_late_one_is_used():
    ours, theirs = os.openpty()
    size = {"COLUMNS": "80", "LINES": "24", "COLORTERM": "truecolor", "TERM": "xterm"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    app = subprocess.Popen([LAUNCHER], env=os.environ | size, start_new_session=True, **streams)
    printed = b""

    def read_until(text):
        nonlocal printed
        while text.encode() not in printed:
            assert select.select([ours], [], [], 120)[0], f"it never printed {text!r}"
            printed += os.read(ours, 1 << 16)

    try:
        read_until("rainbow")
        assert printed.count(background.QUESTION.encode()) == 1
        os.write(ours, f"{CREAM}\x1b\\".encode())
        read_until("48;2;253;246;227")
        os.write(ours, b"q")
        read_until("\x1b[?1049l")
        # As keys, the answer would have opened the palette, and `q` would have been typed there.
        assert app.wait(120) == 0 and b"rgb:" not in printed
    finally:
        app.kill()
        app.wait()
        os.close(ours)
        os.close(theirs)
