"""Presets: each draws well, and applying one costs the person nothing of their own."""

import os
import re
import time
import tomllib
from itertools import pairwise

import pytest

from slotline import harnesses
from slotline.backends.preview.bar import SlotPreview, session_to_draw
from slotline.backends.slots.slot import locate
from slotline.config.edits import generated, presets
from slotline.config.edits.presets.applying import CHECKSUMS_FILE, checksums
from slotline.config.file import ConfigFile
from slotline.looks.colours import is_light
from slotline.looks.styles import needs_font
from slotline.text import cells
from tests.support import bar, config_file, configure, give_line, ok, plain, slotline

NAMES = [*presets.every()]
MINE = """# my bar
top = "me:top"
stack = ["me:first", "session", "git", { line = "me:last", hidden = true }, "original"]

[lines]
"me:top" = ["clock"]
"me:first" = ["model"]  # keep
"me:last" = ["dir"]

[components.model]
label = "mine"
"""


def saved():
    return tomllib.loads(config_file().read_text(encoding="utf-8"))


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
@pytest.mark.parametrize("name", NAMES)
def test_a_preset_is_a_valid_bar_that_keeps_its_essentials_in_a_narrow_pane(name, light):
    preset, claude = presets.get(name), harnesses.get("claude")
    config = preset.config("config.toml", light)
    assert config.causes == []
    assert is_light(config.themes[config.arrangement().theme]) is light
    session = session_to_draw(claude, os.getcwd(), time.time(), "busy")
    for columns in (60, 140):
        drawn = SlotPreview(locate(claude), None, config, session, columns).draw()
        rows = plain(drawn.text)
        assert drawn.errors == {}
        assert len(rows) == len(preset.table["stack"])
        assert max(map(cells.width, rows)) <= columns - claude.margin
        assert all(word in "".join(rows) for word in ("Sample Model", "project", "42%"))
    assert needs_font(drawn.text) is ("Nerd" in preset.font)


@pytest.mark.parametrize(("first", "second"), [*pairwise([*NAMES, NAMES[0]])])
def test_a_preset_leaves_nothing_of_the_one_before(first, second):
    configure(MINE)
    ok("preset", second)
    alone = saved()
    configure(MINE)
    ok("preset", first, "--light")
    assert "kept" not in ok("preset", second, "--dark")
    assert saved() == alone
    assert f"preset:{first}" not in config_file().read_text(encoding="utf-8")


def test_switching_again_and_again_does_not_grow_the_file():
    ok("preset", "hud")
    ok("preset", "pills")
    once = config_file().read_bytes()
    for name in ("hud", "pills", "pills"):
        ok("preset", name)
    assert config_file().read_bytes() == once


def test_a_preset_takes_the_checkout_of_the_built_in_lines_and_keeps_the_person_s():
    configure(MINE)
    before = saved()
    ok("preset", "Quota")
    after = saved()
    assert after["stack"] == [
        "me:first",
        "preset:quota",
        "preset:quota-limits",
        *before["stack"][3:],
    ]
    assert after["top"] == "me:top"
    assert after["lines"].items() > before["lines"].items()
    assert after["components"] == before["components"]
    assert all(comment in config_file().read_text() for comment in ("# my bar", "# keep"))


def test_the_old_line_is_drawn_under_a_preset():
    give_line("echo my old line")
    ok("on", "claude")
    ok("preset", "classic")
    first, second = bar()
    assert first.startswith("[Opus 5.6] │ project")
    assert second == "my old line"


@pytest.mark.parametrize("then", ["rainbow", "minimal"])
def test_a_preset_that_was_edited_is_kept_as_a_line_of_one_s_own(then):
    ok("preset", "rainbow")
    text = config_file().read_text(encoding="utf-8")
    configure(text.replace("bold = true", 'color = "red"'))
    assert "kept, as me:rainbow" in ok("preset", then)
    config = ConfigFile().load()
    assert saved()["stack"] == [f"preset:{then}"]
    assert config.components_of(config.line("me:rainbow"))[0].chosen == {"color": "red"}
    assert config.causes == []


def test_what_another_stack_or_an_own_line_uses_stays(project):
    ok("preset", "pills", "--project", project)
    ok("preset", "hud", "--harness", "droid")
    ok("preset", "lean", "--shared")
    ok("lines", "create", "me:x", "dir", "--style", "preset:lean/style")
    ok("preset", "minimal", "--shared")
    config = ConfigFile().load()
    assert config.causes == []
    assert presets.in_use(config, "droid") == "hud"
    assert "preset:pills" in saved()["lines"] and "preset:lean" not in saved()["lines"]
    assert "preset:lean/style" in saved()["styles"] and "components" not in saved()


