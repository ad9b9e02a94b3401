"""`slotline config`."""

import os

import pytest

from slotline.config.builtin import STARTER
from tests.support import config_file, configure, ok, our_folder, script, slot_value, slotline


@pytest.fixture
def editor(home):
    """Makes the person's editor one that saves the given text."""

    def saving(text):
        script(home / "bin/my editor", f"[ $1 = --wait ] && printf '{text}' > \"$2\"")
        os.environ["EDITOR"] = "'my editor' --wait"

    return saving


def test_path_is_printed_whole_and_nothing_is_made():
    assert ok("config", "path") == f"{our_folder('config') / 'config.toml'}\n"
    assert not our_folder("config").parent.exists()


def test_a_first_edit_starts_from_the_starter(home):
    os.environ["VISUAL"] = str(script(home / "my apps/edit", 'cat "$1" > ~/seen'))
    os.environ["EDITOR"] = "never-run"
    ok("config", "edit")
    assert (home / "seen").read_text() == STARTER


def test_an_edit_reaches_the_slots_that_we_hold(editor):
    ok("on", "claude")
    editor("[options]\\npadding = 3\\n")
    ok("config", "edit")
    assert slot_value()["padding"] == 3


@pytest.mark.parametrize(("text", "said"), [("theme = ", "line 1"), ('theme = "nrod"', '"nord"')])
def test_a_mistake_is_named_when_the_editor_ends_and_the_text_is_kept(editor, text, said):
    editor(text)
    run = slotline("config", "edit")
    assert run.status == 1 and said in run.err and config_file().read_text() == text


def test_a_broken_config_can_be_opened_to_mend_it(editor):
    configure("theme = ")
    editor('theme = "nord"')
    ok("config", "edit")


@pytest.mark.parametrize(
    ("value", "said"),
    [("", "No editor was found"), ("gone -w", "EDITOR is `gone -w`"), ("'", "EDITOR is")],
)
def test_without_an_editor_nothing_is_written(value, said):
    os.environ["EDITOR"] = value
    run = slotline("config", "edit")
    assert run.status == 1 and said in run.err and not config_file().exists()


@pytest.mark.skipif(os.name == "nt", reason="Notepad needs no terminal")
@pytest.mark.parametrize("has_terminal", [True, False])
def test_an_editor_that_nobody_named_is_started_only_in_a_terminal(home, monkeypatch, has_terminal):
    script(home / "bin/editor", f"touch {home}/started")
    monkeypatch.setattr(os, "isatty", lambda descriptor: has_terminal)
    run = slotline("config", "edit")
    assert (home / "started").exists() == has_terminal == (run.status == 0)
    assert has_terminal or "no terminal" in run.err
