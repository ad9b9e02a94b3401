"""Slots that are a plugin file: whose the file is, and our entry in a list of plugins."""

import json
import shutil

import pytest

from slotline import harnesses
from slotline.backends.changes.undo import UndoStack
from slotline.backends.slots import actions
from slotline.backends.slots.files import plugin_slot
from slotline.formats.settings import read_settings
from slotline.sdk import Host, StatusLineDecl
from slotline.system.errors import SlotlineError
from tests.bridges.support import persons_files, value_of
from tests.support import LAUNCHER, ok, our_folder, settings_file, slotline, status_of, write

ENTRY = "./plugins/slotline/tui.tsx"
both = pytest.mark.parametrize("harness", ["pi", "opencode"])


@pytest.fixture
def folder(home):
    return home / ".config/opencode"


def codes():
    reports = json.loads(slotline("doctor", "--json").out)
    return [finding["code"] for report in reports[1:] for finding in report["findings"]]


@both
def test_the_diff_shows_the_file_and_nothing_is_written(harness):
    before = persons_files()
    said = ok("on", harness, "--dry-run")
    assert "+const SLOT = " in said and f'"render", "{harness}"]' in said
    assert persons_files() == before


@both
@pytest.mark.parametrize(
    "text", ["export default () => {}\n", "", "const SLOT = {nonsense};", b"\xff\xfe"]
)
def test_a_file_of_that_name_that_is_not_ours_is_left_alone(harness, text):
    write(settings_file(harness), text)
    before = persons_files()
    run = slotline("on", harness)
    assert run.status == 1 and "is not slotline's" in run.err
    ok("heal")
    ok("off", "--all")
    ok("off", harness)
    assert persons_files() == before
    assert (status_of(harness)["on"], status_of(harness)["owner"]) == (False, "other")


@both
@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("SETTLE_MS = 100", "SETTLE_MS = 5"),
        lambda text: text + "console.log('mine')\n",
        lambda text: text.rpartition("// slotline's checksum")[0],
        lambda text: text.replace('const SLOT = {"command"', "const SLOT = {command"),
    ],
)
def test_a_file_that_the_person_has_edited_is_neither_overwritten_nor_deleted(harness, edit):
    untouched, path = persons_files(), settings_file(harness)
    ok("on", harness)
    write(path, edit(path.read_text()))
    before = persons_files()
    for command in (["on", harness], ["heal"]):
        slotline(*command)
    run = slotline("off", "--all")
    assert run.status == 1 and "has been edited" in run.err
    assert persons_files() == before
    assert "edited" in codes()

    path.unlink()
    ok("off", harness)
    assert persons_files() == untouched