def test_a_light_theme_or_terminal_gets_the_light_form(monkeypatch):
    ok("theme", "solarized-light")
    ok("preset", "minimal")
    assert saved()["theme"] == "light"
    config_file().unlink()
    monkeypatch.setenv("COLORFGBG", "0;15")
    ok("preset", "minimal")
    assert saved()["theme"] == "light"


def test_the_list_draws_each_preset_and_writes_nothing():
    listed = "\n".join(plain(ok("preset")))
    assert listed.count("Sample Model") == len(NAMES)
    assert not config_file().exists()
    ok("preset", "tiles")
    assert "tiles (in use)" in ok("preset")


def test_an_unknown_preset_is_refused_with_a_near_name():
    run = slotline("preset", "rainbw")
    assert run.status == 1 and '"rainbow"' in run.err
    assert not config_file().exists()


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_s_example_can_be_uncommented_under_a_preset(name):
    ok("preset", name)
    text = config_file().read_text(encoding="utf-8")
    configure(re.sub(r"(?m)^# (?=\[lines|left =|right =)", "", text))
    assert "me:work" in ok("lines")


@pytest.mark.parametrize("name", NAMES)
def test_a_quota_that_is_nearly_spent_shows_in_a_narrow_pane(name):
    claude, config = harnesses.get("claude"), presets.get(name).config("config.toml")
    session = session_to_draw(claude, os.getcwd(), time.time(), "quota nearly spent")
    assert "96%" in SlotPreview(locate(claude), None, config, session, 60).draw().text


def edit_config(old, new):
    text = config_file().read_text(encoding="utf-8")
    assert old in text
    configure(text.replace(old, new, 1))


@pytest.mark.parametrize("then", [["lean"], ["tiles"], ["tiles", "--project", "."]], ids=" ".join)
@pytest.mark.parametrize(
    ("kind", "name", "old", "new"),
    [
        ("theme", "me:tiles/dark", "#d79921", "#123456"),
        ("style", "me:tiles/style", 'base = "block"', 'base = "block"\ndivider = "123456"'),
    ],
)
def test_an_edited_theme_or_style_is_kept_and_named(kind, name, old, new, then):
    ok("preset", "tiles")
    edit_config(old, new)
    assert f"The {kind} that you had changed is kept, as {name}." in ok("preset", *then)
    assert "123456" in str(saved()[f"{kind}s"][name])
    assert (saved()[kind] == name) is ("--project" in then)
    assert ConfigFile().load().causes == []


def test_an_edited_line_with_a_mistake_is_kept_whole():
    ok("preset", "tiles")
    edit_config('["dir"],', '["dir", "dri"],  # Mine.')
    assert "kept, as me:tiles." in ok("preset", "lean")
    assert saved()["stack"] == ["preset:lean"]
    assert '["dir", "dri"],  # Mine.' in config_file().read_text(encoding="utf-8")


def test_an_edited_line_that_another_bar_draws_is_left_alone():
    ok("preset", "tiles")
    edit_config('["dir"],', '["clock"],')
    before = saved()
    assert "kept" not in ok("preset", "lean", "--harness", "droid")
    assert saved()["lines"]["preset:tiles"] == before["lines"]["preset:tiles"]


def test_an_entry_that_the_person_has_added_to_is_hidden_and_comes_back():
    configure('stack = [{ line = "git", stlye = "block" }, "session"]')
    ok("preset", "tiles")
    ok("lines", "style", "plain", "--line", "preset:tiles")
    ok("preset", "minimal")
    git = {"line": "git", "stlye": "block", "hidden": True}
    tiles = {"line": "preset:tiles", "style": "plain"}
    assert saved()["stack"] == ["preset:minimal", tiles | {"hidden": True}, git]
    ok("preset", "tiles")
    assert saved()["stack"] == [tiles, git]


def test_what_is_named_in_another_letter_case_is_in_use():
    ok("preset", "tiles")
    configure(config_file().read_text(encoding="utf-8") + '[harness.droid]\ntop = "Preset:Tiles"\n')
    ok("preset", "lean")
    assert ConfigFile().load().causes == []


@pytest.mark.parametrize("name", NAMES)
def test_every_definition_of_a_preset_has_its_checksum_on_record(name):
    definitions = generated.definitions(presets.get(name).table, presets.OWNER)
    needed = {generated.checksum(*one) for one in definitions.items()}
    assert needed and needed - checksums() == set(), f"add these to {CHECKSUMS_FILE}"
