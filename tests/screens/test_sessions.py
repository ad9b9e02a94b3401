"""The Sessions screen."""

import os
import shutil
from unittest.mock import Mock

import pytest

from slotline.screens.sessions import page
from tests.screens.driver import NOW, opened
from tests.session.running import TMUX, Claude, end
from tests.support import ok, our_folder, script


@pytest.fixture
def pair(three, process, monkeypatch):
    monkeypatch.setattr(page, "POLL_S", 3600)  # The tests have it read.
    docs = Claude(process(), "docs", "busy", NOW - 30, TMUX=TMUX, TMUX_PANE="%1")
    return docs, Claude(process(), "[b]billing", "waiting", NOW - 130, TMUX=TMUX, TMUX_PANE="%2")


async def read_again(app):
    app.app.store.spawn(app.page.read)
    await app.settle()


def tmux_has(home, panes):
    listing = f"[ $4 = list-panes ] && printf '{panes}' || echo \"$@\" >> {home}/asked"
    script(home / "bin/tmux", listing)


async def test_it_says_when_there_is_none(three):
    async with opened() as app:
        await app.press("4", "enter")
        assert "No session is live" in app.text and app.notice == ""


async def test_who_waits_is_first_and_the_preview_is_of_the_selected_session(pair):
    docs, billing = pair
    async with opened() as app:
        await app.press("4")
        assert app.row_with("▌").split()[1:7] == [
            "[b]billing",
            "Claude",
            "Code",
            "waiting",
            "2m",
            "13%",
        ]
        assert "1 waiting · 1 working" in app.text and "[b]billing" in app.bar[0]
        await app.press("down")
        assert "docs" in app.bar[0]
        end(billing.process)
        docs.says("idle", NOW - 5)
        await read_again(app)
        assert "billing" not in app.text and "idle" in app.row_with("▌")
        await app.press("1")
        assert app.app.store.request.session is None


async def test_it_reads_again_by_itself(pair, monkeypatch):
    monkeypatch.setattr(page, "POLL_S", 0.2)
    async with opened() as app:
        app.send("4")
        await app.sees("1 waiting")
        pair[0].says("waiting")
        await app.sees("2 waiting")


async def test_the_bell_rings_once_for_each_new_wait_if_it_is_asked_for(pair):
    docs, _ = pair
    async with opened() as app:
        app.app.bell = bell = Mock()
        await app.press("4")
        docs.says("waiting", NOW - 9)
        await read_again(app)
        await app.press("b", "1", "4")  # Those that wait already are old news.
        await read_again(app)
        assert bell.call_count == 0 and "Bell is on" in app.text
        docs.says("waiting", NOW - 1)
        await read_again(app)
        await read_again(app)
        assert bell.call_count == 1


async def test_the_bell_is_remembered_longer_than_the_cache(three):
    async with opened() as app:
        await app.press("4", "b")
    shutil.rmtree(our_folder("cache"), ignore_errors=True)
    async with opened() as app:
        await app.press("4")
        assert "Bell is on" in app.text


async def test_enter_goes_to_the_pane_but_never_to_one_of_a_later_server(pair, home):
    os.environ["TMUX"] = TMUX
    async with opened() as app:
        tmux_has(home, r"4243\t%%2\n")
        await app.press("4", "enter")
        assert "no longer has the pane" in app.notice and not (home / "asked").exists()
        tmux_has(home, r"4242\t%%2\n")
        await app.press("enter")
        assert (home / "asked").read_text() == "-u -S /nowhere/socket switch-client -t %2\n"


async def test_a_session_outside_tmux_has_no_pane_to_go_to(three, process):
    Claude(process(), "docs")
    ok("on", "claude")
    async with opened() as app:
        await app.press("4", "enter")
        assert "No tmux pane is known for docs" in app.notice