@both
def test_other_line_ends_and_a_bom_are_no_edit(harness):
    ok("on", harness)
    path = settings_file(harness)
    write(path, b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert codes() == []
    assert "nothing to heal" in ok("heal")
    ok("off", harness)
    assert not path.exists()


@both
def test_heal_updates_the_file_of_an_earlier_release(harness, tmp_path, monkeypatch):
    earlier = shutil.copytree(plugin_slot.PLUGINS, tmp_path / "earlier")
    for source in earlier.iterdir():
        source.write_text(source.read_text() + "// An earlier release.\n")
    with monkeypatch.context() as patch:
        patch.setattr(plugin_slot, "PLUGINS", str(earlier))
        ok("on", harness)
    assert codes() == ["drift"]
    assert "healed plugin file" in ok("heal")
    assert "An earlier release" not in settings_file(harness).read_text()
    assert codes() == []


def test_an_install_that_lacks_the_plugin_writes_no_empty_one_and_can_turn_off(
    tmp_path, monkeypatch
):
    before = persons_files()
    ok("on", "pi")
    monkeypatch.setattr(plugin_slot, "PLUGINS", str(tmp_path))
    assert "pi.js is missing" in slotline("heal").err
    assert codes() == ["drift"]
    ok("off", "--all")
    assert "pi.js is missing" in slotline("on", "pi").err
    assert persons_files() == before


@both
def test_an_install_that_lacks_a_shared_part_writes_no_broken_plugin(
    harness, tmp_path, monkeypatch
):
    partial = shutil.copytree(plugin_slot.PLUGINS, tmp_path / "partial")
    (partial / "renderer.js").unlink()
    monkeypatch.setattr(plugin_slot, "PLUGINS", str(partial))
    assert "renderer.js is missing" in slotline("on", harness).err
    assert not settings_file(harness).exists()


@both
def test_a_file_that_came_without_its_record_is_ours_all_the_same(harness):
    ok("on", harness)
    shutil.rmtree(our_folder("state"))
    assert status_of(harness)["on"] and codes() == []
    ok("off", "--all")
    left = persons_files()
    assert not any("slotline" in path.name or b"slotline" in (left[path] or b"") for path in left)


@both
def test_on_again_after_the_file_was_deleted_still_knows_what_we_made(harness):
    before = persons_files()
    ok("on", harness)
    settings_file(harness).unlink()
    ok("on", harness)
    ok("off", harness)
    assert persons_files() == before


def test_a_launcher_whose_path_needs_quoting_is_one_word(home, monkeypatch):
    launcher = home / 'my "$tools" é\'s' / "slotline"
    launcher.parent.mkdir()
    shutil.copy(LAUNCHER, launcher)
    monkeypatch.setattr("sys.argv", [str(launcher)])
    ok("on", "pi")
    assert json.dumps('~/my "$tools" é\'s/slotline') in settings_file("pi").read_text()
    assert "nothing to heal" in ok("heal")
    launcher.unlink()
    assert codes() in (["dead_launcher"], ["fails"])
    assert "healed command" in ok("heal")
    assert value_of("pi")["command"] == f"{LAUNCHER} render pi"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tui.json", ""),
        ("tui.json", "{}"),
        ("tui.json", '{"plugin":[]}'),
        ("tui.json", '{"theme": "nord", "plugin": [ ]}\n'),
        ("tui.json", '{"plugin": ["a", ["b", {"c": "]"}]]}'),
        ("tui.json", '\ufeff{\r\n\t"plugin": [\r\n\t\t"a"\r\n\t]\r\n}\r\n'),
        ("tui.jsonc", '// Mine.\n{\n  "plugin": [\n    "a", // Why.\n  ],\n}\n'),
        ("tui.jsonc", '{\n  "plugin": [\n    // "off for now"\n  ]\n}\n'),
        ("tui.jsonc", '{"plugin": ["a" /* last */]}'),
    ],
)
def test_our_entry_joins_the_list_and_every_byte_comes_back(name, text, folder):
    path = write(folder / name, text)
    before, listed = persons_files(), read_settings(str(path)).value.get("plugin", [])
    said = f"Changed ~/.config/opencode/{name} too."
    assert said in ok("on", "opencode")
    assert read_settings(str(path)).value["plugin"] == [*listed, ENTRY]
    assert "already on" in ok("on", "opencode")
    assert said in ok("off", "opencode")
    assert persons_files() == before


def test_off_keeps_later_plugins_and_removes_the_copy_that_version_2_makes(folder):
    ok("on", "opencode")
    write(folder / "tui.json", {"plugin": [ENTRY, "later"]})
    write(folder / "cli.json", {"$schema": "s", "plugins": [ENTRY]})
    ok("off", "opencode")
    assert (folder / "tui.json").read_text() == '{\n  "plugin": [\n    "later"\n  ]\n}\n'
    assert (folder / "cli.json").read_text() == '{\n  "$schema": "s"\n}\n'
    assert not (folder / "plugins").exists()


@pytest.mark.parametrize("name", ["tui.json", "cli.json"])
@pytest.mark.parametrize("form", ["pair", "URL"])
def test_an_entry_that_opencode_has_rewritten_is_still_ours(form, name, folder):
    ok("on", "opencode")
    entry = [ENTRY, {}] if form == "pair" else settings_file("opencode").as_uri()
    key = {"tui.json": "plugin", "cli.json": "plugins"}[name]
    write(folder / name, {key: ["theirs", entry]})
    assert "nothing to heal" in ok("heal")
    assert "went with" not in ok("off", "--all")
    assert json.loads((folder / name).read_text()) == {key: ["theirs"]}


@pytest.mark.posix
@pytest.mark.parametrize(
    ("harness", "adopted", "has_stash"),
    [
        ("pi", ".pi/agent/extensions/slotline.js", True),
        ("pi", ".pi/agent/extensions/slotline.js", False),
        ("opencode", ".config/opencode/plugins/slotline/tui.tsx", True),
        ("opencode", ".config/opencode/plugins/slotline", True),
        ("opencode", ".config/opencode/plugins/slotline", False),
        ("opencode", ".config/opencode/tui.json", True),
        ("claude", ".claude/settings.json", True),
        ("codex", ".codex/config.toml", True),
    ],
)
def test_what_we_made_goes_with_its_link_once_it_is_moved_away_and_linked_back(
    harness, adopted, has_stash, home
):
    (home / "dotfiles").mkdir()
    (home / ".pi/agent/extensions").mkdir(parents=True)
    before = persons_files()
    ok("on", harness)
    (home / adopted).symlink_to((home / adopted).rename(home / "dotfiles/adopted"))
    if not has_stash:
        shutil.rmtree(our_folder("state"))
    ok("off", "--all")
    assert not (home / adopted).is_symlink() and not any((home / "dotfiles").iterdir())
    assert persons_files() == before or not has_stash


