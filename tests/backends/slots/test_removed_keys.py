"""What the person adds to a table or entry of ours goes to the history, and is never printed."""

import json
import shutil

import pytest

from slotline import harnesses
from slotline.backends.changes.undo import UndoStack
from slotline.backends.slots import actions
from tests.support import ok, our_folder, settings_file, slot_value, slotline, write

SECRET = "s3cret"
ADDED = f'approval_policy = "{SECRET}"\n\n[mcp_servers.slotline.env]\nTOKEN = "{SECRET}"\n'


def append_to_codex(text=ADDED):
    ok("on", "codex")
    path = settings_file("codex")
    return write(path, path.read_text() + text)


def kept(*command):
    """The texts that a command has put in the history, by key. No value may be printed."""
    assert SECRET not in ok(*command, "--dry-run")
    said = ok(*command)
    assert SECRET not in said + ok("stash", "list") + ok("status")
    (entry,) = [one for one in json.loads(ok("stash", "list", "--json")) if one["id"] in said]
    assert all(name in said for name in entry["value"])
    return entry["value"]


@pytest.mark.parametrize("provider", ["slotline", "acme"])
def test_keys_that_landed_in_our_server_are_kept(provider):
    path = append_to_codex()
    write(path, path.read_text().replace('server = "slotline"', f'server = "{provider}"'))
    assert kept("off", "codex") == {
        "mcp_servers.slotline.approval_policy": f'"{SECRET}"',
        "mcp_servers.slotline.env": f'[mcp_servers.slotline.env]\nTOKEN = "{SECRET}"',
    }


def test_they_are_kept_when_a_stashed_provider_is_restored():
    write(settings_file("codex"), '[tui]\nstatus_line_provider = { server = "acme" }\n')
    path = append_to_codex()
    write(path, path.read_text().replace('server = "slotline"', 'server = "newcomer"'))
    assert SECRET in kept("stash", "restore", "codex")["mcp_servers.slotline.env"]


def test_they_are_kept_from_a_file_that_the_config_used_to_link_to(home):
    settings_file("codex").parent.mkdir()
    settings_file("codex").symlink_to(target := write(home / "dotfiles/codex.toml", ""))
    append_to_codex().unlink()
    assert SECRET in kept("off", "codex")["mcp_servers.slotline.env"]
    assert target.read_text() == ""


def test_a_key_in_our_provider_is_kept():
    path = append_to_codex("")
    write(path, path.read_text().replace('tool = "bar"', f'tool = "bar"\nmine = "{SECRET}"'))
    assert kept("off", "codex") == {"tui.status_line_provider.mine": f'"{SECRET}"'}


def test_a_key_in_a_slot_that_cannot_stay_without_a_command_is_kept():
    ok("on", "claude")
    write(settings_file(), {"statusLine": slot_value() | {"mine": SECRET}})
    assert kept("off", "claude") == {"statusLine.mine": f'"{SECRET}"'}


def test_the_options_of_our_entry_in_a_plugin_list_are_kept(home):
    ok("on", "opencode")
    entry = ["./plugins/slotline/tui.tsx", {"token": SECRET}]
    write(home / ".config/opencode/tui.json", {"plugin": [entry]})
    assert json.loads(kept("off", "--all")["plugin"]) == [entry]


def test_a_later_value_of_the_same_key_does_not_push_out_the_earlier():
    for value in ("first", "second"):
        append_to_codex(f'mine = "{value}"\n')
        ok("off", "codex")
    listed = ok("stash", "list", "--json")
    assert "first" in listed and "second" in listed


def test_the_change_to_make_in_a_read_only_file_does_not_show_them():
    append_to_codex().chmod(0o444)
    said = slotline("off", "codex").err
    assert "-approval_policy = …" in said and SECRET not in said


def test_nothing_is_removed_while_the_history_cannot_keep_it():
    before = append_to_codex().read_bytes()
    (blocked := our_folder("state") / ".history.jsonl.slotline-tmp").mkdir()
    assert "history.jsonl cannot be written" in slotline("off", "codex").err
    assert settings_file("codex").read_bytes() == before
    shutil.rmtree(blocked)
    assert kept("off", "codex")


def test_they_are_never_put_in_a_slot_and_are_forgotten_unprinted():
    append_to_codex()
    ok("off", "codex")
    (entry,) = json.loads(ok("stash", "list", "--json"))
    assert "no status line" in slotline("stash", "restore", "--id", entry["id"]).err
    assert SECRET not in ok("stash", "discard", "--id", entry["id"])
    assert SECRET not in (our_folder("state") / "history.jsonl").read_text()


def test_undoing_off_brings_them_back_though_another_slot_was_given_back_too():
    before = append_to_codex().read_bytes()
    ok("on", "claude")
    stack, both = UndoStack(), map(harnesses.get, ("codex", "claude"))
    stack.record("off", actions.perform(actions.select("off", both, "user")))
    stack.undo()
    assert settings_file("codex").read_bytes() == before
