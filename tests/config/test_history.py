"""Whatever slotline takes out of the config can be had back."""

import json
import shutil
from pathlib import Path

import pytest

from slotline.backends.changes.undo import UndoStack
from slotline.config.builtin import STARTER
from slotline.config.file import ConfigFile
from slotline.config.history import MOST_TEXTS
from slotline.sdk import lines
from tests.support import config_file, configure, give_line, ok, script, slot_value, slotline, write

BY_HAND = b'\xef\xbb\xbf# mine\r\nstack = ["git"]\r\n'


def history():
    return json.loads(ok("config", "history", "--json"))


def folder():
    return Path(ConfigFile().history.folder)


def test_the_texts_are_listed_newest_first_with_what_replaced_each():
    assert history() == [] and "no earlier text" in ok("config", "history")
    configure(BY_HAND)
    ok("preset", "hud")
    lines.show("usage")
    assert [one["replaced_by"] for one in history()] == ["a script", "slotline preset hud"]
    assert history()[1]["text"].encode() == BY_HAND
    assert f"{history()[1]['id']}  " in ok("config", "history").splitlines()[2]


def test_a_restore_gives_back_every_byte_and_is_undone_by_another():
    configure(BY_HAND)
    ok("preset", "hud")
    after = config_file().read_bytes()
    ok("config", "restore")
    assert config_file().read_bytes() == BY_HAND
    ok("config", "restore")
    assert config_file().read_bytes() == after


def test_any_text_is_restored_by_its_id_which_later_changes_leave_alone():
    configure(BY_HAND)
    ok("theme", "nord")
    wanted = history()[0]["id"]
    ok("icons", "nerd")
    before = config_file().read_bytes()
    assert '-icons = "nerd"' in ok("config", "restore", wanted, "--dry-run")
    assert config_file().read_bytes() == before
    ok("config", "restore", wanted.upper())
    assert config_file().read_bytes() == BY_HAND
    assert "already" in ok("config", "restore", wanted)


def test_the_first_change_is_undone_to_the_starter():
    ok("preset", "hud")
    ok("config", "restore")
    assert config_file().read_text() == STARTER


@pytest.mark.parametrize("broken", [b"stack = [", b"# caf\xe9\n", "a = 1".encode("utf-16")])
def test_a_config_that_cannot_be_read_is_restored_over_and_kept(broken):
    configure(BY_HAND)
    ok("theme", "nord")
    configure(broken)
    ok("config", "restore", "--dry-run")
    ok("config", "restore")
    assert config_file().read_bytes() == BY_HAND
    assert "warning: ~/" in slotline("config", "restore").err
    assert config_file().read_bytes() == broken


@pytest.mark.parametrize(("arguments", "said"), [([], "no earlier text"), (["zz"], '"zz"')])
def test_a_text_that_is_not_there_is_refused(arguments, said):
    if arguments:
        ok("theme", "nord")
    run = slotline("config", "restore", *arguments)
    assert run.status == 1 and said in run.err


def test_a_restore_reaches_the_slots():
    give_line("echo mine")
    ok("on", "claude")
    ok("preset", "hud")
    assert "refreshInterval" in slot_value()
    ok("config", "restore")
    assert "refreshInterval" not in slot_value()


def test_the_oldest_text_goes_past_the_limit_and_a_repeated_one_is_kept_once():
    kept = ConfigFile().history
    for number in (*range(MOST_TEXTS + 2), 5, 5):
        kept.keep(f"width = {number}".encode(), "a test")
    numbers = [int(one.data.split()[-1]) for one in kept.texts()]
    assert numbers == [5, *(one for one in range(MOST_TEXTS + 1, 1, -1) if one != 5)]


def test_a_run_of_edits_in_the_app_counts_as_one_until_someone_else_writes():
    configure(BY_HAND)
    app = UndoStack()
    for padding in range(4):
        app.change("Padded", None, lambda lines, to=padding: lines.set_option("padding", to))
    app.undo()
    assert [one["text"].encode() for one in history()] == [BY_HAND]
    configure("# again by hand\n")
    app.change("Themed", None, lambda lines: lines.theme("nord"))
    assert [one["text"].encode() for one in history()] == [b"# again by hand\n", BY_HAND]


@pytest.mark.posix
def test_only_their_owner_can_read_the_texts():
    configure(BY_HAND).chmod(0o644)
    ok("theme", "nord")
    assert [path.stat().st_mode & 0o077 for path in (folder(), *folder().iterdir())] == [0, 0]


def test_the_text_from_before_the_editor_is_kept(home, monkeypatch):
    configure(BY_HAND)
    monkeypatch.setenv("EDITOR", str(script(home / "bin/ed", 'echo "stack = []" > "$1"')))
    ok("config", "edit")
    ok("config", "restore")
    assert config_file().read_bytes() == BY_HAND


def test_a_change_is_refused_if_the_earlier_text_cannot_be_kept():
    configure(BY_HAND)
    write(folder().parent, "a file in the folder's place")
    assert slotline("theme", "nord").status == 1
    assert config_file().read_bytes() == BY_HAND


def test_format_1_is_read_and_a_damaged_file_is_passed_over():
    shutil.copytree(Path(__file__).parent / "history-format-1", folder())
    write(folder() / "8-00000000.json", '{"version": 1, "te')
    ok("config", "restore")
    assert config_file().read_bytes() == '\ufeff# café\r\nstack = ["git"]\r\n'.encode()