@pytest.mark.posix
def test_a_list_that_was_a_dangling_link_dangles_again(folder, home):
    folder.mkdir(parents=True)
    (folder / "tui.json").symlink_to(home / "tui.json")
    ok("on", "opencode")
    ok("off", "opencode")
    assert (folder / "tui.json").is_symlink() and not (home / "tui.json").exists()


def test_an_entry_that_has_gone_is_drift(folder):
    ok("on", "opencode")
    before = write(folder / "tui.json", {"theme": "nord"}).read_bytes()
    assert codes() == ["drift"]
    ok("heal")
    assert ENTRY in (folder / "tui.json").read_text()
    ok("off", "opencode")
    assert (folder / "tui.json").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"), [('{"plugin": ', "line 1"), ('{"plugin": "a"}', "is not a list")]
)
def test_a_list_that_cannot_be_edited_is_refused_with_its_cause(text, cause, folder):
    write(folder / "tui.json", text)
    before = persons_files()
    run = slotline("on", "opencode")
    assert run.status == 1 and "tui.json" in run.err and cause in run.err
    assert persons_files() == before


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("tui.jsonc", {"plugin_enabled": {"slotline": False}}),
        ("cli.json", {"plugins": ["-slotline"]}),
    ],
)
def test_opencodes_own_switch_is_named_and_kept(name, settings, folder):
    write(folder / name, settings)
    before = persons_files()
    assert "hides the bar" in slotline("on", "opencode").err
    assert codes() == ["switched_off"]
    ok("off", "opencode")
    assert persons_files() == before


def test_another_tools_command_is_never_put_in_a_bridge(home):
    (home / ".pi/agent").mkdir(parents=True)
    before = persons_files()
    assert Host("tool", StatusLineDecl("tool")).install() == []
    assert Host("tool", StatusLineDecl("tool"), ["pi", "opencode", "codex"]).install() == []
    assert persons_files() == before


def test_a_file_that_has_taken_the_checkout_of_ours_gets_no_advice_that_would_be_refused():
    ok("on", "pi")
    write(settings_file("pi"), "export default () => {}\n")
    assert "taken by another plugin. `slotline off pi` forgets it." in ok("status")


def test_a_file_that_a_formatter_has_been_over_is_not_said_to_have_lost_its_program():
    ok("on", "pi")
    path = settings_file("pi")
    write(path, path.read_text().replace('{"command": [', "{\n  command: ["))
    assert codes() == ["edited"]


def test_undoing_off_minds_only_the_lists_that_it_changed(folder):
    write(folder / "tui.json", {"theme": "nord"})
    ok("on", "opencode")
    stack, off = UndoStack(), actions.select("off", [harnesses.get("opencode")], "user")
    stack.record("off", actions.perform(off))
    write(folder / "cli.json", {"saved": "by opencode 2"})
    stack.undo()
    assert status_of("opencode")["on"]
    stack.undo(redo=True)
    write(folder / "tui.json", {"theme": "dark"})
    with pytest.raises(SlotlineError, match=r"tui\.json has been edited"):
        stack.undo()


@pytest.mark.parametrize(
    ("entries", "named"),
    [
        (["-extensions/slotline.js"], "-extensions/slotline.js"),
        (["+extensions/slotline.js", "-./extensions/slotline.js"], "-./extensions/slotline.js"),
        (["!*.js"], "!*.js"),
        (["!*.js", "+extensions/slotline.js"], None),
        (["-extensions/other.js", "extensions/slotline.js", "", 7], None),
    ],
)
def test_doctor_names_the_entry_by_which_pi_leaves_the_plugin_out(home, entries, named):
    settings = write(home / ".pi/agent/settings.json", {"extensions": entries})
    before = settings.read_bytes()
    ok("on", "pi")
    assert ("switched_off" in codes()) == bool(named)
    assert not named or f'"{named}" in' in slotline("doctor").out
    ok("off", "pi")
    assert settings.read_bytes() == before


def test_opencodes_own_variable_moves_its_folder_before_xdgs_does(home, monkeypatch):
    for variable, name in (("XDG_CONFIG_HOME", "xdg/opencode"), ("OPENCODE_CONFIG_DIR", "own")):
        monkeypatch.setenv(variable, str(home / name.partition("/")[0]))
        ok("on", "opencode")
        assert (home / name / ENTRY).is_file() and ENTRY in (home / name / "tui.json").read_text()


def test_kilos_list_is_given_back_and_its_switch_is_named(home):
    text = '{\n  // Mine\n  "plugin": ["theirs"], "plugin_enabled": {"slotline": false}\n}'
    listing = write(home / ".config/kilo/tui.jsonc", text)
    assert status_of("kilo")["detected"]
    before = persons_files()
    ok("on", "kilo")
    assert ENTRY in listing.read_text() and "switched_off" in codes()
    ok("off", "kilo")
    assert persons_files() == before
