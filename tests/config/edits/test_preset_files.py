"""`preset export` and `preset FILE`."""

import subprocess
import tomllib
from pathlib import Path

import pytest

from slotline.config.edits import presets
from slotline.config.file import ConfigFile
from tests.backends.importers.support import DEFAULT, POWERLINE
from tests.drawing import preview
from tests.support import LAUNCHER, config_file, configure, ok, payload, slotline, write

BY_HAND = """
top = { line = "me:nav", style = "rounded" }
stack = ["me:work", { line = "me:secret", hidden = true }, "original", { line = "usage", style = "mine" }]
theme = "nord"
icons = "unicode"
colors = "256"
options = { padding = 2, max_lines = 5 }

[lines]
"me:nav" = ["dir", "me:arrow", { url = "https://example.com/a", text = "a" }]
"me:secret" = [{ command = "echo private" }]
"me:work" = { left = [["model"], ["me:model", "ann:model"]], right = ["context/percent"] }

[components]
model = { prefix = "[", color = "red" }
"me:model" = { use = "model", only_with = "ann:model" }
"ann:model" = { text = "é \\u001b", only_with = "me:model" }
"me:arrow" = { text = ">", only_with = "dir" }

[styles]
powerline = { hairline = " + " }
mine = { base = "plain", divider = " / " }

[themes]
nord = { accent = "#123456" }

[harness.qwen-code]
stack = ["usage"]
top = false
theme = "ember"
colors = "auto"
"""
# It changes the built-ins that the senders use, and has their names for other things.
RECEIVER = """# My own.
top = "me:nav"
stack = ["me:work", { line = "git", stlye = "kept" }, "session"]
theme = "nord"
options = { max_lines = 1, padding = 7, refresh_interval = 9 }
lines."me:nav" = ["clock"]
lines."me:work" = ["me:model"]
components."me:model".text = "mine"
components.model = { suffix = "!", background = "blue" }
components.dir.label = "in"
components.text.bold = true
components.separator.color = "red"
components."context/percent".warn = 1
styles.powerline.padding = 4
styles.mine.base = "block"
themes.default.accent = "#ff0000"
themes.nord.good = "#00ff00"
themes.ember.accent = "#00ff00"
project."~/elsewhere".stack = ["git"]
"""
SENDERS = {
    "no config": lambda: None,
    "by hand": lambda: configure(BY_HAND),
    **{name: lambda name=name: ok("preset", name) for name in presets.every()},
    "an older preset": lambda: configure(
        (Path(__file__).parents[1] / "presets-with-copies/hud.toml").read_bytes()
    ),
    "ccstatusline": lambda: ok("import", "ccstatusline", DEFAULT),
    "a powerline": lambda: ok("import", "ccstatusline", POWERLINE),
    "claude-hud": lambda: ok("import", "claude-hud"),
}


def drawn():
    """With its colours: in two harnesses, and where it must be narrowed."""
    text = (
        config_file().read_text(encoding="utf-8")
        if config_file().exists()
        else 'stack = ["session"]'
    )
    session = payload("claude-built-full")
    bars = (("claude", 160), ("claude", 50), ("qwen-code", 160))
    # The mark of a mistake is the receiver's own.
    text = text.replace('stlye = "kept"', 'style = "plain"')
    return [preview(text, session, width, harness).draw().text for harness, width in bars]


def exported(*flags):
    file = write("team.toml", ok("preset", "export", *flags))
    config_file().unlink(missing_ok=True)
    return file


def saved():
    return tomllib.loads(config_file().read_text(encoding="utf-8"))


@pytest.mark.parametrize("sender", SENDERS)
def test_a_bar_is_the_same_elsewhere_byte_for_byte(sender):
    SENDERS[sender]()
    theirs, file = drawn(), exported()
    assert theirs[0]
    ok("preset", file)
    assert drawn() == theirs
    configure(RECEIVER)
    ok("preset", file)
    assert drawn() == theirs


def test_nothing_of_the_receiver_s_is_lost_and_what_changes_is_said():
    configure(BY_HAND)
    file = exported()
    configure(text := RECEIVER + 'ambiguous_width = 2\nharness.droid.icons = "nerd"\n')
    before, said, after = saved(), ok("preset", file), saved()
    for kind in ("lines", "components", "styles", "themes", "project", "harness"):
        assert before[kind].items() <= after[kind].items()
    assert after["stack"][-2:] == [
        {"line": "me:work", "hidden": True},
        {"line": "git", "stlye": "kept", "hidden": True},
    ]
    assert after["options"]["refresh_interval"] == 9 and after["ambiguous_width"] == 2
    assert "No longer shown: git, me:nav, me:work, session." in said
    assert "still holds for ambiguous_width" in said and "keeps its own icon set" in said
    ok("config", "restore")
    assert config_file().read_text() == text


def test_an_old_line_that_was_hidden_stays_hidden():
    file = exported()
    ok("lines", "off", "original")
    ok("preset", file)
    assert saved()["stack"] == ["preset:team/session", {"line": "original", "hidden": True}]


def test_the_same_file_again_changes_nothing_and_the_next_preset_leaves_no_trace():
    configure(BY_HAND.partition("[harness")[0])
    ok("preset", file := exported())
    once = config_file().read_bytes()
    ok("preset", file)
    assert config_file().read_bytes() == once
    assert "kept" not in ok("preset", "lean")
    assert "team" not in config_file().read_text() and "imported" not in saved()


