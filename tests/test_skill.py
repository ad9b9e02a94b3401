"""The skill names only commands that work, and pre-approves only those that read."""

import argparse
import itertools
import json
import re
import shlex
from pathlib import Path

import pytest

from slotline.cli.commands import build_parser
from tests.support import ROOT, configure, give_line, ok, our_folder, settings_file, slotline, write

_, FRONT_MATTER, TEXT = (ROOT / "skills/slotline/SKILL.md").read_text("utf-8").split("---\n", 2)
APPROVED = re.findall(r"- (.*)", FRONT_MATTER.partition("allowed-tools:\n")[2])
# A value that works, for each kind of argument that a command below may take.
SAMPLES = {"COMPONENT": "model", "KEY": "theme", "LINE": "session", "THEME": "nord"}
SAMPLES |= {"HARNESS": "claude", "DIR": "."}


def test_every_command_that_it_names_works_in_its_order():
    """`tests/e2e/test_agent.py` runs those of uv."""
    before = give_line("echo old-line").read_bytes()
    commands = re.findall(r"`(?:NO_COLOR=1 )?slotline ([^`]+)`", TEXT)
    assert len(commands) == len(re.findall(r"`[^`\n]*\bslotline [^`\n]*`", TEXT)) > 20
    for command in commands:
        words, _, file = command.replace("HARNESS", "claude").partition(" > ")
        printed = ok(*(word.replace("ROOT", str(ROOT)) for word in shlex.split(words)))
        if file:
            write(file, printed)
    assert settings_file().read_bytes() == before


def every_use(words):
    """The command lines that begin with `words`: every action, with and without each argument."""
    parser = build_parser()
    for word in words:
        parser = next(one.choices for one in parser._actions if one.nargs == argparse.PARSER)[word]
    choices = []
    for action in parser._actions:
        if action.nargs == argparse.PARSER:
            yield from (use for name in action.choices for use in every_use([*words, name]))
        elif action.dest != "help":
            value = [] if action.nargs == 0 else [SAMPLES[action.metavar]]
            choices.append([[], [*action.option_strings[:1], *value]])
    for chosen in itertools.product(*choices):
        yield [*words, *itertools.chain(*chosen)]


def only_reads(pattern):
    """Whether nothing that the pattern admits changes a file, or runs a configured command."""
    configure('stack = ["me:x"]\nlines."me:x" = [{ use = "command", command = "echo a > ~/a" }]\n')
    give_line("echo b > ~/b")
    ok("on", "claude")

    def files():
        found = (path for path in Path.home().rglob("*") if path.is_file())
        return {one: one.read_bytes() for one in found if our_folder("cache") not in one.parents}

    before, words = files(), re.fullmatch(r"Bash\(slotline ([\w -]+?)( \*)?\)", pattern)
    for use in every_use(words[1].split()) if words[2] else [words[1].split()]:
        slotline(*use)
        if files() != before:
            return False
    return True


@pytest.mark.parametrize("pattern", APPROVED)
def test_what_it_pre_approves_only_reads(pattern):
    assert only_reads(pattern)


@pytest.mark.posix
@pytest.mark.parametrize("command", ["theme *", "preview claude", "doctor"])
def test_that_check_finds_what_writes_or_runs(command):
    assert not only_reads(f"Bash(slotline {command})")


def test_the_marketplace_lists_each_plugin_by_its_own_name():
    def manifest(folder, name):
        return json.loads((ROOT / folder / ".claude-plugin" / f"{name}.json").read_bytes())

    listed = manifest(".", "marketplace")["plugins"]
    plugins = [manifest(one["source"], "plugin") for one in listed]
    assert [one["name"] for one in listed] == [one["name"] for one in plugins]
    # With a version, Claude Code would ignore every new commit that kept it.
    assert not any("version" in one for one in plugins)
