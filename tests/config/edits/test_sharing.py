"""`lines export` and `lines add`."""

import subprocess
import tomllib

import pytest

from tests.support import LAUNCHER, config_file, configure, ok, render, slotline, write

SENDER = """\
stack = ["me:work"]

[lines."me:work"]
description = "For work."
left = [["model"], ["dir", "me:hello"]]
right = ["context/percent"]
style = "mine"

[lines."me:other"]
left = ["me:unrelated"]

[components.model]
prefix = "["
aliases = { "claude-opus-5-6" = "Big" }

[components."me:hello"]
text = "hello"

[components."me:unrelated"]
command = "echo private"

[styles.mine]
base = "plain"
divider = " / "
"""


def exported(name="me:work", config=SENDER):
    configure(config)
    file = write("line.toml", ok("lines", "export", name))
    config_file().unlink()
    return file


MODEL = {"use": "model", "prefix": "[", "aliases": {"claude-opus-5-6": "Big"}}


def saved():
    return tomllib.loads(config_file().read_text())


def test_an_added_line_draws_as_it_did_and_changes_no_other():
    configure(SENDER)
    theirs = render()
    file = exported("work")
    assert "private" not in file.read_text()
    mine = render()
    assert "me:work is added" in ok("lines", "add", file)
    assert render() == mine
    ok("lines", "set", "me:work")
    assert render() == theirs and "[Big" in theirs


def test_an_export_can_be_piped_in_as_windows_saves_it():
    data = "\ufeff" + exported().read_text().replace("\n", "\r\n")
    subprocess.run([LAUNCHER, "lines", "add"], input=data.encode(), check=True)
    assert saved()["lines"]["me:work"]["description"] == "For work."


def test_a_built_in_line_travels_under_a_name_of_ones_own():
    ok("lines", "add", exported("session"))
    assert saved()["lines"]["me:session"]["left"][0] == [MODEL]


@pytest.mark.parametrize(
    ("mine", "name"),
    [
        ('[lines]\n"me:Work" = ["dir"]', "me:work"),
        ('[components."me:hello"]\ntext = "bye"', "me:hello"),
        ('[styles.mine]\nbase = "block"', "mine"),
    ],
)
def test_a_taken_name_is_refused_and_another_owner_gets_round_it(mine, name):
    file = exported()
    configure(mine)
    run = slotline("lines", "add", file)
    assert run.status == 1 and f"has {name} already" in run.err
    assert config_file().read_text() == mine
    ok("lines", "add", file, "--as", "ann")
    line = saved()["lines"]["ann:work"]
    assert (line["left"], line["style"]) == ([[MODEL], ["dir", "ann:hello"]], "ann:mine")


def test_a_component_that_is_there_already_and_alike_is_shared():
    file = exported()
    configure('[components."me:hello"]\ntext = "hello"\n')
    ok("lines", "add", file)
    assert saved()["components"]["me:hello"] == {"text": "hello"}


@pytest.mark.parametrize(
    "text",
    [
        '[lines]\n"me:x" = ["me:c"]\n[components."me:c"]\ncommand = "touch ran\\n\\u001b[2K"',
        '[lines]\n"me:x" = ["Command"]\n[components.COMMAND]\ncommand = "touch ran\\n\\u001b[2K"',
    ],
)
def test_commands_are_shown_and_need_a_flag_and_none_is_run(text, project):
    file = write("line.toml", text)
    run = slotline("lines", "add", file)
    assert run.status == 1 and '"touch ran\\n\\u001b[2K"' in run.out and not config_file().exists()
    assert "touch ran" in ok("lines", "add", file, "--allow-commands")
    assert saved()["stack"] == ["session"] and not (project / "ran").exists()


def test_a_line_that_would_run_ones_own_command_shows_that_too():
    configure('[components.command]\ncommand = "touch ran"')
    run = slotline("lines", "add", write("line.toml", '[lines]\n"me:x" = ["command"]'))
    assert run.status == 1 and "touch ran" in run.out


def test_of_a_whole_config_only_the_lines_are_added():
    file = write("line.toml", 'theme = "nord"\n' + SENDER.replace("command =", "text ="))
    run = slotline("lines", "add", file)
    assert run.status == 0 and "left out: theme, stack" in run.err
    assert (saved()["theme"], saved()["stack"]) == ("default", ["session"])
    assert "model" not in saved()["components"]


def test_no_plugin_is_loaded_from_beside_the_file(project):
    write("plugins/acme.py", f"open({str(project / 'ran')!r}, 'w')")
    run = slotline("lines", "add", write(project / "line.toml", '[lines]\n"me:x" = ["acme:db"]'))
    assert 'unknown component "acme:db"' in run.err and not (project / "ran").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line.toml has no line"),
        ("[lines\n", "line.toml: line 1"),
        ("lines = 3", "line.toml: line 1: lines: must be a table"),
        ('[lines]\ngit = ["dir"]', 'line 2: lines.git: "git" must have the form owner:name'),
        ('[lines]\n"me:x" = ["modle"]', 'line.toml: line 2: lines."me:x": unknown component'),
        ('version = 2\n[lines]\n"me:x" = []', "line.toml has version 2"),
        pytest.param("#" * (2 << 20), "larger than 1 MiB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, said):
    run = slotline("lines", "add", write("line.toml", text))
    assert run.status == 1 and said in run.err and not config_file().exists()


def test_what_another_program_draws_cannot_be_exported():
    run = slotline("lines", "export", "original")
    assert (run.status, run.out) == (1, "") and "another program" in run.err


def test_a_preset_s_line_travels_as_one_s_own_and_outlives_the_next_preset():
    ok("preset", "dashboard")
    exported = ok("lines", "export", "preset:dashboard-usage")
    assert "preset:" not in exported
    ok("lines", "add", write("usage.toml", exported))
    ok("preset", "minimal")
    assert ok("lines", "export", "me:dashboard-usage") == exported


def test_a_line_that_is_copied_with_its_markdown_fence_is_refused_for_that():
    run = slotline("lines", "add", write("line.toml", '```toml\n[lines]\n"me:a" = ["dir"]\n```\n'))
    assert run.status == 1 and "line 1, column 1: a key is expected, not '```toml'" in run.err
