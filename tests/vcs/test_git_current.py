"""The last render of a turn stays on the screen, so what it says of git is current or marked."""

import shutil

import pytest

from slotline.session import sources
from tests.drawing import remembered, value
from tests.support import eventually, git, payload, script, write
from tests.vcs.repositories import commit

pytestmark = [pytest.mark.posix, pytest.mark.usefixtures("patient", "repo")]


@pytest.fixture
def wrap_git(home):
    """Puts a shell script in front of every `git status`."""
    real = shutil.which("git")
    return lambda body: script(
        home / "bin/git", f'case "$*" in *" status "*) {body};; esac; exec {real} "$@"'
    )


def shown(session=None):
    return [value("git/dirty", session), value("git/commit", session)]


def head():
    return git("rev-parse", "--short=7", "HEAD")


def test_a_slow_git_is_waited_for_at_the_first_render_and_after_a_commit(wrap_git):
    wrap_git("sleep 0.15")
    write("a", "2\n")
    assert shown() == ["*", head()]
    git("commit", "-am", "two")
    assert shown() == [None, head()]


def test_a_git_that_was_quick_and_is_now_slow_is_waited_for(wrap_git, monkeypatch):
    assert shown() == [None, head()]
    monkeypatch.setattr("slotline.jobs.query_run._IN_PLACE_S", 0)
    wrap_git("sleep 0.15")
    commit(text="2\n")
    assert shown() == [None, head()]


def test_an_edit_shows_with_the_next_reply_however_new_gits_last_answer_is(monkeypatch):
    monkeypatch.setattr("slotline.jobs.FRESH_S", 600)
    remembered(payload())
    assert value("git/dirty") is None
    write("a", "2\n")
    assert value("git/dirty", payload(cost={"total_cost_usd": 9})) == "*"


def test_while_git_hangs_the_old_values_are_marked(wrap_git, home, monkeypatch):
    write("a", "2\n")
    before = head()
    assert shown() == ["*", before]
    hold = write(home / "hold", "")
    wrap_git(f"while [ -e {hold} ]; do sleep 0.05; done")
    git("commit", "-am", "two")
    with monkeypatch.context() as patch:
        patch.setattr(sources, "WAIT_S", 0.1)
        found = shown()
    hold.unlink()
    assert found == ["*(?)", f"{before}(?)"]
    eventually(lambda: shown() == [None, head()])


def test_a_git_that_gives_no_answer_does_not_pass_for_a_clean_tree(wrap_git):
    wrap_git("exit 128")
    assert value("git/dirty", options='clean = "clean"') == value("git/marks") == "(?)"


def test_stashes_are_counted_for_a_git_that_leaves_them_out(wrap_git):
    wrap_git('for one; do shift; [ "$one" = --show-stash ] || set -- "$@" "$one"; done')
    assert value("git/stashes") is None
    write("a", "2\n")
    git("stash")
    assert value("git/stashes") == "1 stashed"