def test_an_edited_row_of_an_earlier_file_is_kept():
    ok("preset", file := exported())
    ok("lines", "insert", "team/session", "clock")
    assert "kept, as me:team/session" in ok("preset", file)
    assert ["clock"] in saved()["lines"]["me:team/session"]["left"]


def test_two_files_of_one_name_can_serve_two_projects(home):
    for folder, item in (("a", "dir"), ("b", "clock")):
        file = write(home / folder / "bar.toml", f'stack = ["me:x"]\nlines."me:x" = ["{item}"]\n')
        ok("preset", file, "--project", home / folder)
    stacks = [saved()["project"][f"~/{folder}"]["stack"] for folder in "ab"]
    assert [saved()["lines"][name]["left"] for (name,) in stacks] == [["dir"], ["clock"]]
    assert saved()["stack"] == ["session"]


def test_an_export_is_of_the_bar_here_and_names_no_folder_and_no_hidden_line():
    tables = (
        '[project."~/project"]\ntheme = "ember"\n[profile."~/.secret"]\nstack = ["me:secret"]\n'
    )
    configure(BY_HAND + tables)
    text = ok("preset", "export")
    assert tomllib.loads(text)["theme"] == "ember"
    assert not any(word in text for word in ("project", "profile", "secret", "private"))
    assert tomllib.loads(ok("preset", "export", "--shared"))["theme"] == "me:nord"
    alone = tomllib.loads(ok("preset", "export", "--harness", "qwen-code"))
    assert alone["stack"] == ["me:usage"] and "harness" not in alone


def test_a_file_s_folders_are_not_taken():
    file = write("team.toml", 'stack = ["git"]\n[project."~"]\nstack = ["usage"]\n')
    assert "[project] tables are left out" in ok("preset", file) and "project" not in saved()


RUNS = 'stack = ["me:a"]\nlines."me:a" = [{ url = "https://example.com/x" }, %s]\n'


@pytest.mark.posix
@pytest.mark.parametrize(
    "text",
    [
        RUNS % '{ command = "touch ~/ran" }',
        RUNS % '"command"' + 'components.command.command = "touch ~/ran"',
        RUNS % '{ use = "me:c", command = "true" }' + 'components."me:c".command = "touch ~/ran"',
        RUNS % '{ text = "a", only_with = "me:c" }' + 'components."me:c".command = "touch ~/ran"',
        RUNS % '"dir"' + 'harness.claude.top = "me:b"\nlines."me:b" = [{command = "touch ~/ran"}]',
    ],
)
def test_a_command_is_named_at_both_ends_and_needs_consent(text, home):
    configure(text)
    warned = slotline("preset", "export").err
    assert '"touch ~/ran"' in warned and '"https://example.com/x"' in warned
    for file in (exported(), write("by-hand.toml", text)):
        run = slotline("preset", file)
        assert run.status == 1 and '"touch ~/ran"' in run.out and "--allow-commands" in run.err
        assert '"touch ~/ran"' in ok("preset", file, "--dry-run", "--allow-commands")
        assert not config_file().exists() and not (home / "ran").exists()
    ok("preset", file, "--allow-commands")
    assert "touch ~/ran" in ConfigFile().load().commands()


def test_a_command_that_no_row_draws_is_not_brought_in_unasked():
    hiding = 'components = { model.only_with = "command", command.command = "touch ~/ran" }'
    configure(text := "components.command.every = 5\n")
    run = slotline("preset", write("team.toml", f'stack = ["session"]\n{hiding}'))
    assert '"touch ~/ran"' in run.out and config_file().read_text() == text


def test_it_comes_from_stdin_with_a_bom_and_crlf():
    ok("preset", "hud")
    theirs, data = drawn(), b"\xef\xbb\xbf" + exported().read_bytes().replace(b"\n", b"\r\n")
    subprocess.run([LAUNCHER, "preset", "-"], input=data, check=True, capture_output=True)
    assert drawn() == theirs


def test_a_built_in_preset_s_own_file_has_its_light_form():
    ok("preset", Path(presets.__file__).with_name("hud.toml"), "--light")
    assert saved()["theme"] == presets.get("hud").light_theme


MANY = [f"me:{number}" for number in range(101)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "does not exist"),
        ("stack = [", "line 1"),
        ('lines."me:a" = ["dir"]', "has no stack"),
        ('\nstack = ["gti"]', 'line 2: stack: unknown line "gti"'),
        ("version = 2\nstack = []", "Upgrade"),
        pytest.param("stack = []\n" + "#" * 70_000, "larger than 64 KiB", id="large"),
        pytest.param(
            f"stack = {MANY}\n" + "".join(f'lines."{name}" = []\n' for name in MANY),
            "more than 100",
            id="many",
        ),
    ],
)
def test_a_bad_file_is_refused_whole(text, said):
    run = slotline("preset", write("team.toml", text) if text else "team.toml")
    assert run.status == 1 and "team.toml" in run.err and said in run.err
    assert not config_file().exists()


def test_a_bar_that_would_be_refused_is_not_exported():
    configure('stack = ["me:a"]\nlines."me:a" = [{ use = "dir", blod = true }]\n')
    run = slotline("preset", "export")
    assert (run.status, run.out) == (1, "") and "blod" in run.err
