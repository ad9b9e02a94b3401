"""A suggested command can be typed as it is, in the shell that the person uses."""

import os

import pytest

from slotline.system import hints

CMD, POWERSHELL, GIT_BASH = {"PROMPT": "$P$G"}, {}, {"MSYSTEM": "MINGW64"}


@pytest.mark.parametrize(
    ("shell", "text", "word"),
    [
        (CMD, r"C:\work", r"C:\work"),
        (CMD, r"C:\my $work", r'"C:\my $work"'),
        (CMD, "\\\\my server\\share\\", '"\\\\my server\\share\\\\"'),
        (POWERSHELL, r"C:\my $work", r'"C:\my `$work"'),
        (GIT_BASH, r"C:\work", r"'C:\work'"),
    ],
)
def test_a_word_on_windows(shell, text, word):
    os.environ.update(shell)
    assert hints.quote(text, "win32") == word


@pytest.mark.parametrize(
    ("platform", "shell", "typed"),
    [
        ("linux", {}, "DIR='R&D one' slotline off"),
        ("win32", GIT_BASH, "DIR='R&D one' slotline off"),
        ("win32", CMD, 'cmd /c "set DIR=R^&D one&& slotline off"'),
        ("win32", POWERSHELL, 'cmd /c "set DIR=R^&D one&& slotline off"'),
    ],
)
def test_a_variable_is_set_for_one_command(platform, shell, typed):
    os.environ.update(shell)
    assert hints.with_variable("DIR", "R&D one", "slotline off", platform) == typed
