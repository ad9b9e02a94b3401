"""The logic of what differs by platform. Windows and macOS themselves are not run."""

import subprocess

import pytest

from slotline import harnesses
from slotline.backends.slots import launcher
from slotline.errors import SlotlineError
from slotline.system import shells
from tests.support import script


@pytest.mark.parametrize(
    ("harness", "path", "word"),
    [
        ("claude", r"C:\Users\me\bin\slotline.exe", "C:/Users/me/bin/slotline.exe"),
        ("claude", r"C:\Users\a b\slotline.exe", '"C:/Users/a b/slotline.exe"'),
        # Unquoted, cmd.exe would take each slash for a switch.
        ("qwen-code", r"C:\Users\me\slotline.exe", '"C:/Users/me/slotline.exe"'),
    ],
)
def test_a_windows_path(harness, path, word):
    assert launcher.program_word(harnesses.get(harness), path, "win32") == word


def test_windows_shells(home):
    assert shells.shell_argv('"a b" c', "cmd", "win32") == 'cmd.exe /d /s /c ""a b" c"'
    assert shells.shell_argv("x", "bash", "win32")[0] == "powershell.exe"
    script(home / "bin/git.exe", "")
    bash = script(home / "bin/bash.exe", "")
    assert shells.shell_argv("x", "bash", "win32") == [str(bash), "-c", "x"]


@pytest.mark.parametrize("harness", ["claude", "qwen-code", "cursor"])
@pytest.mark.parametrize("folder", ["a b", "it's", "$HOME", "`x`;*", "é"])
def test_any_path_is_quoted_for_the_harnesss_way_of_starting_it(harness, folder, home):
    declaration, path = (
        harnesses.get(harness),
        script(home / folder / "slotline", "echo started $1"),
    )
    word = launcher.program_word(declaration, str(path))
    assert word.startswith("~/")
    done = subprocess.run(declaration.argv(f"{word} x"), capture_output=True)
    assert done.stdout == b"started x\n"


def test_the_command_is_tried_before_it_is_written(home):
    broken = script(home / "slotline", "echo no interpreter >&2; exit 1")
    with pytest.raises(SlotlineError, match="no interpreter"):
        launcher.prove(harnesses.get("claude"), str(broken))
