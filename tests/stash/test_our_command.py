"""Which commands are ours, and that their words are those that `shlex` finds."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline.stash.our_command import calls_ours, our_words
from slotline.system import shell_words


@pytest.mark.parametrize(
    ("command", "is_ours", "is_called"),
    [
        ("'/my tools/slotline' render claude || eval 'a | b'", True, True),
        (r"C:\Users\me\Slotline.exe render claude", True, True),
        ("A=1 uvx -q slotline@latest render claude", True, True),
        ("slotline render claude | head -1", False, True),
        ("""sh -c '"$SLOTLINE" render claude'""", False, True),
        ("not-slotline render claude", False, False),
        ("~/slotline/line.sh render claude", False, False),
    ],
)
def test_a_command_is_known_by_its_words(command, is_ours, is_called):
    assert (bool(our_words(command)), calls_ours(command)) == (is_ours, is_called)


@given(st.text("ab '\"\\$\t"))
def test_words_are_split_as_by_shlex(text):
    try:
        expected = shlex.split(text)
    except ValueError:
        expected = None
    assert shell_words.split(text) == expected
