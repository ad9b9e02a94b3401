"""The original, carried in our command, against the real shells."""

import os
import re
import shutil
import subprocess

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from slotline import harnesses
from slotline.stash import carried
from slotline.stash.our_command import our_words
from tests.conftest import REAL_PATH
from tests.support import script

pytestmark = pytest.mark.posix

SHELLS = [path for name in ("dash", "bash", "zsh") if (path := shutil.which(name, path=REAL_PATH))]
GONE = "/nowhere/slotline render claude"
PIECES = [
    *("echo ", "cat", "printf %s ", "a", "é", " ", "\n", "\t", ";", "&", "&&", "|", " || eval "),
    *("'", '"', "\\", "\\'", "#", "`", "$(", ")", "$V", "${V}", "$$'", "{ ", "}", "!", "exit 3"),
]
originals = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


def output_of(argv):
    environment = {"PATH": os.environ["PATH"], "V": "it's"}
    return subprocess.run(argv, input=b"payload", env=environment, capture_output=True).stdout


@settings(max_examples=300)
@given(st.one_of(originals, st.text(min_size=1)), st.sampled_from(["claude", "qwen-code"]))
def test_what_is_attached_is_read_back_and_the_command_is_still_ours(original, harness):
    command = carried.attach(harnesses.get(harness), GONE, original)
    assert carried.split(command) == (GONE, None if "\0" in original else original)
    assert our_words(command) == GONE.split()


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("harness", ["claude", "qwen-code"])
@settings(max_examples=60)
@given(original=originals.filter(lambda text: "$$" not in text))
@example(original="echo 'a' \"b\" # it's a comment")
@example(original="echo a\necho $V\n")
@example(original="echo a &")
@example(original="cat <<'END'\nit's\nEND")
@example(original="cat")
def test_without_slotline_a_shell_prints_what_the_original_does(shell, harness, original):
    command = carried.attach(harnesses.get(harness), GONE, original)
    assert output_of([shell, "-c", command]) == output_of([shell, "-c", original])


@settings(max_examples=60)
@given(originals)
def test_while_slotline_starts_no_part_of_the_original_runs(original):
    command = carried.attach(harnesses.get("claude"), "echo ours", original)
    assert output_of(["/bin/sh", "-c", command]) == b"ours\n"


scalars = st.one_of(st.none(), st.booleans(), st.integers(), st.text(), originals)


@settings(max_examples=100)
@given(st.one_of(scalars, st.lists(scalars, max_size=2), st.just(carried.ABSENT)))
@example("2")
@example("7z l")
@example("%CD%")
def test_an_earlier_value_is_read_back_and_means_nothing_to_a_shell(value):
    command = carried.with_earlier(f"{GONE} || eval 'a --was-b=c'", {"padding": value})
    assert carried.earlier_in(command) == {"padding": value}
    assert re.fullmatch(r"--was-padding=([\w./-]|%[0-7][0-9A-F])*", our_words(command)[-1])
    assert carried.with_earlier(command, {}) == f"{GONE} || eval 'a --was-b=c'"


def test_a_variable_with_a_quote_in_it_survives_a_harness_that_replaces_variables(monkeypatch):
    monkeypatch.setenv("V", "it's")
    qwen = harnesses.get("qwen-code")
    assert output_of(qwen.argv(carried.attach(qwen, GONE, 'echo "$V"'))) == b"it's\n"


def test_a_path_that_the_harness_ran_without_a_shell_is_quoted(home):
    copilot, path = harnesses.get("copilot-cli"), str(script(home / "my line.sh", "echo mine"))
    command = carried.attach(copilot, GONE, path)
    assert output_of(copilot.argv(command)) == b"mine\n"
    assert not carried.contradicts(copilot, command, {"command": path})


@pytest.mark.parametrize(
    ("harness", "original"),
    [
        ("cursor", "echo mine"),
        ("claude", "slotline render claude | head -1"),
        ("claude", "echo " + "x" * carried.MOST_CHARACTERS),
        ("claude", "echo \ud800"),
    ],
    ids=["no shell", "ourselves", "too long", "no character"],
)
def test_what_cannot_be_carried_leaves_the_plain_command(harness, original):
    assert carried.attach(harnesses.get(harness), GONE, original) == GONE


def test_on_windows_only_git_bash_can_carry(home):
    claude, qwen = harnesses.get("claude"), harnesses.get("qwen-code")
    assert not carried.can_carry(claude, "win32")
    script(home / "bin/git.exe", "")
    script(home / "bin/bash.exe", "")
    assert carried.can_carry(claude, "win32") and not carried.can_carry(qwen, "win32")
