"""The logic of what differs by platform. It is the same on every one."""

import os
import subprocess

import pytest

from slotline import harnesses
from slotline.backends.slots.commands import launcher
from slotline.system import shells, windows_programs
from slotline.system.errors import SlotlineError
from tests.support import script, write


@pytest.mark.parametrize(
    ("harness", "path", "word"),
    [
        ("claude", r"C:\Users\me\bin\slotline.exe", "C:/Users/me/bin/slotline.exe"),
        ("claude", r"C:\Users\a b\slotline.exe", '"C:/Users/a b/slotline.exe"'),
        ("qwen-code", r"C:\Users\me\slotline.exe", r"C:\Users\me\slotline.exe"),
        ("qwen-code", r"C:\Users\a&b\slotline.exe", '"C:/Users/a&b/slotline.exe"'),
        ("kimi-code", r"C:\Users\JOSÉGA~1\slotline.exe", r"C:\Users\JOSÉGA~1\slotline.exe"),
    ],
)
def test_a_windows_path(harness, path, word):
    assert launcher.program_word(harnesses.get(harness), path, "win32") == word


def test_windows_shells_come_from_the_system_folder():
    os.environ.update(SYSTEMROOT=r"D:\Win", PATH="")
    cmd = r"D:\Win\System32\cmd.exe"
    assert shells.shell_argv('"a b" c', "cmd", "win32") == f'{cmd} /d /s /c ""a b" c"'
    assert shells.shell_argv("a b", "cmd-escaped", "win32") == [cmd, "/d", "/s", "/c", "a b"]
    powershell = r"D:\Win\System32\WindowsPowerShell\v1.0\powershell.exe"
    assert shells.shell_argv("x", "bash", "win32")[0] == powershell


@pytest.mark.parametrize("folder", ["cmd", "bin", "mingw64/bin", "usr/bin", "clangarm64/bin"])
def test_git_bash_is_found_from_any_of_gits_folders(folder, home):
    bash = write(home / "Git/bin/bash.exe", "")
    shim, git = (
        write(home / "scoop/shims/git.exe", ""),
        write(home / "Git" / folder / "git.exe", ""),
    )
    os.environ["PATH"] = f'{shim.parent}{os.pathsep}"{git.parent}"'
    assert shells.shell_argv("x", "bash", "win32") == [str(bash), "-c", "x"]


@pytest.mark.parametrize("variable", ["PROGRAMFILES", "CLAUDE_CODE_GIT_BASH_PATH"])
def test_git_bash_is_found_with_no_git_on_path(variable, home):
    bash = write(home / "Git/bin/bash.exe", "")
    os.environ.update({"PATH": "", variable: str(home if variable == "PROGRAMFILES" else bash)})
    assert shells.find_bash("win32") == str(bash)


def test_on_windows_a_program_comes_from_path_and_never_from_the_current_folder(home):
    write("git.exe", "")
    write(home / "bin/git.cmd", "")
    os.environ["PATH"] = os.pathsep.join(["", ".", str(home / "bin")])
    with pytest.raises(FileNotFoundError, match="git is not on PATH"):
        windows_programs.located(["git", "status"])
    git = str(write(home / "bin/git.exe", ""))
    assert windows_programs.located(["git", "status"]) == [git, "status"]
    assert shells.which("git", "win32") == shells.which(git, "win32") == git


def test_on_windows_a_name_is_missing_only_if_no_shell_could_find_it(home):
    os.environ["PATH"] = str(write(home / "Git/cmd/git.exe", "").parent)
    write(home / "Git/usr/bin/cat.exe", "")
    names = ["git", "cat", "/usr/bin/env", "type", "Write-Output", "gone", "gone-too"]
    assert [name for name in names if not shells.may_find(name, "win32")] == ["gone", "gone-too"]


def test_a_path_that_needs_quotes_is_refused_where_they_cannot_be_passed_on(monkeypatch):
    monkeypatch.setattr(kimi := harnesses.get("kimi-code"), "posix_shell", kimi.windows_shell)
    with pytest.raises(SlotlineError, match="cannot pass on a path in quotes"):
        launcher.prove(kimi, '"C:/a b/slotline.exe"')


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
